"""The exact odds of every total of a roll."""

from fractions import Fraction
from functools import cached_property
from math import sqrt

from tablelaw.dice.goal import Goal


class Distribution:
    """Each possible total has a whole-number weight, and its probability is that weight over `denominator`.

    `depth` is how often each die was allowed to explode, or None if none can. Treat `weights` as read-only.
    """

    def __init__(self, weights: dict[int, int], depth: int | None = None, goal: Goal | None = None) -> None:
        self.weights = dict(sorted(weights.items()))
        self.denominator = sum(weights.values())
        self.minimum, self.maximum = min(weights), max(weights)
        self.depth, self._goal = depth, goal

    def probability(self, total: int) -> Fraction:
        return Fraction(self.weights.get(total, 0), self.denominator)

    def at_least(self, total: int) -> Fraction:
        return self._chance(Goal(">=", total))

    def at_most(self, total: int) -> Fraction:
        return self._chance(Goal("<=", total))

    @property
    def success(self) -> Fraction | None:
        """The chance to meet the roll's comparison, or None if it has none."""
        return self._chance(self._goal) if self._goal else None

    def _chance(self, goal: Goal) -> Fraction:
        return Fraction(sum(weight for total, weight in self.weights.items() if goal.met_by(total)), self.denominator)

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(total * weight for total, weight in self.weights.items()), self.denominator)

    @cached_property
    def deviation(self) -> float:
        """The standard deviation."""
        squares = Fraction(sum(total * total * weight for total, weight in self.weights.items()), self.denominator)
        return sqrt(squares - self.mean**2)

    def __repr__(self) -> str:
        return f"<Distribution {self.minimum} to {self.maximum}, mean {float(self.mean):g}>"
