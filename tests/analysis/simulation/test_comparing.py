import pytest
from support import creature

from tablelaw.analysis.simulation.comparison import as_it_is, compare, without, without_each
from tablelaw.analysis.simulation.encounter import AFRESH, Tactics, afresh
from tablelaw.analysis.simulation.runner import Runner
from tablelaw.analysis.simulation.tuning import tune
from tablelaw.engine.rulesets.ruleset import Config
from tablelaw.errors import Refusal
from tablelaw.rules.catalog import RULESETS, assemble
from tablelaw.views.reports.fights import comparison_report, tuning_report


def test_rules_are_ranked_and_noise_is_marked(new_game):
    game = new_game("cinematic", "ayla brute")
    data = game.run("compare --off posting-xp --off defense --fights 50 --seed 1 --by rounds")
    baseline, most, least = data["variants"]
    assert [each["name"] for each in data["variants"]] == ["cinematic", "without defense", "without posting-xp"]
    assert most["also_off"] == ["armor-dr", "armor-wear"] and not most["changes"]["rounds"]["noise"]
    assert least["same"] and least["measures"] == baseline["measures"] and least["changes"]["rounds"]["noise"]


def test_another_ruleset_gives_what_simulating_under_it_does(new_game):
    game = new_game("cinematic", "ayla brute")
    game.run("set ayla hp=1")
    variant = game.run("compare --against pf1 --fights 40 --seed 1")["variants"][1]
    assert variant["measures"] == new_game("pf1", "ayla brute").run("simulate --fights 40 --seed 1")["measures"]


@pytest.mark.parametrize("setting", ["wounds.npc_hp", "wounds.npc_hp=heroic", "wounds.npc_hp=printed,heroic"])
def test_values_of_a_setting(new_game, setting):
    data = new_game("cinematic", "ayla raider").run(f"compare --setting {setting} --fights 40 --seed 1")
    assert [each["name"] for each in data["variants"]] == ["wounds.npc_hp = printed", "wounds.npc_hp = heroic"]
    assert data["variants"][1]["changes"]["rounds"]["low"] > 0


@pytest.mark.parametrize("rules", RULESETS)
def test_each_rule_can_be_switched_off(rules):
    variants = without_each(Config(rules))
    assert variants
    for variant in variants:
        assert variant.name.removeprefix("without ") not in assemble(variant.config).active


def test_a_stock_rule_comes_back():
    assert "dying" in assemble(without(Config("cinematic"), "wounds").config).active


def test_tuning_brackets_the_risk(new_game):
    game = new_game("pf1", "ayla raider")
    data = game.run("tune --risk 50% --of defeat --fights 50 --seed 1")
    risks = {trial["count"]: trial["measures"]["defeat"]["value"] for trial in data["trials"]}
    safe = max(count for count, risk in risks.items() if risk <= 0.5)
    assert risks[safe + 1] > 0.5 and data["count"] in (safe, safe + 1)
    assert data["found"]["value"] == min(risks.values(), key=lambda risk: abs(risk - 0.5))


def test_tuning_ranks(new_game):
    data = new_game("cinematic", "orin brute").run("tune --vary rank --risk 0.01 --fights 20 --seed 1")
    risks = {trial["rank"]: trial["measures"]["drop"]["value"] for trial in data["trials"]}
    assert risks["minion"] < risks[None] <= risks["boss"]
    assert (data["count"], data["rank"], data["reached"]) == (1, None, False)  # the brute is too great for a minion


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("tune", "--foe"),
        ("tune --foe raider --vary rank", "no ranks"),
        ("tune --foe raider --risk 120%", "less than 100%"),
        ("tune --foe raider --risk nan", "less than 100%"),
        ("tune --risk high", "no risk"),
        ("tune --without foes", "no foe"),
        ("compare --against ratings", "another game"),
        ("compare --off parry", "no active rule"),
        ("compare --setting wounds.basis", "which is off"),
        ("compare --off charge --by fun", "no measure"),
    ],
)
def test_refusals(new_game, words, cause):
    assert cause in new_game("pf1", "ayla raider brute").refusal(words)


@pytest.mark.parametrize("rules", ["pf1", "cinematic"])
def test_tuning_during_a_fight_begins_anew_with_those_who_are_in_it(new_game, rules):
    game, words = new_game(rules, "ayla raider brute"), "tune --foe raider --fights 5 --seed 1"
    before = game.run(f"{words} --without brute")["trials"]
    game.run("fight start --without brute")
    assert game.run(words)["trials"] == before


def test_the_gms_figures_are_kept_and_all_else_is_dropped(new_game):
    game, flags = new_game("pf1", "ayla raider"), "--fights 20 --seed 1"
    printed = game.run(f"simulate {flags}")["measures"]
    game.run("set raider hp_max=60 ac=5")
    expected = game.run(f"simulate {flags}")
    assert expected["measures"] != printed and AFRESH not in expected["assumptions"]
    game.play("set raider hp=1", "effect raider shaken")
    simulated, compared, tuned = (
        game.run(f"{words} {flags}") for words in ("simulate --rules pf1", "compare --off charge", "tune")
    )
    for found in (simulated, compared["variants"][0], tuned["trials"][0]):
        assert found["measures"] == expected["measures"]
    assert AFRESH in simulated["assumptions"] and AFRESH in compared["assumptions"]
    assert "no damage, conditions or other effects" in tuned["assumptions"][-1]


