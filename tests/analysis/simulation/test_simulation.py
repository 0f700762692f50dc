import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import tablelaw.samples
from tablelaw.analysis.estimates import mean, share
from tablelaw.analysis.exact.odds import action_odds
from tablelaw.analysis.simulation.day import arenas_of
from tablelaw.analysis.simulation.replay import replay
from tablelaw.analysis.simulation.summary import simulate
from tablelaw.engine.rulesets.ruleset import Config
from tablelaw.errors import Refusal
from tablelaw.rules.catalog import assemble

SAMPLES = Path(tablelaw.samples.__file__).parent
DUMMY = 'name = "Dummy"\nhit_dice = "1d8"\nhp = 1\nac = 20\ninit = -50\ntype = "construct"'
WALL = 'name = "Wall"\nhit_dice = "9d10"\nhp = 500\ndr = "90/-"'


def by_name(data):
    return {who["name"]: who for who in data["creatures"]}


def timeless(data):
    return {key: value for key, value in data.items() if key != "seconds"}


def test_a_one_round_fight_is_won_as_often_as_the_attack_hits(new_game):
    game = new_game("pf1", "orin")
    game.add(DUMMY)
    game.play("effect orin fatigued", "fight start")  # too tired to rage
    hit = Fraction(game.run("odds attack orin dummy")["hit"])
    data = game.run("simulate --fights 1000 --seed 1 --rounds 1")
    low, high = data["win_interval"]["heroes"]
    assert low < hit < high
    assert data["attacks"] == 1000 == data["stalemates"] + round(1000 * data["win"]["heroes"])


def test_it_changes_nothing_and_repeats_with_its_seed(new_game):
    game = new_game("cinematic", "ayla orin brute")
    before = game._campaign.store.state(), game.run("log")
    first, again, other = (timeless(game.run(f"simulate --fights 30 --seed {seed}")) for seed in (4, 4, 5))
    assert first == again and first["attacks"] != other["attacks"]
    assert (game._campaign.store.state(), game.run("log")) == before


def test_forgetting_stats_changes_no_result(new_game, monkeypatch):
    state = new_game("cinematic", "ayla orin brute")._campaign.state()
    usual = timeless(simulate(state, 20, seed=1))
    monkeypatch.setattr("tablelaw.engine.state.stats.VARIANTS_KEPT", 7)
    arenas_of.cache_clear()
    assert timeless(simulate(state, 20, seed=1)) == usual


def test_any_number_of_jobs_gives_the_same_result(new_game):
    """From a script with no `__main__` guard, which the workers must not run again."""
    game, words = new_game("cinematic", "ayla raider"), "simulate --fights 130 --seed 2"
    script = game._folder / "script.py"
    opened = "tablelaw.Campaign.open('test.tablelaw')"
    script.write_text(f"import json, tablelaw\nprint(json.dumps({opened}.run('{words} --jobs 2')))")
    printed = subprocess.run([sys.executable, script], cwd=game._folder, capture_output=True, check=True).stdout
    assert timeless(json.loads(printed)) == timeless(game.run(words))


@pytest.mark.parametrize("rules", ["cinematic", "pf1", "shadowfinder", "sf1", "ratings"])
def test_a_replay_is_the_fight_that_was_counted(new_game, rules):
    game = new_game(rules)
    for sheet in sorted((SAMPLES / {"pf1": "cinematic", "sf1": "shadowfinder"}.get(rules, rules)).iterdir()):
        game.add(sheet)
    state = game._campaign.state()
    data, told = simulate(state, 6, seed=3), [replay(state, 3, number) for number in range(1, 7)]
    assert data["attacks"] > 6
    assert data["measures"]["rounds"]["value"] == pytest.approx(sum(each["rounds"] for each in told) / 6)
    assert data["win"]["heroes"] == sum(each["winner"] == "heroes" for each in told) / 6
    for name, who in by_name(data).items():
        assert who["drop"] == sum(name in each["dropped"] for each in told) / 6
        assert who["die"] == sum(name in each["dead"] for each in told) / 6
    assert told[data["notable"]["longest"] - 1]["rounds"] == max(each["rounds"] for each in told)
    assert told[0]["events"][0] == "A fight begins."


