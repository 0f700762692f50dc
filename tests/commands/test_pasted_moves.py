import pytest


@pytest.fixture
def paste(new_game, tmp_path):
    game = new_game("pf1", "tam scarecrow")
    game.play("map new 20x20", "place tam A1", "place scarecrow T20")

    def paste(text):
        (post := tmp_path / "post.txt").write_text(text, "utf-8")
        return game.run("paste", post, "tam", "--yes")

    return paste


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("I move to D4", "Tam moves from A1 to D4"),
        ("5-ft step to B2", "Tam steps from A1 to B2"),
        ("Tam double moves to A12.", "Tam moves twice, from A1 to A12"),
        ("Full-round action to run to A20", "Tam runs from A1 to A20"),
    ],
)
def test_a_move_has_the_pace_that_the_post_gives(paste, text, told):
    assert paste(text)["events"][0].startswith(told)


def test_an_attack_with_no_roll_is_not_dropped_in_silence(paste):
    assert "has no roll for one" in paste("I move to D4 and attack the scarecrow.")["notes"][0]
    assert not paste("I move to D5.")["notes"]
