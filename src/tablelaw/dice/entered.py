"""Working back from a total that someone entered to faces that give it."""

from collections.abc import Callable, Collection, Iterable
from operator import add, mul
from typing import NamedTuple

from tablelaw.dice.die import MAX_DRAWS, Die, picks
from tablelaw.dice.terms import Number, Pool, Product, Sum, Tagged, Term
from tablelaw.dice.weights import Budget
from tablelaw.errors import Refusal

_DEPTHS = (0, 1, 2, 4, 8, 16, 32)
_STEP_WORK = 30  # a GM is waiting, and can always enter the faces


class Reach(NamedTuple):
    """The totals that something can come to, and faces for any one of them."""

    totals: Collection[int]
    faces: Callable[[int], list[int]]


def faces_for(term: Term, text: str, total: int) -> list[int]:
    """`text` is the roll as a refusal should name it."""
    explodes = any(pool.count and pool.die.explodes for pool in term.pools())
    low, high = term.bounds(MAX_DRAWS)
    if low <= total <= high:
        search = _Search(f"No faces were found that make {total} on {text}. Enter the faces instead.")
        for depth in _DEPTHS if explodes else (0,):
            reach = search.reach(term, depth)
            if total in reach.totals:
                faces = reach.faces(total)
                if _total(term, faces) == total:
                    return faces
        # The search can miss a total that needs many explosions, or dropped dice that explode on middling faces.
        shallow_low, shallow_high = term.bounds(_DEPTHS[-1])
        if any(pool.grows for pool in term.pools()) or not shallow_low <= total <= shallow_high:
            raise Refusal(search.budget.refusal)
        raise Refusal(f"{text} cannot come to {total}.")
    span = "" if explodes else f": it runs from {low} to {high}"
    raise Refusal(f"{text} cannot come to {total}{span}.")


def _total(term: Term, faces: list[int]) -> int:
    drawn = iter(faces)
    return term.roll(lambda _: next(drawn))


def _fixed(total: int, faces: list[int]) -> Reach:
    return Reach(range(total, total + 1), lambda _: faces)


def _compact(totals: Collection[int]) -> Collection[int]:
    span = range(min(totals), max(totals) + 1)
    return span if span.stop - span.start == len(totals) else totals


def _either(reaches: Iterable[Reach]) -> Reach:
    owners = {total: reach for reach in reversed(list(reaches)) for total in reach.totals}
    return Reach(_compact(owners), lambda total: owners[total].faces(total))


class _Search:
    def __init__(self, refusal: str) -> None:
        self.budget = Budget(refusal)

    def reach(self, term: Term, depth: int) -> Reach:
        match term:
            case Number():
                return _fixed(term.value, [])
            case Tagged():
                return self.reach(term.term, depth)
            case Product():
                return self.joined(self.reach(term.left, depth), self.reach(term.right, depth), term.apply)
            case Sum():
                signed = [self.joined(_fixed(sign, []), self.reach(part, depth), mul) for sign, part in term.parts]
                while len(signed) > 1:  # in pairs, as a long chain would overflow the stack
                    pairs = zip(signed[::2], signed[1::2], strict=False)
                    signed = [self.joined(*pair) for pair in pairs] + signed[len(signed) & ~1 :]
                return signed[0]
        assert isinstance(term, Pool)
        ending = self.throw(term.die, exploding=False)
        if not term.die.explodes:
            return self.pool(ending, term.count, term.kept)
        exploding = self.throw(term.die, exploding=True)
        if term.grows:
            return self.either([self.grown(term, ending, exploding, n) for n in range(depth + 1 if term.count else 1)])
        chain = ending
        for _ in range(depth):
            chain = self.either([ending, self.joined(exploding, chain)])
        return self.pool(chain, term.count, term.kept)

    def throw(self, die: Die, exploding: bool) -> Reach:
        def of(span: range) -> Reach:
            def faces(total: int) -> list[int]:
                number = min(max(total, span[0]), span[-1])
                return [number - die.shift] * (2 if picks(die.once, number) else 1)

            return Reach(range(die.worth(span[0]), die.worth(span[-1]) + 1), faces)

        return self.either([of(run.span) for run in die.runs if run.explodes == exploding])

    def either(self, reaches: list[Reach]) -> Reach:
        if len(reaches) == 1:
            return reaches[0]
        self.budget.spend(_STEP_WORK * sum(len(reach.totals) for reach in reaches))
        return _either(reaches)

    def joined(self, left: Reach, right: Reach, apply: Callable[[int, int], int] = add) -> Reach:
        lefts, rights = left.totals, right.totals
        if apply is mul and lefts == range(1, 2) and not left.faces(1):
            return right
        if apply is add and isinstance(lefts, range) and isinstance(rights, range):
            totals = range(lefts[0] + rights[0], lefts[-1] + rights[-1] + 1)

            def shared(total: int) -> list[int]:
                share = lefts[0] + (total - totals[0]) * (len(lefts) - 1) // max(len(totals) - 1, 1)
                return left.faces(share) + right.faces(total - share)

            return Reach(totals, shared)
        self.budget.spend(_STEP_WORK * len(lefts) * len(rights))
        pairs = {apply(one, other): (one, other) for one in lefts for other in rights}
        return Reach(_compact(pairs), lambda total: left.faces(pairs[total][0]) + right.faces(pairs[total][1]))

    def pool(self, die: Reach, count: int, window: tuple[int, int]) -> Reach:
        """Dropped dice show the lowest or the highest total, so that they are sure to be the ones dropped."""
        start, stop = window
        self.budget.spend(count + len(die.totals))
        reach = _fixed(0, die.faces(min(die.totals)) * start + die.faces(max(die.totals)) * (count - stop))
        wanted = stop - start
        while wanted:
            if wanted % 2:
                reach = self.joined(die, reach)
            if wanted := wanted // 2:
                die = self.joined(die, die)
        return reach

    def grown(self, pool: Pool, ending: Reach, exploding: Reach, explosions: int) -> Reach:
        """A pool whose first die explodes so often, with the exploding faces ranked above or below all others."""
        start, stop = pool.window(pool.count + explosions)

        def group(die: Reach, count: int, below: int) -> Reach:
            return self.pool(die, count, (min(max(start - below, 0), count), min(max(stop - below, 0), count)))

        above = max(exploding.totals) >= max(ending.totals) and min(exploding.totals) >= min(ending.totals)
        return self.joined(
            group(exploding, explosions, pool.count if above else 0),
            group(ending, pool.count, 0 if above else explosions),
        )