def test_under_other_rules_a_set_figure_keeps_its_difference_but_never_kills(new_game):
    game = new_game("cinematic", "ayla brute")
    ayla, stock = (each.world.creatures["ayla"]["hp"] for each in (game._campaign.state(), afresh_in_pf1(game)))
    game.run("set ayla hp_max+=7")
    assert afresh_in_pf1(game).world.creatures["ayla"]["hp"] == stock + 7
    game.run(f"set ayla hp_max={ayla - stock}")
    twin = afresh_in_pf1(game).world.creatures["ayla"]
    assert twin["hp"] == 1 and not twin.stats.conditions


def afresh_in_pf1(game):
    return afresh(game._campaign.state(), Config("pf1"))


@pytest.mark.parametrize("change", ["hp_max+=40", "hp_max-=1"])
def test_a_set_figure_goes_with_each_rank_as_it_does_in_play(new_game, change):
    game, flags = new_game("cinematic", "orin brute"), "--fights 10 --seed 1"
    game.run(f"set brute {change}")
    tried = {trial["rank"]: trial["measures"] for trial in game.run(f"tune --vary rank {flags}")["trials"]}
    game.run("set brute rank=boss")
    assert tried["boss"] == game.run(f"simulate {flags}")["measures"]
    assert tried["minion"]["rounds"]["value"] >= 1


def test_one_foe_with_figures_of_its_own_is_not_multiplied(new_game):
    game = new_game("pf1", "ayla")
    game.add(creature("raider"), "-n", 3)
    game.run("set raider-1 hp_max=200")
    *_, copied, kept = game.run("tune --fights 2 --seed 1")["assumptions"]
    assert "copies of Raider 2" in copied and kept.endswith(": Raider 1.")
    *_, copied, kept = game.run("tune --foe raider-1 --fights 2 --seed 1")["assumptions"]
    assert "copies of Raider 1" in copied and kept.endswith(": Raider 2 and Raider 3.")


@pytest.mark.parametrize(
    ("named", "few", "many"),
    [
        ("raider-3", ["raider"], ["raider-1"]),
        ("foes", ["raider"], ["raider-1", "raider-2"]),
        ("ayla --unaware raider-2", ["ayla", "raider"], ["ayla", "raider-1"]),
    ],
)
def test_tuning_surprises_the_copies_of_those_named(new_game, monkeypatch, named, few, many):
    game, run, caught = new_game("pf1", "ayla"), Runner.run, {}
    game.add('name = "Raider"\nhp = 1\nac = 1', "-n", 3)

    def watched(runner, encounter, *watch, **more):
        caught[encounter.size - 1] = list(encounter.unaware)
        results = run(runner, encounter, *watch, **more)
        runner.stopped = len(caught) == 2
        return results

    monkeypatch.setattr(Runner, "run", watched)
    game.run(f"tune --unaware {named} --fights 1 --seed 1")
    assert caught == {1: few, 2: many}


def test_a_rule_is_switched_off_from_the_first_value_of_a_setting(new_game):
    words = "compare --setting wounds.npc_hp=heroic,printed --off posting-xp --off wounds --against cinematic"
    data = new_game("cinematic", "ayla raider").run(f"{words} --fights 20 --seed 1")
    found = {each["name"]: each["measures"] for each in data["variants"]}
    assert found["without posting-xp"] == found["wounds.npc_hp = heroic"] != found["wounds.npc_hp = printed"]
    assert found["cinematic"] == found["wounds.npc_hp = printed"]


def stopped_after(fights):
    def progress(done, planned):
        if done >= fights:
            raise KeyboardInterrupt

    return Runner(30, 1, progress=progress)  # batches of 25 and 5


def stopped_comparison(game, fights):
    config = Config("cinematic")
    variants = [as_it_is(config), without(config, "parry"), without(config, "defense")]
    return compare(game._campaign.state(), variants, stopped_after(fights), Tactics())


@pytest.mark.parametrize("fights", [25, 30])
def test_stopping_in_the_baseline_leaves_nothing_to_compare(new_game, fights):
    with pytest.raises(Refusal, match="before there was anything to compare with cinematic"):
        stopped_comparison(new_game("cinematic", "ayla raider"), fights)


def test_a_stopped_report_says_what_was_fought(new_game):
    game = new_game("cinematic", "ayla raider")
    report = comparison_report(stopped_comparison(game, 55))
    assert report.title == "cinematic against without parry"
    assert report.lead.startswith("30 fights each, but only 25 for without parry.")
    assert [note for note in report.notes if "defense" in note] == ["Not tried: without defense."]
    report = tuning_report(tune(game._campaign.state(), 0.9, stopped_after(55), Tactics()))
    assert "stopped early" in report.lead and "30 fights each, but only 25 for 2 x Raider." in report.notes


def test_when_no_rank_is_a_risk_the_hardest_is_nearest(new_game):
    game = new_game("cinematic", "ayla orin")
    game.add('name = "Imp"\nhp = 9\nmelee = "claw +30 (1d4+4)"')
    data = game.run("tune --vary rank --of defeat --fights 10 --seed 1")
    assert {trial["measures"]["defeat"]["value"] for trial in data["trials"]} == {0} and data["rank"] == "boss"


def test_tuning_offers_the_easiest_fight_when_the_party_loses_them_all(new_game):
    game = new_game("pf1", "ayla")
    stare = '[powers.stare]\ncost = { action = "standard" }\ndo = [{ apply = "petrified" }]'
    game.add(f'name = "Gorgon"\nhp = 90\nmelee = "horn +0 (1d2)"\n{stare}')
    data = game.run("tune --of death --risk 20% --fights 10 --seed 1")
    assert (data["count"], data["reached"]) == (1, False)
