"""Figures from a sample, with 95% intervals."""

from collections.abc import Mapping
from math import sqrt
from typing import NamedTuple

Z = 1.959964


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def interval(self) -> list[float]:
        return [self.low, self.high]


def share(count: int, total: int) -> Estimate:
    """Wilson's interval, which stays honest near 0% and 100%."""
    value, pull = count / total, Z * Z / total
    middle = (value + pull / 2) / (1 + pull)
    half = Z * sqrt(value * (1 - value) / total + pull / (4 * total)) / (1 + pull)
    return Estimate(value, middle - half if count else 0.0, middle + half if count < total else 1.0)


def mean(counts: Mapping[int, int], unit: int = 1) -> Estimate:
    """Of values given with how often each came up."""
    total = sum(counts.values())
    first, second = (sum(value**power * count for value, count in counts.items()) for power in (1, 2))
    half = Z * sqrt((total * second - first * first) / max(1, total - 1)) / total
    return Estimate(*[figure / unit for figure in (first / total, first / total - half, first / total + half)])


def difference(after: Estimate, before: Estimate) -> Estimate:
    """Newcombe's method. It takes the samples to be unrelated, which errs wide where they share their dice."""
    change = after.value - before.value
    below = sqrt((after.value - after.low) ** 2 + (before.high - before.value) ** 2)
    above = sqrt((after.high - after.value) ** 2 + (before.value - before.low) ** 2)
    return Estimate(change, change - below, change + above)
