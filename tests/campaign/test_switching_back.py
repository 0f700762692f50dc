"""Switching a rule off and on again loses nothing."""

import pytest
from support import creature

from tablelaw.errors import Refusal

PLAYED = {
    "cinematic": ("ayla pim brute", "fight start", "damage ayla 64", "damage pim 500", "damage brute 40"),
    "pf1": ("ayla pim brute", "damage ayla 46", "damage pim 5 --nonlethal", "effect brute shaken --rounds 3"),
    "shadowfinder": ("vex", "damage vex 68"),
    "ratings": ("sela brann", "boost sela lightning brann.might"),
}


def seen(game, name):
    return {key: sorted(value, key=str) if isinstance(value, list) else value for key, value in game[name].items()}


@pytest.mark.parametrize("rules", PLAYED)
def test_every_rule_comes_back_as_it_was(new_game, rules):
    names, *commands = PLAYED[rules]
    game = new_game(rules, names)
    game.play(*commands)
    before, changed, switched = {name: seen(game, name) for name in names.split()}, {}, 0
    for rule in [each["name"] for each in game.run("rules list")["rules"]]:
        try:
            game.run("rules off", rule)
        except Refusal:
            continue
        game.run("rules on", rule)
        switched += 1
        for name, was in before.items():
            now = seen(game, name)
            changed |= {(rule, name, key): (was[key], now[key]) for key in was if was[key] != now[key]}
        game.run("undo")
        game.run("undo")
    assert switched > 1
    assert changed == {}


@pytest.mark.parametrize(
    ("blow", "rules"),
    [("damage brute 50", "ranks"), ("damage ayla 80", "wounds vigor clobbered wounding-criticals massive-damage")],
)
def test_what_a_change_of_rules_did_to_health_is_taken_back(new_game, blow, rules):
    game = new_game("cinematic", "ayla")
    game.add(creature("brute"), "--rank", "elite")
    game.play("rules off massive-damage", blow, "rules on massive-damage")
    before = seen(game, "ayla"), seen(game, "brute")
    game.play(f"rules off {rules}")
    assert (seen(game, "ayla"), seen(game, "brute")) != before
    game.play(f"rules on {rules}")
    assert (seen(game, "ayla"), seen(game, "brute")) == before


def test_an_effect_that_ran_out_meanwhile_stays_gone(new_game):
    game = new_game("ratings", "sela brann")
    plain = game["brann"]["ratings"]
    game.play("boost sela lightning brann.might --for 3r")
    assert game["brann"]["ratings"] != plain
    game.play("rules off boost", "wait 1m", "rules on boost")
    assert game["brann"]["ratings"] == plain
