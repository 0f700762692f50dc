"""Figures from a sample, with 95% intervals."""

from collections.abc import Mapping
from math import hypot, inf, sqrt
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
        return Estimate(*[min(most, max(least, figure)) for figure in self])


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


def paired(count: int, total: float, squares: float, unseen: float) -> Estimate:
    """Student's interval for the mean of so many differences, from their sum and the sum of their squares.

    Most differences between paired fights are 0, so a sample can miss the rare ones. `unseen` is the least that their
    squares are taken to come to, and a third of it is always added, as Agresti and Min add a pair that differs.
    """
    freedom = max(1, count - 1)
    half = student(freedom) * sqrt(max(squares - total * total / count + unseen / 3, unseen) / freedom / count)
    return Estimate(total / count, total / count - half, total / count + half)


def shifted(start: Estimate, change: Estimate) -> Estimate:
    value = start.value + change.value
    below, above = (hypot(start[end] - start.value, change[end] - change.value) for end in (1, 2))
    return Estimate(value, value - below, value + above)
