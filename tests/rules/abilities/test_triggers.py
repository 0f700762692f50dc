from fractions import Fraction

import pytest

HIT, MISS = "--dice attack=15 --dice damage=2", "--dice attack=2"
CRITICAL = "--dice attack=20 --dice confirm=19 --dice damage=1,1"
TELL = 'do = [{ tell = "Set off at {target}." }]'
STING = 'on = "hit"\ndo = [{ damage = "5" }]\n'


def heard(game):
    return [line.removeprefix("Set off at ").rstrip(".") for line in game.story if line.startswith("Set off")]


@pytest.mark.parametrize(
    ("trigger", "not_this", "this", "target"),
    [
        ("attack", f"attack foe own {HIT}", f"attack own foe {MISS}", "Foe"),
        ("attacks", f"attack foe own {HIT}", f"attack own foe {MISS}", "Foe"),
        ("hitting", f"attack own foe {MISS}", f"attack own foe {HIT}", "Foe"),
        ("hit", f"attack own foe {MISS}", f"attack own foe {HIT}", "Foe"),
        ("critical", f"attack own foe {HIT}", f"attack own foe {CRITICAL}", "Foe"),
        ("miss", f"attack own foe {HIT}", f"attack own foe {MISS}", "Foe"),
        ("attacked", f"attack own foe {HIT}", f"attack foe own {MISS}", "Foe"),
        ("hit-by", f"attack foe own {MISS}", f"attack foe own {HIT}", "Foe"),
        ("missed-by", f"attack foe own {HIT}", f"attack foe own {MISS}", "Foe"),
        ("harming", f"attack foe own {MISS}", f"attack foe own {HIT}", "Foe"),
        ("damaged", "damage foe 1", f"attack foe own {HIT}", "Foe"),
        ("healed", "damage own 3", "heal own 1", "Own"),
        ("dropped", "damage own 49", "damage own 3", "Own"),
        ("dies", "damage own 52", "damage own 30", "Own"),
        ("roll", "check foe climb", "check own climb", "Own"),
        ("turn-start", "damage own 1", "wait 1r", "Own"),
        ("turn-end", "damage own 1", "wait 1r", "Own"),
        ("fight-start", "wait 1r", "fight start", "Own"),
        ("fight-end", "fight start", "fight end", "Own"),
        ("rest", "wait 1h", "rest", "Own"),
        ("foe:hit", f"attack own foe {HIT}", f"attack foe own {HIT}", "Foe"),
        ("foe:damaged", "damage own 1", "damage foe 1", "Foe"),
        ("foe:dropped", "damage foe 1", "damage foe 52", "Foe"),
        ("ally:hit-by", f"attack foe own {HIT}", "attack foe pim --dice attack=19 --dice damage=1", "Pim"),
        ("ally:damaged", "damage foe 1", "damage pim 1", "Pim"),
    ],
)
def test_a_trigger_is_set_off_once_and_only_at_its_moment(with_power, trigger, not_this, this, target):
    game = with_power(f'on = "{trigger}"\n{TELL}')
    game.add('name = "Pim"\nhp = 20\nac = 10', "--player", "Kit")
    game.play(not_this)
    assert heard(game) == []
    game.play(this)
    assert heard(game) == [target]


def test_a_chain_stops_and_says_so(with_power):
    thorns = 'on = "damaged"\ndo = [{ damage = "1" }]'
    game = with_power(thorns)
    game.add(f'name = "Briar"\nhp = 50\nac = 10\n[powers.thorns]\n{thorns}')
    game.play(f"attack own briar {HIT}")
    assert (game["own"]["hp"], game["briar"]["hp"]) == (46, 44)
    assert sum("the chain stops here" in line for line in game.story) == 1


@pytest.mark.parametrize(("answer", "left"), [("knack", 43), ("pass", 48)])
def test_an_optional_trigger_is_a_question(with_power, answer, left):
    game = with_power(f"{STING}optional = true")
    assert [each["prompt"] for each in game.run(f"attack own foe {HIT}")["waiting"]] == [
        "Own can use knack on Foe. Use it?"
    ]
    game.run(f"answer own {answer}")
    assert game["foe"]["hp"] == left


@pytest.mark.parametrize(("order", "left"), [("always", 43), ("never", 48)])
def test_a_standing_order_answers_it(with_power, order, left):
    game = with_power(f"{STING}optional = true")
    game.run(f"order own knack {order}")
    assert game.run(f"attack own foe {HIT}")["waiting"] == []
    assert (game["foe"]["hp"], game["own"]["orders"]["knack"]) == (left, order)


@pytest.mark.parametrize("order", ["always", "never"])
def test_exact_odds_take_in_a_rider_and_an_order_for_it(with_power, order):
    """It hits 11 times in 20, and 1 in 20 of those is a critical: 2.5 * 11/20 * 21/20, and 5 * 11/20 for the rider."""
    game = with_power(f"{STING}optional = true")
    odds = game.run(f"odds attack own foe --order knack={order}")
    assert odds["exact"]
    assert Fraction(odds["mean_hp_loss"]) == Fraction(231, 160) + Fraction(11, 4) * (order == "always")


def test_a_pause_in_a_trigger_survives_undo_and_deals_its_damage_once(with_power):
    game = with_power('text = "Nothing."', "cinematic")
    sting = '[powers.sting]\non = "hit"\ndo = [{ save = "fort", dc = 15, fail = [{ apply = "sickened" }] }]'
    game.add(f'name = "Wasp"\nhp = 9\nmelee = "sting +20 (1d4)"\n{sting}')
    game.play("order own parry never", "order own luck ask")
    assert game.run(f"attack wasp own {HIT} --dice save=11")["waiting"]
    hurt = game["own"]["hp"]
    assert "sickened" not in game["own"]["conditions"]
    for command in ("proceed", "undo", "proceed"):
        game.run(command)
    assert "sickened" in game["own"]["conditions"] and game["own"]["hp"] == hurt


def test_a_power_is_offered_once_the_die_is_seen(with_power):
    game = with_power('on = "roll-seen"\nif = "roll.save"\ncost = { uses = 1 }\ndo = [{ adjust_roll = 4 }]')
    game.run("save own will --dc 12 --dice save=8")
    roll = game.run("answer own knack")["rolls"][-1]
    assert (roll["success"], game["own"]["uses"]["knack"]) == (True, 0)
