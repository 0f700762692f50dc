"""Two sets of fights with the same dice, set against each other fight by fight."""

from array import array
from collections.abc import Iterable, Mapping
from copy import copy
from math import sqrt
from typing import Self

from tablelaw.analysis import estimates
from tablelaw.analysis.estimates import Estimate
from tablelaw.analysis.simulation.results import UNITS, Outcome

LEAST = 50  # fights before anything counts as settled
UNSEEN = 3  # a change that no fight has shown yet may still come as often as this, by the rule of three
_SHARES = ("win", "defeat", "drop", "death")


class Record:
    """How each fight came out, in a few bytes."""

    def __init__(self) -> None:
        self._figures = array("H")

    def __len__(self) -> int:
        return len(self._figures) // len(UNITS)

    def __getitem__(self, place: int) -> Outcome:
        return Outcome(*self._figures[place * len(UNITS) : (place + 1) * len(UNITS)])

    def add(self, outcomes: list[Outcome]) -> None:
        self._figures.extend([figure for outcome in outcomes for figure in outcome])

    def first(self, count: int) -> Self:
        part = copy(self)
        part._figures = self._figures[: count * len(UNITS)]
        return part


class Pairing:
    """A variant's fights against those of a baseline that had `fought` in all, with these `measures`."""

    def __init__(self, baseline: Record, fought: int, measures: Mapping[str, Estimate], by: str) -> None:
        self._baseline, self._fought, self._by = baseline, fought, by
        # Half the interval that the difference would have if the two had dice of their own.
        self._unpaired = {name: sqrt(2) * (each.high - each.low) / 2 for name, each in measures.items()}
        self._sums, self._squares = dict.fromkeys(UNITS, 0), dict.fromkeys(UNITS, 0)
        self.fights = 0

    def add(self, outcomes: Iterable[Outcome]) -> bool:
        """Take the next fights, and say whether the variant is now settled.

        That goes by the interval's width, and never by where it lies, so looking often finds no false differences.
        """
        for outcome in outcomes:
            for name, after, before in zip(UNITS, outcome, self._baseline[self.fights], strict=True):
                self._sums[name] += after - before
                self._squares[name] += (after - before) ** 2
            self.fights += 1
        change = self.change(self._by)
        return self.fights >= LEAST and change.high - change.value <= self._unpaired[self._by]

    @property
    def idle(self) -> bool:
        """Whether every fight came out as it did."""
        return not any(self._squares.values())

    def change(self, name: str) -> Estimate:
        unit = UNITS[name]
        unrelated = self._fought * (self._unpaired[name] / estimates.Z) ** 2  # the variance of such a pair
        unseen = UNSEEN * unrelated + (name in _SHARES)
        found = estimates.paired(self.fights, self._sums[name] / unit, self._squares[name] / unit**2, unseen)
        return found if name == "rounds" else found.within(-1.0, 1.0)
