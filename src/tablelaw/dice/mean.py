"""The mean of a roll, without its exact odds where they can be avoided."""

from tablelaw.dice.expression import Dice
from tablelaw.dice.terms import Number, Pool, Product, Sum, Tagged, Term
from tablelaw.errors import Refusal

SAMPLED_FACES = 200_000


def mean_of(term: Term) -> float:
    match term:
        case Number():
            return float(term.value)
        case Pool(keeps=()):
            return term.count * term.die.mean
        case Tagged():
            return mean_of(term.term)
        case Sum():
            return sum(sign * mean_of(part) for sign, part in term.parts)
        case Product(symbol="*"):
            return mean_of(term.left) * mean_of(term.right)
    dice = Dice(term)
    try:
        return float(dice.distribution().mean)
    except Refusal:
        from random import Random

        random, rolls = Random(0).random, int(SAMPLED_FACES / (dice.draws + len(dice.text))) + 1
        return sum(dice.sample(random) for _ in range(rolls)) / rolls
