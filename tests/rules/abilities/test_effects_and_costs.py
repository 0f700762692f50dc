import pytest

HIT = "--dice attack=15 --dice damage=2"


def glow(keys, on=""):
    return f'do = [{{ apply = "glow", modifiers = ["+1 ac"], {keys} }}]\n{on}'


@pytest.mark.parametrize(
    ("keys", "not_yet", "ending"),
    [
        ('for = "2r"', "wait 1r", "wait 1r"),
        ('ends = "rest"', "wait 1h", "rest"),
        ('ends = "damaged"', "damage own 1", "damage foe 1"),
        ('ends = "attacks"', f"attack own foe {HIT}", f"attack foe own {HIT}"),
        ('ends = "self:down"', "damage own 55", "damage foe 52"),
        ('ends = "by:down"', "damage own 5", "damage own 47"),
        ('ends = "by:dead"', "damage own 52", "damage own 30"),
        ('ends = "by:dead"', "damage own 1", "remove own"),
        ('ends = "by:no-actions"', "effect own shaken", "effect own stunned"),
        ('times = 2, triggers = [{ on = "damaged", do = [{ tell = "Ow." }] }]', "damage foe 1", "damage foe 1"),
        ('triggers = [{ on = "after 10m", do = [{ end = true }] }]', "wait 9m", "wait 2m"),
        (
            'triggers = [{ on = "turn-end", do = [{ save = "will", dc = 10, success = [{ end = true }] }] }]',
            "wait 1r --dice save=9",
            "wait 1r --dice save=10",
        ),
        (
            'counts = { n = 2 }, triggers = [{ on = "every 1h", do = [{ count = "n", last = [{ end = true }] }] }]',
            "wait 90m",
            "wait 1h",
        ),
    ],
)
def test_an_effect_lasts_until_its_ending(with_power, keys, not_yet, ending):
    game = with_power(glow(keys))
    game.play("use own knack foe", not_yet)
    assert "glow" in game["foe"]["conditions"]
    game.play(ending)
    assert "glow" not in game["foe"]["conditions"]


@pytest.mark.parametrize(("edge", "turns"), [("next-turn", 1), ("next-turn-end", 2), ("by:next-turn", 2)])
def test_an_effect_ends_at_a_turns_edge(with_power, edge, turns):
    game = with_power(glow(f'ends = "{edge}"'))
    game.play("fight start --first heroes", "use own knack foe", *["fight next"] * (turns - 1))
    assert "glow" in game["foe"]["conditions"]
    game.play("fight next")
    assert "glow" not in game["foe"]["conditions"]


def test_linked_effects_end_together_and_take_along_what_came_with_them(with_power):
    game = with_power(glow('to = "both", ends = "link", with = [{ apply = "shaken" }]'))
    game.play("use own knack foe")
    assert game["own"]["conditions"] == game["foe"]["conditions"] == ["glow", "shaken"]
    game.play("effect foe glow --off")
    assert game["own"]["conditions"] == game["foe"]["conditions"] == []


@pytest.mark.parametrize(
    ("stacks", "burns", "lasts"), [("anew", 1, 3), ("add", 2, 3), ("longer", 1, 5), ("keep", 1, 2)]
)
def test_the_same_effect_again(with_power, stacks, burns, lasts):
    burn = 'triggers = [{ on = "turn-start", do = [{ damage = "1" }] }]'
    game = with_power(glow(f'for = "3r", stacks = "{stacks}", {burn}'))
    game.play("use own knack foe", "wait 1r", "use own knack foe", "wait 1r")
    assert game["foe"]["hp"] == 50 - 1 - burns
    game.play(*["wait 1r"] * (lasts - 2))
    assert game["foe"]["ac"] > 10
    game.play("wait 1r")
    assert game["foe"]["ac"] == 10


@pytest.mark.parametrize(
    ("cost", "why", "not_enough", "again"),
    [
        ("uses = 1", "0 of 1 use", "wait 1h", "rest"),
        ('uses = 1, per = "fight"', "0 of 1 use", "wait 1h", "fight start --first heroes"),
        ('uses = 3, points = 2, pool = "ki"', "1 of 3 uses of ki", "wait 1h", "rest"),
        ('recharge = "3r"', "must wait 3 rounds", "wait 2r", "wait 1r"),
    ],
)
def test_a_cost_is_paid_and_comes_back(with_power, cost, why, not_enough, again):
    game = with_power(f'cost = {{ {cost} }}\ndo = [{{ damage = "1" }}]')
    game.play("use own knack foe")
    assert why in game.refusal("use own knack foe")
    game.play(not_enough)
    game.refusal("use own knack foe")
    game.play(again, "use own knack foe")
    assert game["foe"]["hp"] < 50


@pytest.mark.parametrize("action", ["swift", "immediate", "standard", "full"])
def test_an_action_is_spent(with_power, action):
    game = with_power(f'cost = {{ action = "{action}" }}\ndo = [{{ damage = "1" }}]')
    game.play("fight start --first heroes", "use own knack foe")
    game.refusal("use own knack foe")
    game.play("fight next", "fight next", "use own knack foe")
    assert game["foe"]["hp"] == 48


def test_upkeep_runs_a_pool_down(with_power):
    game = with_power(glow('to = "self"', 'targets = { who = "self" }\ncost = { upkeep = true, uses = 3 }'))
    game.play("use own knack", "wait 2r")
    assert (game["own"]["ac"], game["own"]["uses"]["knack"]) == (11, 0)
    game.play("wait 1r")
    assert game["own"]["ac"] == 10