def test_the_worst_fight_is_a_loss_and_the_best_a_win(new_game):
    game = new_game("pf1", "ayla brute")
    worst, best = (game.run(f"simulate --fights 60 --seed 1 --replay {which}")["replay"] for which in ("worst", "best"))
    assert (worst["winner"], best["winner"]) == ("foes", "heroes")
    assert game.run(f"simulate --seed 1 --replay {worst['number']}")["replay"] == worst


def test_a_stalemate_ends_and_is_counted(new_game):
    game = new_game("pf1", "ayla")
    game.add(WALL)
    data = game.run("simulate --fights 3 --rounds 7")
    assert (data["stalemates"], data["win"], data["rounds"]) == (3, {"heroes": 0, "foes": 0}, {"7": 1})


def test_wands_and_potions_are_used(new_game):
    game = new_game("pf1")
    stated = 'classes = { wizard = 1 }\nspells = ["light"]\nwands = { fireball = 50 }'
    game.add(f'name = "Ilse"\nplayer = "Sam"\nhp = 9\n{stated}')
    game.add('name = "Orin"\nplayer = "Kim"\nhp = 20\npotions = { "cure light wounds" = 1 }')
    game.add(WALL)
    game.run("set orin hp=2")
    party = by_name(game.run("simulate --fights 2 --seed 1 --rounds 3"))
    assert party["Ilse"]["actions"]["wand of fireball"] == sum(party["Ilse"]["spent"].values()) == 3
    assert party["Orin"]["actions"] == {"potion of cure light wounds": 1}


def test_a_full_attack_is_made_when_there_is_one(new_game, study):
    game = new_game("pf1")
    game.add(study / "level-10" / "hask.toml")
    game.add(WALL.replace("90", "1"))
    assert game.run("simulate --fights 4 --rounds 3 --seed 1")["attacks"] == 4 * 3 * 2


def test_spending_tactics_and_standing_orders(new_game):
    game = new_game("cinematic", "ayla brute")

    def spent(tactic):
        return by_name(game.run(f"simulate --fights 20 --seed 1 --spending {tactic}"))["Ayla"]["spent"]

    assert "parries" not in spent("pass")
    hoarded, careful, free = spent("hoard"), spent("careful"), spent("freely")
    assert hoarded["parries"] > 0 and "hero" not in hoarded
    assert "destiny" not in careful and sum(careful.values()) < sum(free.values())
    game.run("order ayla hero always")
    assert spent("pass")["hero"] > 0


@pytest.mark.parametrize(("way", "struck"), [("focus", 1), ("spread", 3)])
def test_targeting(new_game, way, struck):
    game = new_game("pf1")
    game.add(WALL, "-n", 3, "--side", "heroes")
    game.add('name = "Imp"\nmelee = "claw +30 (1d4)"', "-n", 3)
    events = game.run(f"simulate --seed 1 --replay 1 --rounds 2 --targeting foes={way}")["replay"]["events"]
    assert len({line.split(" on ")[1][:6] for line in events if "'s attack on " in line}) == struck


def test_what_was_left_out_is_listed(new_game):
    game = new_game("pf1", "ayla")
    sheet = 'name = "Hag"\nmelee = "claw +4 (1d4 plus grab)"\nfeats = "Cleave, Toughness"\nspecial = ["gaze"]\n'
    game.add(sheet + 'caster_level = 3\nspells = ["blur", "detect magic", "wall of iron"]\nslots = { 2 = 2 }', "-n", 2)
    assert game.run("simulate --fights 1")["left_out"] == {"Hag": ["gaze", "wall of iron"]}


@pytest.mark.parametrize(("stated", "cast"), [("classes = { wizard = 1 }", 1), ("caster_level = 1", 4)])
def test_a_caster_with_no_stated_slots_has_its_classs(new_game, stated, cast):
    game = new_game("pf1")
    game.add(WALL, "--side", "heroes")
    game.add(f'name = "Hag"\n{stated}\nspells = ["magic missile"]')
    data = game.run("simulate --fights 1 --rounds 4")
    assert by_name(data)["Hag"]["actions"]["magic missile"] == cast
    assert ("never run out" in data["assumptions"][0]) == (cast == 4)


