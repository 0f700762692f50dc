import pytest
from second_wind import rule

from tablelaw.testing import Game, installed

KESTREL = """
name = "Kestrel"
player = "Sam"
classes = { fighter = 3 }
hp = 30
melee = "spear +5 (1d8+2)"
"""


@pytest.fixture
def game(tmp_path):
    with installed(rule), Game.start(tmp_path, "pf1", KESTREL) as game:
        game.play("rules on second-wind", "damage kestrel 20")
        yield game


def test_it_heals_a_die_plus_the_level(game):
    game.run("breathe kestrel --dice wind=5")
    assert game["kestrel"]["hp"] == 10 + 5 + 3


def test_the_next_attack_alone_is_heartened(game):
    game.add(KESTREL, "--name", "Rival")
    game.run("breathe kestrel")
    totals = [game.run("attack kestrel rival --dice attack=2")["rolls"][0]["total"] for _ in range(2)]
    assert totals == [2 + 5 + 2, 2 + 5]


def test_it_comes_back_with_a_rest(game):
    game.run("breathe kestrel")
    assert "has had a second wind" in game.refusal("breathe kestrel")
    game.run("rest")
    assert game["kestrel"]["second_wind"] == 1
