"""Many fights, in batches, on one core or several."""

import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Self

from tablelaw.analysis.simulation.arena import arena_of
from tablelaw.analysis.simulation.encounter import Encounter
from tablelaw.analysis.simulation.results import Results, fight_out
from tablelaw.errors import Refusal

if TYPE_CHECKING:
    from tablelaw.analysis.simulation.workers import Workers

MAX_FIGHTS = 1_000_000
MAX_JOBS = 61  # as many as Windows allows
MAX_SEED = 2**53 - 1  # as much as JSON holds everywhere
BATCH = 50
BATCH_TURNS = 25_000  # at most, so that a great battle can be stopped soon too

Progress = Callable[[int, int], object]  # fights done and fights planned; a true result stops the run


def _batch(encounter: Encounter, seed: int, numbers: range) -> Results:
    return fight_out(arena_of(encounter), seed, numbers)


class Runner:
    """Use it in a `with`. Ctrl-C, or `progress` returning true, sets `stopped` and keeps the fights done so far."""

    def __init__(
        self, fights: int = 1_000, seed: int | None = None, jobs: int = 1, progress: Progress | None = None
    ) -> None:
        self.fights, self.progress = fights, progress
        self.seed = int.from_bytes(os.urandom(2)) if seed is None else seed
        self.jobs = jobs or min(MAX_JOBS, os.cpu_count() or 1)
        for what, number, least, most in (
            ("number of fights", fights, 1, MAX_FIGHTS),
            ("number of jobs", jobs, 0, MAX_JOBS),
            ("seed", self.seed, 0, MAX_SEED),
        ):
            if not least <= number <= most:
                raise Refusal(f"The {what} must be from {least} to {most:,}.")
        self.planned, self.done = fights, 0
        self.stopped = False
        self.seconds = 0.0
        self._workers: Workers | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._workers:
            self._workers.close()

    def run(self, encounter: Encounter) -> Results:
        """Fights are numbered from 1. Those in the result are always the first so many."""
        results, began = Results(), time.perf_counter()
        size, end = max(1, min(BATCH, BATCH_TURNS // (encounter.size * encounter.rounds))), self.fights + 1
        batches = (range(first, min(first + size, end)) for first in range(1, end, size))
        try:
            for batch in self._each(encounter, batches):
                results = results.plus(batch)  # in one step, since Ctrl-C can come at any time
                self.done += batch.fights
                if self.progress and self.progress(self.done, self.planned):
                    self.stopped = True
                    break
        except KeyboardInterrupt:
            self.stopped = True
        self.seconds += time.perf_counter() - began
        return results

    def require(self, some: object) -> None:
        if not some:
            raise Refusal("It was stopped before any fight was over.")

    def _each(self, encounter: Encounter, batches: Iterator[range]) -> Iterator[Results]:
        work = partial(_batch, encounter, self.seed)
        if self.jobs == 1:
            return map(work, batches)
        from tablelaw.analysis.simulation.workers import Workers

        self._workers = self._workers or Workers(self.jobs)
        return self._workers.map(work, batches)
