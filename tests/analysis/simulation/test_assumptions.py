"""A report of simulated fights says what it did not model."""

import pytest
from support import creature


def left_out(game):
    return game.run("simulate --fights 1 --rounds 1")["left_out"]


@pytest.mark.parametrize(
    ("line", "listed"),
    [
        ("Aura embers (5 ft., 1d6 fire), dread (60 ft., DC 14)", ["embers (aura)", "dread (aura)"]),
        ("Aura: aura of gloom (DC 12)", ["aura of gloom"]),
        ("Weaknesses fear of bells, vulnerable to cold", ["fear of bells (weakness)"]),
        ("Weakness vulnerability to cold and fire", []),
        ("Weaknesses vulnerable to cold, fire", []),
        ("Weaknesses vulnerable to salt", ["vulnerable to salt"]),
        ("Weaknesses fire lethargy", ["fire lethargy (weakness)"]),
        ("Ranged spit (1d4 acid)", ["spit (attack)"]),
    ],
)
def test_what_a_block_keeps_only_as_text_is_left_out(new_game, line, listed):
    game = new_game("pf1", "ayla")
    game.add(creature("raider").read_text("utf-8").replace("OFFENSE", f"{line}\nOFFENSE"))
    assert left_out(game)["Raider"] == ["Endurance", "Run", *listed]


def test_a_vulnerability_counts_only_if_the_rules_apply_it(new_game):
    game = new_game("pf1", "ayla")
    game.add('name = "Hag"\nvulnerable = ["cold", "slashing"]\nnotes = ["Auraborn, and weak at dawn"]')
    assert left_out(game)["Hag"] == ["vulnerable to slashing"]


@pytest.mark.parametrize(("spell", "said"), [("magic missile", True), ("blur", False)])
def test_it_says_that_slots_count_by_level(new_game, spell, said):
    game = new_game("pf1", "ayla")
    game.add(f'name = "Hag"\nclasses = {{ wizard = 3 }}\nspells = ["{spell}"]\nslots = {{ 1 = 2, 2 = 1 }}', "-n", 2)
    assumptions = " ".join(game.run("simulate --fights 1")["assumptions"])
    assert ("Slots count by level, so Hag can repeat a spell" in assumptions) == said


def test_negative_energy_is_one_kind_by_either_name(new_game):
    game = new_game("pf1", "ayla")
    game.add(
        'name = "Hag"\nhp = 50\nvulnerable = ["negative energy"]\nnotes = ["Weaknesses vulnerable to negative energy"]'
    )
    assert "Hag" not in left_out(game)
