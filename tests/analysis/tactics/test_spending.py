from fractions import Fraction

import pytest

from tablelaw.analysis.tactics.spending import by_tactic, chance_to_turn
from tablelaw.engine.rolls import OFFER, Roll
from tablelaw.engine.table import Table
from tablelaw.rules.d20.scores import D20

ODA = 'name = "Oda"\nplayer = "Sam"\nhp = 30\n'


def failed_save(game, die, dc):
    state = game._campaign.state()
    who = state.world.creatures["oda"]
    roll = Roll(who, "save", "save", D20, dc=dc, naturals=True, die=die)
    OFFER.run(Table(state.world, state.rules), who, roll)
    return roll, {offer.name: offer for offer in roll.offers}


@pytest.mark.parametrize(("dc", "chance", "taken"), [(13, Fraction(16, 20), True), (17, Fraction(8, 20), False)])
def test_careful_takes_a_boosted_reroll_by_its_exact_odds(new_game, dc, chance, taken):
    game = new_game("shadowfinder")
    game.add(ODA + "classes = { soldier = 6 }\nresolve = 6")
    roll, offers = failed_save(game, 4, dc)
    assert chance_to_turn(offers["resolve"], roll, dc) == chance
    assert bool(by_tactic("careful", roll.who, roll.offers, roll)) == taken
    assert (roll.die, roll.spent) == (4, ())


@pytest.mark.parametrize(("die", "dc", "point"), [(15, 19, "hero"), (2, 9, "luck"), (2, 19, None)])
def test_careful_takes_the_point_that_would_turn_the_roll_and_never_destiny(new_game, die, dc, point):
    game = new_game("cinematic")
    game.add(ODA + "classes = { fighter = 4 }")
    game.run("set oda points.hero=2 points.luck=2 points.action=0 points.destiny=1")
    roll, offers = failed_save(game, die, dc)
    taken = by_tactic("careful", roll.who, roll.offers, roll)
    assert "destiny" in offers and (taken and taken.name) == point


def test_a_power_of_the_gms_own_is_judged_by_its_odds_too(new_game):
    game = new_game("pf1")
    game.add(ODA + '[powers.knack]\non = "roll-seen"\ncost = { uses = 1 }\ndo = [{ adjust_roll = "1d8" }]')
    roll, offers = failed_save(game, 10, 13)
    assert chance_to_turn(offers["knack"], roll, 13) == Fraction(6, 8)
    assert (roll.bonus, roll.who["use.knack"]) == (0, 1)
