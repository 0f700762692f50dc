from fractions import Fraction
from math import sqrt

import pytest

from tablelaw.analysis.exact.odds import action_odds

OGRE = 'name = "Ogre"\nratings = { fighting = 14, might = 5 }\nhealth = 20'
SWARM = 'name = "Gnats"\nhit_dice = "2d8"\nsubtypes = ["swarm"]\nmelee = "swarm (1d6)"'
SAMPLES = 1500


def game_of(new_game, rules, names):
    game = new_game(rules, names)
    if rules == "ratings":
        game.add(OGRE)
    return game


def test_a_stock_attack(new_game):
    odds = new_game("pf1", "raider ayla").run("odds attack raider ayla")
    assert (odds["exact"], odds["hit"], odds["critical"], odds["mean_hp_loss"]) == (True, "7/20", "7/200", "231/80")
    assert odds["losses"][0]["distribution"]["0"] == "13/20"
    assert sum(map(Fraction, odds["losses"][0]["distribution"].values())) == 1


def test_a_parry_is_as_the_rule_says(new_game):
    """Raider +6 against Defense 14, or 12 once a parry at +5 has failed."""
    pairs = [(attack, parry) for attack in range(1, 21) for parry in range(1, 21)]
    parried = [(a, p) for a, p in pairs if a < 20 and p > 1 and p + 5 > a + 6]
    hits = [(a, p) for a, p in pairs if (a, p) not in parried and a + 6 >= 12]
    game = new_game("cinematic", "raider ayla")
    odds = game.run("odds attack raider ayla")
    assert Fraction(odds["parried"]) == Fraction(len(parried), 400)
    assert Fraction(odds["hit"]) == Fraction(len(hits), 400)
    assert odds["fumble"] == "1/20"
    assert game.run("odds attack raider ayla --order 'ayla: parry never'")["hit"] == "13/20"
    assert game.run("odds attack raider ayla --spending pass")["parried"] == "0"


def test_dropping_and_killing_follow_the_present_state(new_game):
    game = new_game("pf1", "raider ayla")
    game.run("set ayla hp=4")
    before = game._campaign.store.state()
    odds = game.run("odds attack raider ayla")
    # It takes 18 damage to reach -14, which only a critical of 2d6+8 can do.
    assert (odds["drop"], Fraction(odds["kill"])) == ("7/20", Fraction(7, 200) * Fraction(6, 36))
    assert game._campaign.store.state() == before


@pytest.mark.parametrize(
    ("rules", "names", "words"),
    [
        ("pf1", "brute ayla", "attack ayla brute --power-attack --concealment"),
        ("pf1", "tusker ayla", "attack tusker ayla --full"),
        ("pf1", "ayla", "save ayla will --dc 14"),
        ("cinematic", "brute pim", "attack brute pim --spending freely"),
        ("cinematic", "orin ayla", "attack orin ayla --order 'luck below 9' --order 'ayla: luck below 9'"),
        ("cinematic", "ayla", "check ayla climb --dc 25 --order 'action always'"),
        ("sf1", "vex lurker", "attack vex lurker --full"),
        ("sf1", "vex", "check vex athletics --dc 15"),
        ("shadowfinder", "vex lurker", "attack vex lurker --order 'resolve below 9'"),
        ("shadowfinder", "vex", "save vex ref --dc 18 --spending careful"),
        ("ratings", "brann", "attack brann ogre --stack precision"),
        ("ratings", "brann", "attack ogre brann --spending freely"),
        ("ratings", "brann", "check brann might --dc 11"),
    ],
)
def test_sampling_agrees_with_the_exact_figures(new_game, rules, names, words):
    game = game_of(new_game, rules, names)
    exact, sampled = game.run(f"odds {words}"), game.run(f"odds {words} --samples {SAMPLES}")
    assert (exact["exact"], sampled["exact"], sampled["samples"]) == (True, False, SAMPLES)
    assert 0 < Fraction(exact.get("hit") or exact["success"]) < 1
    for key, (low, high) in sampled["intervals"].items():
        truth = Fraction(exact[key])
        # The interval of a mean is too narrow when it comes of a few rare criticals.
        error = (high - low) / 4 + 0.01 if key.startswith("mean") else sqrt(truth * (1 - truth) / SAMPLES)
        assert abs(sampled[key] - truth) <= 4 * error, key


def test_past_the_budget_it_samples_and_says_so(new_game, monkeypatch):
    monkeypatch.setattr("tablelaw.analysis.exact.odds.SAMPLES", 200)
    state = new_game("cinematic", "tusker ayla")._campaign.state()
    odds = action_odds(state, state.rules.commands["attack"]("tusker", ("ayla",), full=True), paths=5)
    low, high = odds["intervals"]["hit"]
    assert (odds["exact"], odds["samples"]) == (False, 200) and low < odds["hit"] < high


def test_it_need_not_be_the_attackers_turn(new_game):
    game = new_game("pf1", "raider ayla")
    game.play("fight start --dice init.ayla=20 --dice init.raider=1", "attack ayla raider --dice attack=2")
    assert game.run("odds attack raider ayla")["hit"] == "7/20"
    assert game.run("odds attack ayla raider")["hit"] == "9/10"  # the raider is still flat-footed


def test_a_swarm_always_hits(new_game):
    game = new_game("pf1", "ayla")
    game.add(SWARM)
    odds = game.run("odds attack gnats ayla")
    assert (odds["hit"], odds["mean_hp_loss"]) == ("1", "7/2")


def test_a_check_with_no_dc_has_only_totals(new_game):
    odds = new_game("pf1", "ayla").run("odds check ayla climb")
    assert (odds["success"], odds["mean"], odds["distribution"]["10"]) == (None, "39/2", "1/20")


def test_refusals(new_game):
    game = new_game("pf1", "raider ayla")
    assert "no creature 'zed'" in game.refusal("odds attack raider zed")
    assert "spending tactic" in game.refusal("odds attack raider ayla --spending wild")
    assert "samples" in game.refusal("odds attack raider ayla --samples 2000000")
    game.run("effect raider stunned")
    assert "stunned" in game.refusal("odds attack raider ayla")


@pytest.mark.parametrize("flags", ["--json", "--flanking", "--spending pass --flanking", "--samples=20 --json"])
def test_flags_may_come_before_the_action(new_game, flags):
    game = new_game("pf1", "raider ayla")
    assert game.run(f"odds {flags} attack raider ayla") == game.run(f"odds attack raider ayla {flags}")
