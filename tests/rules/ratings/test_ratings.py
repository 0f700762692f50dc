from fractions import Fraction
from itertools import product

import pytest

from tablelaw.rules.ratings.boost import best_split
from tablelaw.rules.ratings.character_points import cost, explained, rating_for


def sheet(name, lines):
    return f'name = "{name}"\n{lines}'


def test_costs_are_the_authors():
    assert [cost(rating) for rating in range(11)] == [0, 1, 2, 4, 6, 9, 12, 16, 20, 25, 30]


def test_points_buy_the_highest_rating_that_they_reach():
    for points in range(3000):
        assert cost(rating_for(points)) <= points < cost(rating_for(points) + 1)


@pytest.mark.parametrize("points", [1, 4, 8, 11])
def test_no_split_gains_more_than_the_best(points):
    def total(held, shares):
        return sum(rating_for(cp + share) for cp, share in zip(held, shares, strict=True))

    splits = [(one, two, points - one - two) for one in range(points + 1) for two in range(points + 1 - one)]
    for held in product((0, 3, 4, 11, 20, 24), repeat=3):
        shares = best_split(points, list(held))
        assert sum(shares) <= points
        assert total(held, shares) == max(total(held, split) for split in splits)


def test_a_rating_explains_itself(new_game):
    game = new_game("ratings", "brann sela fenn")
    game.run("boost sela lightning brann.might")
    stats = {key: who.stats for key, who in game._campaign.state().world.creatures.items()}
    assert explained(stats["brann"], "might") == (
        "bought +3 (4 CP); boosted to +6 (12 CP: +8 from Sela's lightning); 4 CP to the next"
    )
    assert "+1 shift (worth 5 CP)" in explained(stats["brann"], "stamina")
    assert "+1 shift (worth 1 CP)" in explained(stats["fenn"], "grace")


@pytest.mark.parametrize(
    ("lines", "healed"),
    [
        ("ratings = { intuition = 2, herbs = 5 }", 4),
        ("ratings = { intuition = 2, healing = 3 }", 5),
        ('ratings = { intuition = 2, herbs = 5 }\nlinks = { healing = "herbs" }', 7),
    ],
)
def test_healing_rolls_what_it_is_linked_to(new_game, lines, healed):
    game = new_game("ratings", "brann")
    game.add(sheet("Medic", lines))
    game.play("damage brann 30", "treat medic brann --dice healing=1,1")
    assert game["brann"]["health"] == healed


def test_the_audit_notices_a_rating_that_its_points_do_not_buy(new_game):
    game = new_game("ratings")
    game.add(sheet("Odd", "ratings = { might = 5 }\ncp = { might = 6 }"))
    assert game.run("audit odd")["audit"][0]["problems"] == ["The 6 CP in might buy +4, not +5."]


def test_players_learn_none_of_a_foes_ratings(new_game):
    def told(lines, dice):
        game = new_game("ratings", "dorn")
        game.add(sheet("Foe", lines + "\nitems = { club = 1 }\nlinks = { gift = 'lore' }"))
        game.play(f"attack foe dorn --stack best --dice attack={dice} --dice defense=1,1 --dice damage={dice}")
        game.play("boost foe gift foe.might", "damage foe 3", "scene")
        return game.run("log --as player-three")["entries"]

    one = told("ratings = { fighting = 2, might = 2, lore = 3, resolve = 1 }\nhealth = 90", "3,3")
    other = told("ratings = { fighting = 3, might = 3, lore = 2, guile = 3, resolve = 2 }\nhealth = 95", "2,3")
    assert [entry["events"] for entry in one] == [entry["events"] for entry in other]


def test_exact_odds_of_an_attack(new_game):
    odds = new_game("ratings", "brann grendle").run("odds attack brann grendle")
    hits = sum(a + b + 9 >= c + d + 4 for a, b, c, d in product(range(1, 7), repeat=4))
    assert (odds["exact"], Fraction(odds["hit"])) == (True, Fraction(hits, 6**4))
    assert Fraction(odds["mean_hp_loss"]) == Fraction(hits, 6**4) * (7 + 3 + 3)
