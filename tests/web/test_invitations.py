def test_a_name_is_taken_whole_and_in_any_letter_case(new_game):
    game = new_game("pf1", "ayla")
    game.run("set ayla player=alice")
    named = [game.run("invite", typed)["player"] for typed in ("Al", "ALICE", "ayla", "al", "Ay")]
    assert named == ["Al", "alice", "alice", "Al", "Ay"]
    assert "no link" in game.refusal("invite ali --revoke")
