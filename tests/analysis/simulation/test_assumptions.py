"""A report of simulated fights says what it did not model."""

import re

import pytest
from support import creature

from tablelaw.plugin import TURN_START, Rule
from tablelaw.testing import installed
from tablelaw.views.reports.fights import simulation_report, tuning_report


def left_out(game):
    return game.run("simulate --fights 1 --rounds 1")["left_out"]


@pytest.mark.parametrize(
    ("line", "listed"),
    [
        ("Aura embers (5 ft., 1d6 fire), dread (60 ft., DC 14)", ["dread"]),
        ("Aura: aura of gloom (DC 12)", ["aura of gloom"]),
        ("Weaknesses fear of bells, vulnerable to cold", ["fear of bells"]),
        ("Weakness vulnerability to cold and fire", []),
        ("Weaknesses vulnerable to cold, fire", []),
        ("Weaknesses vulnerable to salt", ["vulnerable to salt"]),
        ("Weaknesses fire lethargy", ["fire lethargy"]),
        ("Ranged spit (1d4 acid)", ["spit (attack)"]),
    ],
)
def test_what_a_block_keeps_only_as_text_is_left_out(new_game, line, listed):
    game = new_game("pf1", "ayla")
    game.add(creature("raider").read_text("utf-8").replace("OFFENSE", f"{line}\nOFFENSE"))
    assert left_out(game).get("Raider", []) == listed


@pytest.mark.parametrize(
    ("line", "listed"),
    [
        ("Special Attacks sneak attack +3d6", []),
        ("Defensive Abilities channel resistance +2", []),
        ("Special Attacks bone rattle 2/day", ["bone rattle 2/day"]),
        ("SQ versatile performance (oratory, string)", []),
        ("SQ rogue talents (trap spotter, bone rattle)", ["bone rattle"]),
        ("Wizard Spells Prepared (CL 3rd)\n2nd-bone rattle (DC 14), scorching ray", ["bone rattle"]),
    ],
)
def test_only_what_is_not_played_is_left_out(new_game, line, listed):
    game = new_game("pf1", "ayla")
    game.add(creature("raider").read_text("utf-8").replace("STATISTICS", f"{line}\nSTATISTICS"))
    assert left_out(game).get("Raider", []) == listed


def test_a_vulnerability_counts_only_if_the_rules_apply_it(new_game):
    game = new_game("pf1", "ayla")
    game.add('name = "Hag"\nvulnerable = ["cold", "slashing"]\nnotes = ["Auraborn, and weak at dawn"]')
    assert left_out(game)["Hag"] == ["vulnerable to slashing"]


@pytest.mark.parametrize(("spell", "said"), [("magic missile", True), ("alarm", False)])
def test_it_says_that_slots_count_by_level(new_game, spell, said):
    game = new_game("pf1", "ayla")
    game.add(f'name = "Hag"\nclasses = {{ wizard = 3 }}\nspells = ["{spell}"]\nslots = {{ 1 = 2, 2 = 1 }}', "-n", 2)
    assumptions = " ".join(game.run("simulate --fights 1")["assumptions"])
    assert ("Slots count by level, so Hag can repeat any spell" in assumptions) == said


def test_negative_energy_is_one_kind_by_either_name(new_game):
    game = new_game("pf1", "ayla")
    game.add(
        'name = "Hag"\nhp = 50\nvulnerable = ["negative energy"]\nnotes = ["Weaknesses vulnerable to negative energy"]'
    )
    assert "Hag" not in left_out(game)


@pytest.mark.parametrize(("rules", "listed"), [("pf1", []), ("sf1", ["orc ferocity"])])
def test_what_is_left_out_depends_on_the_game(new_game, rules, listed):
    game = new_game(rules)
    game.add(f'game = "{rules}"\nname = "Oda"\nplayer = "Sam"\nhp = 9')
    game.add(f'game = "{rules}"\nname = "Boar"\nhp = 9\nspecial = ["orc ferocity", "amphibious"]')
    assert left_out(game).get("Boar", []) == listed


def test_what_a_plug_in_looks_for_is_not_left_out(new_game):
    rule = Rule("thorns", "It bristles.")
    rule.on(TURN_START, when=lambda stats: stats.sheet.has("bristles"))(lambda table, who: None)
    with installed(rule):
        game = new_game("pf1", "ayla")
        game.add('name = "Hag"\nspecial = ["bristles"]')
        assert left_out(game)["Hag"] == ["bristles"]
        game.run("rules on thorns")
        assert "Hag" not in left_out(game)


def test_what_could_change_the_result_stands_beside_it(new_game):
    game = new_game("pf1")
    game.add('name = "Oda"\nplayer = "Sam"\nhp = 90\nmelee = "axe +30 (9d6)"\nspecial = ["second sight"]')
    game.add('name = "Hag"\nhp = 5\nspecial = ["evil stare"]')
    lead = simulation_report(game.run("simulate --fights 3 --seed 1")).lead
    assert "That leaves out Hag's evil stare, which could change it." in lead and "second sight" not in lead


def test_a_game_without_parries_healing_or_deaths_hears_of_none(new_game):
    game = new_game("ratings")
    game.add('name = "Oda"\nplayer = "Sam"\nratings = { fighting = 3 }\nboosts = { "powered armor" = { might = 3 } }')
    game.add('name = "Troll"\nratings = { fighting = 3 }')
    data = game.run("simulate --fights 3 --seed 1")
    report = simulation_report(data)
    assert data["left_out"] == {}
    assert not re.search(r"parr|heal\b|dies|dead|dying|death|flank", repr((report.lead, report.parts, report.notes)))
    assert "nobody dies" in game.refusal("tune --of death")


def test_one_left_dying_after_a_defeat_has_died(new_game):
    game = new_game("pf1")
    game.add('name = "Oda"\nplayer = "Sam"\nhp = 1\ninit = -30\nabilities = { con = 30 }')
    game.add('name = "Ogre"\nhp = 50\nmelee = "club +30 (1d2+2)"')
    assert game.run("simulate --fights 5 --seed 1")["measures"]["death"]["value"] == 1


def test_tune_says_when_nothing_sensible_reaches_the_risk(new_game):
    game = new_game("cinematic")
    game.add('name = "Oda"\nplayer = "Sam"\nclasses = { fighter = 3 }\nhp = 20\nmelee = "axe +9 (2d6+9)"')
    game.add('name = "Wyrm"\nhit_dice = "17d12"\nhp = 200\nac = 12\nmelee = "bite +25 (4d8+15)"')
    data = game.run("tune --fights 10 --seed 1 --risk 40% --vary rank")
    assert not data["reached"] and all(trial["objection"] for trial in data["trials"])
    assert tuning_report(data).lead.startswith("Nothing sensible reaches that risk.")
