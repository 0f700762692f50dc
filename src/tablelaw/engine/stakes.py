"""Whether a question on a roll is worth a person's time.

A player's is judged only by what that player can see, so that being asked, or not, gives nothing away.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from tablelaw.engine.orders import Option
from tablelaw.engine.rolls import Offer, Roll


def worth_asking(roll: Roll, options: Sequence[Option]) -> bool:
    """False if whoever would answer can tell that none of the options, nor all of them, would change the outcome."""
    offers = [each for each in options if isinstance(each, Offer) and (each.adds or each.rerolls)]
    best = _at_best(roll, offers) if len(offers) == len(options) else None  # of any other, nothing is known
    if roll.sure is not None or (best and (best.die, best.bonus) == (roll.die, roll.bonus)):
        return False
    if best is None and roll.chancy:
        return True
    for_the_gm, goal = roll.who.player is None, roll.goal
    if roll.naturals and roll.die == roll.dice.maximum:
        return roll.graded and not for_the_gm and (best is None or best.bonus != roll.bonus)
    if roll.naturals and best and best.die == 1:
        return False
    if goal is None or roll.contested or not (for_the_gm or roll.open_goal):
        return True
    return not roll.reaches(goal) and (best is None or best.reaches(goal))


def _at_best(roll: Roll, offers: Sequence[Offer]) -> Roll:
    added, finest = sum(each.adds for each in offers), roll.dice.minimum if roll.low else roll.dice.maximum
    die = finest if any(each.rerolls for each in offers) else roll.die
    return replace(roll, die=die, bonus=roll.bonus + (-added if roll.low else added))
