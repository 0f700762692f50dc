import pytest


@pytest.fixture
def game(new_game):
    """A short campaign with open, secret, entered and undone dice, a post, and a question that is still open."""
    game = new_game("cinematic", "ayla pim brute")
    game.play("check ayla climb", "attack brute ayla", "attack ayla brute --dice attack=15", "check pim stealth")
    for command in ("damage brute 2d6", "undo", "post", "attack brute ayla --dice attack=18"):
        game.run(command)
    assert game.run("show")["waiting"]
    return game


@pytest.fixture
def path(game):
    return game._campaign.store.path