@pytest.mark.parametrize("interrupt", [False, True])
def test_stopping_gives_the_result_so_far(new_game, interrupt):
    state = new_game("pf1", "ayla raider")._campaign.state()

    def progress(done, planned):
        if interrupt and done == 100:
            raise KeyboardInterrupt
        return (done, planned) == (100, 5000)

    stopped = simulate(state, 5000, seed=1, progress=progress)
    assert timeless(stopped) == timeless(simulate(state, 100, seed=1)) | {"stopped": True}


def test_sheets_added_and_left_out(new_game, study):
    game, foe = new_game("cinematic", "ayla raider"), study / "level-01" / "foe.toml"
    data = game.run("simulate --fights 1 --without foes --add", f"{foe}:2:minion")
    assert list(by_name(data)) == ["Ayla", "Ditch Robber 1", "Ditch Robber 2"]
    data = game.run("simulate --fights 1 --rules pf1", foe, f"{foe}:heroes")
    assert (data["rules"], [who["side"] for who in data["creatures"]]) == ("pf1", ["foes", "heroes"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--fights 0", "fights must be from 1"),
        ("--fights 1000001", "fights must be from 1"),
        ("--jobs 500", "jobs must be"),
        ("--seed -1", "--seed"),
        ("--rounds 0", "rounds"),
        ("--targeting nearest", "targeting"),
        ("--targeting pirates=focus", "no side"),
        ("--without raider", "two sides"),
        ("--rules sf1", "another game"),
        ("--replay 3", "--seed"),
        ("--add nowhere.txt:3", "Cannot read nowhere.txt"),
        ("--add nowhere.txt:bos5", "rank or side"),
    ],
)
def test_refusals(new_game, words, cause):
    assert cause in new_game("pf1", "ayla raider").refusal(f"simulate {words}")


def test_a_missing_plug_in_is_refused_by_name(new_game):
    state = new_game("pf1", "ayla raider")._campaign.state()
    state.rules = assemble(Config("pf1", on=("lost-rule",)))
    with pytest.raises(Refusal, match="lost-rule"):
        simulate(state)
    with pytest.raises(Refusal, match="lost-rule"):
        action_odds(state, state.rules.commands["attack"]("ayla", ("raider",)))


def test_intervals():
    assert share(81, 263) == pytest.approx((0.3080, 0.2553, 0.3662), abs=1e-4)
    assert share(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert mean({1: 2, 3: 2}) == pytest.approx((2, 2 - 1.8374, 2 + 1.8374), abs=1e-4)


def test_luck_lost_to_a_natural_1_is_not_spent(new_game):
    game = new_game("cinematic", "ayla brute")
    assert "luck" not in by_name(game.run("simulate --fights 30 --seed 1 --spending pass"))["Ayla"]["spent"]


def test_one_who_begins_asleep_has_not_dropped_and_is_given_no_cure(new_game, study):
    game = new_game("pf1", "ayla")
    game.add(study / "level-05" / "oswin.toml")
    game.add(DUMMY)
    game.run("effect ayla asleep")
    data = game.run("simulate --fights 10 --seed 1")
    assert data["measures"]["drop"]["value"] == by_name(data)["Ayla"]["drop"] == 0
    assert not [action for action in by_name(data)["Oswin"]["actions"] if "cure" in action]
    game.play("effect ayla asleep --off", "damage ayla 60 --nonlethal")
    assert [
        action for action in by_name(game.run("simulate --fights 10 --seed 1"))["Oswin"]["actions"] if "cure" in action
    ]


def test_moves_are_ranked_against_the_figures_that_the_gm_has_set(new_game):
    game = new_game("pf1")
    game.add('name = "Oda"\nplayer = "Sam"\nhp = 30\nmelee = "maul +0 (4d6) or needle +25 (1d4)"')
    game.add('name = "Post"\nhit_dice = "9d10"\nhp = 500\nac = 5')

    def weapons():
        return list(by_name(game.run("simulate --fights 1 --rounds 2"))["Oda"]["actions"])

    assert weapons() == ["maul"]
    game.run("set post ac=27")
    assert weapons() == ["needle"]
