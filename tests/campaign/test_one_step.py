import pytest

from tablelaw.errors import Refusal


@pytest.fixture
def game(new_game):
    game = new_game("pf1", "brute")
    game.run("damage brute 1")
    return game


def lost(game):
    return game["brute"]["hp_max"] - game["brute"]["hp"]


def test_a_step_is_undone_and_redone_whole_and_amended_in_parts(game):
    with game._campaign.one_step():
        first = game.run("damage brute 2")["entry"]
        game.run("damage brute 4")
    game.run("damage brute 8")
    seen = []
    for command in ("undo", "undo", "redo", "redo", f"amend {first} --strike --yes", "undo", "undo", "undo"):
        game.run(command)
        seen.append(lost(game))
    assert seen == [7, 1, 7, 15, 13, 15, 7, 1]
    game.run("verify")


def test_a_refusal_within_a_step_keeps_none_of_it(game):
    with pytest.raises(Refusal), game._campaign.one_step():
        game.run("damage brute 2")
        game.run("damage nobody 4")
    assert lost(game) == 1
