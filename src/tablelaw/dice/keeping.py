"""Exact odds for pools that keep only some of their dice."""

from collections import defaultdict
from math import comb, log2

from tablelaw.dice.terms import Pool
from tablelaw.dice.weights import Budget, Weights, is_even, negated, pack, product_work, repeated, span_of, unpack


def kept(die: Weights, pool: Pool, budget: Budget) -> Weights:
    start, stop = pool.kept
    if stop - start in (0, pool.count):
        return repeated(die, stop - start, budget)
    if stop == pool.count:
        return _highest(die, pool.count, stop - start, budget)
    if start == 0:
        return negated(_highest(negated(die), pool.count, stop, budget))
    return ranked(die, {}, {(pool.count, 0): 1}, pool, pool.count * log2(sum(die.values())), budget)


def _highest(die: Weights, count: int, keep: int, budget: Budget) -> Weights:
    """Split by the lowest kept face, and by how many dice beat it: those are a plain sum of like dice."""
    even = is_even(die)
    die = dict.fromkeys(die, 1) if even else die
    bits, span = count * log2(sum(die.values())), span_of(die)
    budget.hold(keep * span + 1, bits)
    width, drop, lowest = int(bits) // 8 + 1, count - keep, min(die)
    slot = width * 8
    for face in die:
        reach = (lowest + span - face) * slot
        step = 3 * product_work(reach * keep / 2, slot) if even else product_work(reach * keep / 2, reach)
        budget.spend(keep * 4 * product_work(bits, bits) + (keep - 1) * step)
        budget.spend(keep * span * slot / 1000)
    packed, result, below = pack(die, width), 0, 0
    for face, weight in sorted(die.items()):
        higher = (packed >> slot * (face - lowest)) - weight
        # `ways` counts the rolls of the other dice with none above this face and at most `drop` below it.
        ways, spill = (below + weight) ** drop, below ** (drop + 1)
        sums = 0
        for others in range(drop + 1, count + 1):
            ways = ways * (below + weight) - spill
            spill = spill * weight * others // (others - drop)
            if even:  # `higher` is a row of ones, a geometric series: one short division for a long multiplication
                sums = ((sums << slot * (lowest + span - face)) - sums) // ((1 << slot) - 1) << slot
            else:
                sums *= higher
            sums += comb(count, others) * ways
        result += sums << slot * keep * (face - lowest)
        below += weight
    return unpack(result, width, lowest * keep)


def ranked(
    first: Weights, second: Weights, mixes: dict[tuple[int, int], int], pool: Pool, bits: float, budget: Budget
) -> Weights:
    """Any slice of a pool that holds two kinds of dice. `mixes` weighs each pair of counts.

    Faces are dealt out from the lowest up. A state is the dice of each kind still to deal, and the slice of them
    that counts.
    """
    faces = sorted([(face, kind, weight) for kind, die in enumerate((first, second)) for face, weight in die.items()])
    last = {kind: face for face, kind, _ in faces}
    windows = {mix: pool.window(sum(mix)) for mix in mixes}
    most = max(stop - start for start, stop in windows.values())
    # Totals are packed from `base` up, so that no shift goes below it.
    base = most * min(faces[0][0], 0)
    size = most * max(faces[-1][0], 0) - base + 1
    budget.hold(size, bits)
    width = int(bits) // 8 + 1
    slot = width * 8
    step_work = 8 + product_work(size * slot / 2, bits / 8) + size * slot / 3000
    states = {(*mix, *windows[mix]): weight << slot * -base for mix, weight in mixes.items()}
    for face, kind, weight in faces:
        budget.spend(step_work * sum(1 if face == last[kind] else state[kind] + 1 for state in states))
        after: dict[tuple[int, int, int, int], int] = defaultdict(int)
        for state, sums in states.items():
            left, (firsts, seconds, start, stop) = state[kind], state
            for dealt in range(left if face == last[kind] else 0, left + 1):
                shift = slot * face * max(min(dealt, stop) - start, 0)
                moved = sums * (comb(left, dealt) * weight**dealt)
                rest = (firsts, seconds - dealt) if kind else (firsts - dealt, seconds)
                after[*rest, max(start - dealt, 0), max(stop - dealt, 0)] += (
                    moved << shift if shift >= 0 else moved >> -shift
                )
        states = after
    return unpack(sum(states.values()), width, base)
