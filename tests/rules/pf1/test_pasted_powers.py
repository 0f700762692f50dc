"""Powers as they are pasted, in play and in odds."""

from fractions import Fraction

import pytest

from tablelaw.testing import Game

HERO = """\
name = "Oda"
player = "Sam"
classes = { fighter = 4 }
hp = 40
touch = 10
abilities = { str = 13 }
saves = { fort = 0, will = 0 }
"""
WISP = """\
Grave Wisp CR 3
CE Medium undead
Init +0
Aura cold (5 ft., 1d6 cold)
AC 12, touch 12, flat-footed 12
hp 19 (3d8+6)
Fort +3, Ref +3, Will +4
Speed 30 ft.
Melee incorporeal touch +4 (1d12 Strength damage plus paralysis)
Special Attacks paralysis (1 round, DC 11), dominate (DC 15)
Spell-Like Abilities (CL 3rd)
Constant—nondetection
Str 10, Dex 10, Con -, Int 6, Wis 12, Cha 15
Base Atk +2; CMB +2; CMD 12
SPECIAL ABILITIES
Strength Damage (Su) Its touch deals 1d12 points of Strength damage.
One dies if this Strength damage equals or exceeds its Strength score.
Numbing Gaze (Su) Dazed for 1 round, 30 feet, Will DC 15 negates.
"""


@pytest.fixture
def game(tmp_path):
    (tmp_path / "oda.toml").write_text(HERO)
    (tmp_path / "wisp.txt").write_text(WISP)
    return Game.start(tmp_path, "pf1", tmp_path / "oda.toml", tmp_path / "wisp.txt")


def test_odds_give_the_chance_of_what_a_hit_leaves(game):
    odds = game.run("odds attack grave oda")
    assert Fraction(odds["leaves"]["Str damage"]) == Fraction(odds["hit"]) == Fraction(3, 4)
    assert Fraction(odds["leaves"]["paralyzed"]) == pytest.approx(3 / 8, abs=0.02)  # a critical may kill first


def test_lethal_ability_damage_kills_when_it_equals_the_score(game):
    game.run("attack grave oda --dice attack=12 --dice damage=12 --dice save=19")
    assert "dead" not in game["oda"]["conditions"]
    game.run("attack grave oda --dice attack=12 --dice damage=1 --dice save=19")
    assert "dead" in game["oda"]["conditions"]


def test_an_aura_named_for_its_energy_deals_it(game):
    game.run("use grave cold oda --dice damage=4")
    assert game["oda"]["hp"] == 36


def test_dominate_calls_for_a_will_save_at_its_printed_dc(game):
    game.run("use grave dominate oda --dice save=15")
    assert not game["oda"]["effects"]
    game.run("use grave dominate oda --dice save=14")
    assert [each["name"] for each in game["oda"]["effects"]] == ["dominated"]


def test_a_constant_spell_is_told_with_its_figures_worked_out(game):
    assert "check of 14" in str(game.run("use grave constant-nondetection")["events"])


def test_a_rider_is_taken_back_when_its_save_is_amended(game):
    entry = game.run("attack grave oda --dice attack=12 --dice damage=1 --dice save=2")["entry"]
    assert "paralyzed" in game["oda"]["conditions"]
    game.run(f"amend {entry} --dice save=19 --yes")
    assert "paralyzed" not in game["oda"]["conditions"]
