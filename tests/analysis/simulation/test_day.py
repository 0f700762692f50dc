import pytest
from support import creature

from tablelaw.analysis.simulation.respite import RESPITE
from tablelaw.views.reports.fights import simulation_report

# It acts first, always does just 10 damage, and falls to any hit.
WASP = """name = "Wasp"\nhp = 1\nac = -20\ninit = 50
[powers.sting]\ncost = { action = "standard", uses = 1 }\ndo = [{ damage = "10" }]"""
HERO = 'name = "Hero"\nplayer = "Sam"\nhp = 25\nmelee = "sword +30 (1d4+20)"\n'
DAY = "--encounter one --encounter two --encounter one --fights 10 --seed 1"


def day_for(new_game, hero=HERO, rules="pf1"):
    game = new_game(rules)
    game.add(hero)
    for name in ("one", "two"):
        game.add(WASP, "--encounter", name)
    return game


def test_wounds_are_carried_from_fight_to_fight(new_game):
    game = day_for(new_game)
    data = game.run(f"simulate {DAY}")
    assert [(leg["name"], leg["win"], leg["health"]) for leg in data["day"]] == [
        ("one", 1, 0.6),
        ("two", 1, 0.2),
        ("one", 0, 0),
    ]
    assert data["win"] == {"heroes": 0, "foes": 1} and RESPITE in data["assumptions"]
    assert data["threats"] == [{"foe": "Wasp", "power": "sting", "damage": 30, "share": 1}]
    assert "The most harm comes from Wasp's sting" in simulation_report(data).lead
    assert game.run("simulate --encounter two --fights 5")["win"]["heroes"] == 1  # and it is still prepared


def test_a_wand_is_used_between_fights_until_it_runs_out(new_game):
    healer = HERO + 'classes = { cleric = 1 }\nwands = { "cure light wounds" = %d }'
    full, last = (day_for(new_game, healer % charges).run(f"simulate {DAY}") for charges in (50, 1))
    assert full["win"]["heroes"] == 1 and full["day"][2]["health"] >= 0.5
    assert last["creatures"][0]["actions"]["wand of cure light wounds between fights"] == 1


def test_a_daily_use_does_not_come_back(new_game):
    blast = '[powers.blast]\ncost = { action = "standard", uses = 1 }\ndo = [{ damage = "30" }]'
    game = day_for(new_game, 'name = "Hero"\nplayer = "Sam"\nhp = 99\n' + blast)
    data = game.run(f"simulate {DAY} --rounds 3")
    assert [leg["reached"] for leg in data["day"]] == [1, 1, 0] and data["stalemates"] == 10
    assert "days under pf1" in simulation_report(data).title


def test_a_day_is_replayed_as_it_was_counted(new_game):
    game = new_game("cinematic", "ayla orin")
    game.add(creature("brute"), "--encounter", "den", "--hidden")
    game.add(creature("raider"), "--encounter", "road", "-n", 2)
    data = game.run("simulate --encounter road --encounter den --encounter den --fights 8 --seed 1 --replay longest")
    assert data["replay"]["rounds"] == max(map(int, data["rounds"]))
    assert "Fight 2 of the day: den." in data["replay"]["events"]


def test_those_at_the_table_join_the_first_fight_unless_theirs_is_under_way(new_game):
    game = day_for(new_game)
    game.add(WASP)
    assert [leg["health"] for leg in game.run("simulate --encounter one --fights 4")["day"]] == [0.2]
    assert [leg["health"] for leg in game.run("simulate --encounter one --without foes --fights 4")["day"]] == [0.6]
    game.run("fight start")
    for words, first in (("", "the fight under way"), ("--rules pf1", "one")):
        assert game.run(f"simulate --encounter one --fights 4 {words}")["day"][0]["name"] == first
    assert len(game.run("compare --encounter one --off charge --fights 2")["encounters"]) == 2


def test_stamina_is_regained_between_fights(new_game):
    game = new_game("sf1", "vex")
    game.run("set vex stamina=0")
    game.add('game = "sf1"\nname = "Drone"\nhp = 1', "--encounter", "dock")
    first, second = game.run("simulate --encounter dock --encounter dock --fights 4 --seed 1")["day"]
    assert first["health"] < second["health"] == 1


def test_a_day_is_compared_and_tuned(new_game):
    game = day_for(new_game)
    variants = game.run(f"compare {DAY} --against cinematic")["variants"]
    assert [each["measures"]["win"]["value"] for each in variants] == [0, 1]
    data = game.run("tune --encounter one --encounter two --of defeat --foe wasp-2 --fights 5 --seed 1")
    assert [(each["count"], each["measures"]["defeat"]["value"]) for each in data["trials"]] == [(1, 0), (2, 1)]
    assert any("only two varies" in each for each in data["assumptions"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--encounter nest", "nest"),
        ("--encounter one " * 21, "up to 20"),
        ("--encounter one --without hero", "no party"),
        ("--encounter one wolf.txt", "campaign's party"),
    ],
)
def test_refusals(new_game, words, cause):
    assert cause in day_for(new_game).refusal(f"simulate {words}")
