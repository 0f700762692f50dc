"""Figures from a sample, with 95% intervals."""

from collections.abc import Mapping
from math import inf, sqrt
from typing import NamedTuple

Z = 1.959964
_T = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060, 2.2622)  # from 1 degree of freedom


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def interval(self) -> list[float]:
        return [self.low, self.high]

    def within(self, least: float, most: float = inf) -> "Estimate":
        return Estimate(self.value, max(least, self.low), min(most, self.high))


def share(count: int, total: int) -> Estimate:
    """Wilson's interval, which stays honest near 0% and 100%."""
    value, pull = count / total, Z * Z / total
    middle = (value + pull / 2) / (1 + pull)
    half = Z * sqrt(value * (1 - value) / total + pull / (4 * total)) / (1 + pull)
    return Estimate(value, middle - half if count else 0.0, middle + half if count < total else 1.0)


def student(freedom: int) -> float:
    """What takes the place of Z. Past the table, it is the Cornish-Fisher series."""
    if freedom <= len(_T):
        return _T[freedom - 1]
    return Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3


def mean(counts: Mapping[int, int], unit: int = 1) -> Estimate:
    """Student's interval, of values given with how often each came up.

    A few values can agree by chance, so they are taken to vary at least as if one had been a whole `unit` off.
    """
    total = sum(counts.values())
    first, second = (sum(value**power * count for value, count in counts.items()) for power in (1, 2))
    least = unit if total > 1 else max(unit, abs(first))  # a lone value has only its size to go by
    squares, freedom = max((total * second - first * first) / total, least * least), max(1, total - 1)
    half = student(freedom) * sqrt(squares / freedom / total)
    return Estimate(*[figure / unit for figure in (first / total, first / total - half, first / total + half)])


def difference(after: Estimate, before: Estimate) -> Estimate:
    """Newcombe's method. It takes the samples to be unrelated, which errs wide where they share their dice."""
    change = after.value - before.value
    below = sqrt((after.value - after.low) ** 2 + (before.high - before.value) ** 2)
    above = sqrt((after.high - after.value) ** 2 + (before.value - before.low) ** 2)
    return Estimate(change, change - below, change + above)
