"""Runs a piece of the rules once for each course that it can take.

Rolls that have been compared with one another share one set of outcomes, so a comparison never splits a path more
than two ways. An attack against a parry is two paths, and not four hundred.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, cast

from tablelaw.analysis.exact.lazy import Lazy, Terms
from tablelaw.analysis.exact.outcomes import Outcomes, TooMuchWork, outcomes_of
from tablelaw.dice import Dice
from tablelaw.errors import Refusal

MAX_ROLLS = 200  # along one path; a rule that rolls until something happens has no last path


class Linked(NamedTuple):
    """Some rolls, and the ways that they can still have fallen."""

    rolls: tuple[int, ...]
    outcomes: Outcomes
    ways: int


class Budget:
    """Work is counted, and not timed, so that whether an answer is exact never depends on the machine."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooMuchWork


class Path:
    """One course. It gives the answers that led to its last fork again, and works out those after it."""

    def __init__(self, forks: list["Path"], answers: list[Any], known: list[Linked]) -> None:
        self._forks, self._answers, self._known = forks, answers, known
        self._again = answers[::-1]
        self._rolled = 0

    def roll(self, dice: Dice) -> int:
        number = self._rolled
        self._rolled += 1
        if number == len(self._known):
            if number == MAX_ROLLS:
                raise TooMuchWork
            try:
                outcomes = outcomes_of((dice,))
            except Refusal:
                raise TooMuchWork from None
            self._known.append(Linked((number,), outcomes, outcomes.all))
        return cast(int, Lazy(self, ((number, 1),)))

    def reaches(self, terms: Terms, least: int) -> Any:
        if self._again:
            return self._again.pop()
        linked, factors = self._link(terms)
        return self._either(linked, linked.outcomes.reaching(factors, least))

    def equals(self, terms: Terms, total: int) -> Any:
        if self._again:
            return self._again.pop()
        linked, factors = self._link(terms)
        return self._either(linked, linked.outcomes.sums(factors).get(total, 0))

    def value(self, terms: Terms) -> Any:
        if self._again:
            return self._again.pop()
        linked, factors = self._link(terms)
        sums = linked.outcomes.sums(factors)
        return self._split(linked, [(total, left) for total, ways in sums.items() if (left := ways & linked.ways)])

    def _either(self, linked: Linked, ways: int) -> Any:
        ways &= linked.ways
        if ways and ways != linked.ways:
            return self._split(linked, [(True, ways), (False, linked.ways ^ ways)])
        self._answers.append(bool(ways))
        return bool(ways)

    def _split(self, linked: Linked, branches: list[tuple[Any, int]]) -> Any:
        (answer, ways), *others = branches
        for other, its_ways in others:
            known = _narrowed(self._known.copy(), linked, its_ways)
            self._forks.append(Path(self._forks, [*self._answers, other], known))
        _narrowed(self._known, linked, ways)
        self._answers.append(answer)
        return answer

    def _link(self, terms: Terms) -> tuple[Linked, tuple[int, ...]]:
        """The set that holds all these rolls, and how many times each of its rolls counts."""
        linked = self._known[terms[0][0]]
        for roll, _ in terms[1:]:
            if roll not in linked.rolls:
                other = self._known[roll]
                outcomes = outcomes_of(linked.outcomes.rolls + other.outcomes.rolls)
                linked = Linked(linked.rolls + other.rolls, outcomes, linked.outcomes.beside(linked.ways, other.ways))
                _narrowed(self._known, linked, linked.ways)
        factors = dict(terms)
        return linked, tuple([factors.get(roll, 0) for roll in linked.rolls])

    def endings(self, values: Sequence[int | Lazy]) -> Iterator[tuple[list[int], Fraction]]:
        """At the path's end: all that these values can be together, each with its chance. No rule is run again."""
        lazy = [each for each in values if isinstance(each, Lazy) and each.terms]
        everything = tuple([term for each in lazy for term in each.terms])
        linked = self._link(everything)[0] if lazy else None
        rest = Fraction(1)
        for number, each in enumerate(self._known):
            if each.rolls[0] == number and each.ways != each.outcomes.all and not (linked and number in linked.rolls):
                rest *= each.outcomes.chance(each.ways)
        if linked is None:
            yield [int(each) for each in values], rest
            return
        endings: list[tuple[list[int], int]] = [([], linked.ways)]
        for value in values:
            if isinstance(value, Lazy) and value.terms:
                sums = linked.outcomes.sums(self._link(((linked.rolls[0], 0), *value.terms))[1]).items()
                endings = [
                    ([*so_far, total + value.flat], left)
                    for so_far, ways in endings
                    for total, giving in sums
                    if (left := ways & giving)
                ]
            else:
                endings = [([*so_far, int(value)], ways) for so_far, ways in endings]
        for numbers, ways in endings:
            yield numbers, rest * linked.outcomes.chance(ways)


def _narrowed(known: list[Linked], linked: Linked, ways: int) -> list[Linked]:
    linked = Linked(linked.rolls, linked.outcomes, ways)
    for roll in linked.rolls:
        known[roll] = linked
    return known


def every_path(budget: Budget) -> Iterator[Path]:
    """Do the same thing with each, from the same start: the forks met on one are the paths that follow."""
    forks: list[Path] = []
    forks.append(Path(forks, [], []))
    while forks:
        budget.spend()
        yield forks.pop()
