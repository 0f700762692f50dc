import pytest
from support import start

from tablelaw.testing import check_names

check_names()


@pytest.fixture
def new_game(tmp_path):
    """`new_game("cinematic", "ayla brute")`, with creatures from tests/creatures."""
    games = []

    def make(rules, names="", **more):
        folder = tmp_path / f"game-{len(games)}"
        folder.mkdir()
        games.append(start(folder, rules, names, **more))
        return games[-1]

    yield make
    for game in games:
        game.close()
