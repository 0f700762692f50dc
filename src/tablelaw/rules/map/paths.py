"""The search for a path. Lengths are in halves of a square, so that a diagonal is 3 and every second one counts two."""

from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from tablelaw.engine.state.grid import Square
from tablelaw.rules.map.squares import FEET

_AROUND = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
MAX_TRIES = 20_000  # in looking for a path that provokes less; past it the shortest is taken

Price = Callable[[Square, Square], int | None]  # of one step, or None if it cannot be taken
Danger = Callable[[Square], int]  # a bit for each foe who is provoked by leaving a square


class Path(NamedTuple):
    squares: tuple[Square, ...]  # without the first
    halves: int
    provoked: int = 0

    @property
    def feet(self) -> int:
        return self.halves // 2 * FEET


def halves_within(feet: int) -> int:
    return feet // FEET * 2 + 1


def _least(start: Square, end: Square) -> int:
    across, down = abs(end[0] - start[0]), abs(end[1] - start[1])
    return 2 * max(across, down) + min(across, down)


def best_path(start: Square, stops: Sequence[Square], price: Price, danger: Danger, feet: int) -> Path | None:
    """By way of each stop: of those within so many feet, the one that provokes least, and then the shortest.

    If none is within them it is the shortest of all.
    """
    shortest = _search(start, stops, price, lambda square: 0, None)
    if shortest is None or shortest.feet > feet or not any(map(danger, (start, *shortest.squares)[:-1])):
        return shortest
    return _search(start, stops, price, danger, halves_within(feet)) or shortest


def _search(start: Square, stops: Sequence[Square], price: Price, danger: Danger, most: int | None) -> Path | None:
    """A*, in which a way to a square is dropped if another was no longer and provoked nobody else."""
    beyond = [sum(map(_least, stops[at:], stops[at + 1 :])) for at in range(len(stops))]
    order = count()
    trails: list[tuple[Square, int]] = []  # each with the place of the one before it
    settled: dict[tuple[Square, int], list[tuple[int, int]]] = {}
    heap = [(0, 0, 0, 0, start, 0, 0, 0, -1)]
    while heap and (most is None or len(trails) < MAX_TRIES):
        *_, here, leg, halves, provoked, before = heappop(heap)
        while leg < len(stops) and here == stops[leg]:
            leg += 1
        known = settled.setdefault((here, leg), [])
        if any(length <= halves and not foes & ~provoked for length, foes in known):
            continue
        known.append((halves, provoked))
        trails.append((here, before))
        if leg == len(stops):
            return Path(_unwound(trails), halves, provoked)
        provoked |= danger(here)
        goal = stops[leg]
        for across, down in _AROUND:
            there = here[0] + across, here[1] + down
            if (cost := price(here, there)) is None:
                continue
            hoped = halves + cost + _least(there, goal) + beyond[leg]
            if most is None or hoped <= most:
                aside = (goal[0] - there[0]) ** 2 + (goal[1] - there[1]) ** 2
                rank = provoked.bit_count(), hoped, aside, next(order)
                heappush(heap, (*rank, there, leg, halves + cost, provoked, len(trails) - 1))
    return None


def _unwound(trails: list[tuple[Square, int]]) -> tuple[Square, ...]:
    squares, (square, before) = [], trails[-1]
    while before >= 0:
        squares.append(square)
        square, before = trails[before]
    return tuple(reversed(squares))
