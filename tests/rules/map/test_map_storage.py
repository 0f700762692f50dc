import pytest

from tablelaw.errors import Refusal
from tablelaw.rules.map.layout import read_grid


def test_a_move_does_not_store_the_grid_and_painting_stores_only_its_rows(new_game):
    game = new_game("pf1", "ayla")
    game.play("map new 250x250", "place ayla A1", "move ayla --to C3", "map paint wall E5")
    *_, moved, painted = game._campaign.entries()
    assert list(moved.changes) == ["creature/ayla"]
    assert len(repr(painted.changes)) < 1_000
    game.run("verify")


def test_a_grid_reads_alike_however_it_is_spaced():
    assert read_grid("\n . # ~ \r\n\t. . .\n\n").rows == (".#~", "...")


@pytest.mark.parametrize(
    ("text", "cause"), [("", "no squares"), ("..\n.x", "Line 2 has 'x'"), ("..\n\n.", "Line 3 has 1")]
)
def test_a_bad_grid_is_refused_by_its_line(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_grid(text)
