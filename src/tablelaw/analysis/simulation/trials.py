"""The fights that `tune` tries, each fought only for as long as it could be the answer."""

from collections.abc import Iterator
from math import sqrt
from typing import Any

from tablelaw.analysis.estimates import Estimate
from tablelaw.analysis.simulation.encounter import Encounter
from tablelaw.analysis.simulation.pairing import LEAST, Pairing, Record
from tablelaw.analysis.simulation.results import Outcome, Results
from tablelaw.analysis.simulation.runner import Runner
from tablelaw.analysis.simulation.summary import measures

SURE = 3.5  # standard errors, which is ample for looking after every batch


class Trial:
    """So many foes of one rank, held against a `risk` that is `of` some outcome."""

    def __init__(self, encounter: Encounter, count: int, rank: str | None, of: str, risk: float) -> None:
        self.encounter, self.count, self.rank, self.of, self.risk = encounter, count, rank, of, risk
        self.results, self._record, self._befallen = Results(), Record(), 0

    @property
    def found(self) -> dict[str, Estimate]:
        return measures(self.results, self.encounter.party)

    def fight(self, runner: Runner, margin: float = 0) -> None:
        """On from where it stands, until its risk is plainly more than `margin` from the one that is wanted."""

        def settled(outcomes: list[Outcome]) -> bool:
            self._record.add(outcomes)
            self._befallen += sum(getattr(each, self.of) for each in outcomes)
            return self.beyond(margin)

        runner.planned = runner.done + runner.fights - self.results.fights
        self.results = runner.run(self.encounter, settled, so_far=self.results)

    def beyond(self, margin: float) -> bool:
        fights = len(self._record)
        seen = self._befallen / fights
        edge = self.risk + margin if seen > self.risk else self.risk - margin
        plain = 0 < edge < 1 and abs(seen - self.risk) - margin > SURE * sqrt(edge * (1 - edge) / fights)
        return fights >= LEAST and plain

    def change_from(self, other: "Trial") -> Estimate:
        """In the risk, over the fights that both have had."""
        pairing = Pairing(other._record, other.results.fights, other.found, self.of)
        pairing.add(self._record[place] for place in range(min(self.results.fights, other.results.fights)))
        return pairing.change(self.of)

    def data(self) -> dict[str, Any]:
        found = {name: each._asdict() for name, each in self.found.items()}
        return {"count": self.count, "rank": self.rank, "fights": self.results.fights, "measures": found}


class Search:
    """Doubles the count until it is too many, and then halves the gap. Set `too_many` after each."""

    def __init__(self, least: int, most: int = 0) -> None:
        self.least, self.most, self.too_many = least, most or least, False

    def __iter__(self) -> Iterator[int]:
        low, high, count = self.least - 1, self.most + 1, self.least
        while high - low > 1:
            yield count
            low, high = (low, count) if self.too_many else (count, high)
            count = (low + high) // 2 if high <= self.most else min(2 * count, self.most)
