"""From an expression to its exact odds."""

from collections import Counter
from math import gcd, log2

from tablelaw.dice.die import Die
from tablelaw.dice.distribution import Distribution
from tablelaw.dice.goal import Goal
from tablelaw.dice.keeping import kept, ranked
from tablelaw.dice.terms import Number, Pool, Product, Sum, Tagged, Term
from tablelaw.dice.weights import Budget, Weights, combined, negated, repeated, summed
from tablelaw.errors import Refusal

MAX_EXPLOSIONS = 100


def distribution_of(term: Term, goal: Goal | None, text: str, depth: int) -> Distribution:
    """`text` is the roll as a refusal should name it."""
    if not 0 <= depth <= MAX_EXPLOSIONS:
        raise Refusal(f"The depth of explosions is from 0 to {MAX_EXPLOSIONS}, not {depth}.")
    explodes = any(pool.count and pool.die.explodes for pool in term.pools())
    advice = "fewer dice or a lower depth of explosions" if explodes else "fewer or smaller dice"
    budget = Budget(f"The exact odds of {text} are past the limit on work. Try {advice}.")
    return Distribution(_weights(term, depth, budget), depth if explodes else None, goal)


def _weights(term: Term, depth: int, budget: Budget) -> Weights:
    match term:
        case Number():
            return {term.value: 1}
        case Tagged():
            return _weights(term.term, depth, budget)
        case Product():
            return combined(_weights(term.left, depth, budget), _weights(term.right, depth, budget), term.apply, budget)
        case Sum():
            total = {0: 1}
            for sign, part in _gathered(term):
                weights = _weights(part, depth, budget)
                total = summed(total, weights if sign > 0 else negated(weights), budget)
            return total
    assert isinstance(term, Pool)
    if not term.count:
        return {0: 1}
    ending, exploding = _faces(term.die, budget)
    if term.grows:
        return _growing(ending, exploding, term, depth, budget)
    return kept(_chain(ending, exploding, depth, budget), term, budget)


def _gathered(term: Sum) -> list[tuple[int, Term]]:
    """The parts with like dice in one pool, which is far less work than adding them afterwards."""
    pools: dict[tuple[int, str], Pool] = {}
    others: list[tuple[int, Term]] = []
    for sign, part in term.parts:
        part = part.term if isinstance(part, Tagged) else part
        if isinstance(part, Pool) and not part.keeps:
            like = pools.get((sign, part.die.text))
            pools[sign, part.die.text] = Pool(part.count + like.count, part.die) if like else part
        else:
            others.append((sign, part))
    return others + [(sign, pool) for (sign, _), pool in pools.items()]


def _faces(die: Die, budget: Budget) -> tuple[Weights, Weights]:
    """What one throw is worth after rerolls: the faces that end it, and those that explode."""
    budget.hold(sum(len(run.span) for run in die.runs), 0)
    if die.plain:
        return dict.fromkeys(die.runs[0].span, 1), {}
    common = gcd(*(run.weight for run in die.runs))
    ending: Weights = Counter()
    exploding: Weights = Counter()
    for span, weight, explodes in die.runs:
        for number in span:
            (exploding if explodes else ending)[die.worth(number)] += weight // common
    return ending, exploding


def _chain(ending: Weights, exploding: Weights, depth: int, budget: Budget) -> Weights:
    """A die with its explosions added. The last throw stands as it falls."""
    if not exploding:
        return ending
    chain = Counter(ending) + Counter(exploding)
    for _ in range(depth):
        scale = chain.total()
        chain = Counter(summed(exploding, chain, budget))
        chain.update({total: weight * scale for total, weight in ending.items()})
    return chain


def _growing(ending: Weights, exploding: Weights, pool: Pool, depth: int, budget: Budget) -> Weights:
    """A pool whose explosions are dice of their own: weigh how many throws end and how many explode."""
    throw = sum(ending.values()) + sum(exploding.values())
    bits = pool.count * (depth + 1) * log2(throw)
    # One number stands for both counts, so that the pool's counts are a plain sum of like dice.
    per_explosion = pool.count + 1
    one = {1 + per_explosion * explosions: throw ** (depth - explosions) for explosions in range(depth + 1)}
    one[per_explosion * (depth + 1)] = 1
    mixes = {(both % per_explosion, both // per_explosion): n for both, n in repeated(one, pool.count, budget).items()}
    return ranked(ending, exploding, mixes, pool, bits, budget)
