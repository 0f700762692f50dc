"""The foes' proposed turn keeps to the map, so it can be played as it stands."""

import pytest
from support import creature

BRUTE = creature("brute").read_text("utf-8")  # Large, with 10 feet of reach
BREATHER = BRUTE.replace(
    "STATISTICS", "Special Attacks breath weapon (15-ft. cone, 9d6 fire, Reflex DC 20 half)\nSTATISTICS"
)


def proposed(new_game, *setting, foe=BRUTE):
    game = new_game("pf1", "ayla orin")
    game.add(foe)
    for words in ("map new 30x8", *setting, "fight start --first foes"):
        game.run(words)
    actions = game.run("turn")["actions"]
    game.run("turn --yes")
    return [each.partition(" --with")[0] for each in actions]


@pytest.mark.parametrize(("near", "far"), [("ayla", "orin"), ("orin", "ayla")])
def test_it_strikes_whom_it_can_reach(new_game, near, far):
    assert proposed(new_game, "place brute A1", f"place {near} C1", f"place {far} Z8") == [f"attack brute {near}"]


@pytest.mark.parametrize(
    ("ayla", "actions"),
    [
        ("E1", ["move brute --step --to B1", "attack brute ayla"]),
        ("H1", ["move brute --to E1", "attack brute ayla"]),
        ("T1", ["move brute --to G1", "move brute --to M1"]),
    ],
)
def test_it_steps_moves_or_closes_in(new_game, ayla, actions):
    assert proposed(new_game, "place brute A1", f"place ayla {ayla}", "place orin AD8") == actions


def test_it_steps_out_from_behind_a_wall(new_game):
    found = proposed(new_game, "map paint wall C1:C2", "place brute A1", "place ayla D1", "place orin AD8")
    assert found == ["move brute --step --to A2", "attack brute ayla"]


def test_walled_in_it_has_nothing_to_do(new_game):
    assert proposed(new_game, "map paint wall C1:C8", "place brute A1", "place ayla D1", "place orin AD8") == []


def test_a_cone_is_aimed_and_catches_only_those_in_it(new_game):
    found = proposed(new_game, "place brute A1", "place ayla C1", "place orin AD8", foe=BREATHER)
    assert found == ["use brute 'breath weapon' --square C1"]


def test_a_move_that_is_paused_by_a_question_leaves_its_attack_for_later(new_game):
    game = new_game("pf1", "ayla orin brute")
    for words in ("map new 12x8", "place brute A1", "place ayla C1", "place orin A8", "order ayla aoo ask"):
        game.run(words)
    game.run("fight start --first heroes")
    while game.run("show")["acting"] != ["Brute"] or "flat-footed" in game["ayla"]["conditions"]:
        game.run("fight next")
    played = game.run("turn", "move brute --to A5; attack brute orin")
    assert played["waiting"] and played["notes"][0].startswith("Not played, so the turn goes on: `attack brute orin`")
