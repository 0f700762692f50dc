"""The mean of a roll, without its exact odds where they can be avoided."""

from collections.abc import Callable

from tablelaw.dice.terms import Number, Pool, Product, Sum, Tagged, Term


def mean_of(term: Term, by_odds: Callable[[Term], float]) -> float:
    match term:
        case Number():
            return float(term.value)
        case Pool(keeps=()):
            return term.count * term.die.mean
        case Tagged():
            return mean_of(term.term, by_odds)
        case Sum():
            return sum(sign * mean_of(part, by_odds) for sign, part in term.parts)
        case Product(symbol="*"):
            return mean_of(term.left, by_odds) * mean_of(term.right, by_odds)
    return by_odds(term)
