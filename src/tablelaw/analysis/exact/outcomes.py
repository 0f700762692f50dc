"""Sets of the ways that a few rolls can fall, as bits of one whole number, so that narrowing a set is a single `&`."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod

from tablelaw.dice import Dice

MAX_WAYS = 4_000_000


class TooMuchWork(Exception):
    """The exact answer is past its budget."""


class Outcomes:
    """Every way that these rolls can fall has a bit. The first roll's total changes fastest."""

    def __init__(self, rolls: tuple[Dice, ...]) -> None:
        self.rolls = rolls
        self._odds = [each.distribution().weights for each in rolls]
        self.size = prod(map(len, self._odds))
        if self.size > MAX_WAYS:
            raise TooMuchWork
        self.all = (1 << self.size) - 1
        self._whole = prod(sum(weights.values()) for weights in self._odds)
        self._by_weight = _fold([list(weights.values()) for weights in self._odds], operator.mul, 1)
        self._sums: dict[tuple[int, ...], dict[int, int]] = {}
        self._reaching: dict[tuple[tuple[int, ...], int], int] = {}

    def sums(self, factors: tuple[int, ...]) -> dict[int, int]:
        """Add the totals, each so many times: for every sum, the ways that give it."""
        if factors not in self._sums:
            columns = [[factor * total for total in odds] for factor, odds in zip(factors, self._odds, strict=True)]
            self._sums[factors] = _fold(columns, operator.add, 0)
        return self._sums[factors]

    def reaching(self, factors: tuple[int, ...], least: int) -> int:
        key = factors, least
        if key not in self._reaching:
            self._reaching[key] = sum(ways for total, ways in self.sums(factors).items() if total >= least)
        return self._reaching[key]

    def chance(self, ways: int) -> Fraction:
        return Fraction(
            sum([weight * (ways & each).bit_count() for weight, each in self._by_weight.items()]), self._whole
        )

    def beside(self, ways: int, others: int) -> int:
        """These ways of ours, with each of those of some rolls that come after."""
        return sum(ways << self.size * place for place in _bits(others))


@lru_cache(maxsize=64)
def outcomes_of(rolls: tuple[Dice, ...]) -> Outcomes:
    return Outcomes(rolls)


def _fold(columns: Sequence[Sequence[int]], combine: Callable[[int, int], int], start: int) -> dict[int, int]:
    found, stride = {start: 1}, 1
    for column in columns:
        if len(found) * len(column) * max(stride * len(column), 2_000) > 2_000 * MAX_WAYS:
            raise TooMuchWork
        wider: dict[int, int] = defaultdict(int)
        for place, value in enumerate(column):
            for so_far, ways in found.items():
                wider[combine(so_far, value)] |= ways << stride * place
        found, stride = dict(wider), stride * len(column)
    return found


def _bits(number: int) -> Iterator[int]:
    return (place for place, digit in enumerate(reversed(f"{number:b}")) if digit == "1")
