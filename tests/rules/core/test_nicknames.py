def test_a_creature_goes_by_any_word_of_its_name_or_a_nickname(new_game):
    game = new_game("pf1", "brute")
    for name in ("Red Cultist", "Blue Cultist", "Temple Guard 1", "Temple Guard 12"):
        game.add(f'name = "{name}"\nhp = 9')
    game.run("set", "blue", "nickname=Smiley, the tall one")
    found = [game[typed]["name"] for typed in ("smiley", "the tall one", "guard-1", "12")]
    assert found == ["Blue Cultist", "Blue Cultist", "Temple Guard 1", "Temple Guard 12"]
    assert "could be Red Cultist or Blue Cultist" in game.refusal("show cultist")
    game.run("set blue nickname=none")
    assert "no creature" in game.refusal("show smiley")
