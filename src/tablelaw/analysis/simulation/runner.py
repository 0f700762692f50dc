"""Many fights, in batches, on one core or several."""

import os
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Self, TypeVar

from tablelaw.analysis.simulation.encounter import Encounter
from tablelaw.analysis.simulation.results import Outcome, Results, fight_out
from tablelaw.errors import Refusal
from tablelaw.rules import plugins

if TYPE_CHECKING:
    from tablelaw.analysis.simulation.workers import Workers

T = TypeVar("T")
R = TypeVar("R")

MAX_FIGHTS = 1_000_000
MAX_JOBS = 61  # as many as Windows allows
MAX_SEED = 2**53 - 1  # as much as JSON holds everywhere
BATCH = 25
BATCH_TURNS = 25_000  # at most, so that a great battle can be stopped soon too
OPENING = 8  # batches, within which most variants are settled
WORTH_SHARING = 4.0  # seconds of work left, which repay starting other processes

Progress = Callable[[int, int], object]  # fights done and fights planned; a true result stops the run
Watch = Callable[[list[Outcome]], object]  # gets each batch in turn; a true result says that it has seen enough


def _batches(encounter: Encounter, first: int, last: int) -> Iterator[range]:
    turns = sum(each.size * each.rounds for each in (encounter, *encounter.later))
    size = max(1, min(BATCH, BATCH_TURNS // turns))
    return (range(start, min(start + size, last + 1)) for start in range(first, last + 1, size))


def _opening(seed: int, fights: int, watch: Watch, encounter: Encounter) -> list[Results]:
    fought = []
    for numbers in islice(_batches(encounter, 1, fights), OPENING):
        fought.append(fight_out(encounter, seed, numbers))
        if watch(fought[-1].outcomes):
            break
    return fought


class Runner:
    """Use it in a `with`. Ctrl-C, or `progress` returning true, sets `stopped` and keeps the fights done so far.

    With `jobs` 0 it begins on one core, and takes all of them once the work proves long enough.
    """

    def __init__(
        self, fights: int = 1_000, seed: int | None = None, jobs: int = 1, progress: Progress | None = None
    ) -> None:
        self.fights, self.jobs, self.progress = fights, jobs, progress
        self.seed = int.from_bytes(os.urandom(2)) if seed is None else seed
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

    def run(
        self,
        encounter: Encounter,
        watch: Watch | None = None,
        opening: Iterable[Results] = (),
        so_far: Results | None = None,
    ) -> Results:
        """Fights are numbered from 1. Those in the result are always the first so many."""
        results, began = so_far or Results(), time.perf_counter()
        try:
            fought = list(opening)
            first = results.fights + sum(each.fights for each in fought) + 1
            with closing(self._each(encounter, first)) as rest:
                for batch in chain(fought, rest):
                    enough = watch and watch(batch.outcomes)
                    results = results.plus(batch)  # in one step, since Ctrl-C can come at any time
                    self.done += batch.fights
                    self.planned -= self.fights - results.fights if enough else 0
                    self.stopped = bool(self.progress and self.progress(self.done, self.planned))
                    if self.stopped or enough:
                        break
        except KeyboardInterrupt:
            self.stopped = True
        self.seconds += time.perf_counter() - began
        return results

    def openings(self, encounters: Sequence[Encounter], watch: Watch) -> Iterator[Iterable[Results]]:
        """For `run`: each one's first batches, all fought on one core, so that no other has to learn its moves.

        Each gets a copy of `watch`, which sees no more than OPENING batches.
        """
        if self.jobs < 2 or len(encounters) < self.jobs:
            return iter([()] * len(encounters))
        fought = self._shared(partial(_opening, self.seed, self.fights, watch), encounters)
        return (chain.from_iterable(islice(fought, 1)) for _ in encounters)

    def require(self, some: object) -> None:
        if not some:
            raise Refusal("It was stopped before any fight was over.")

    def _each(self, encounter: Encounter, first: int) -> Generator[Results, None, None]:
        work, batches = partial(fight_out, encounter, self.seed), _batches(encounter, first, self.fights)
        while self.jobs < 2 and (numbers := next(batches, None)):
            began = time.process_time()
            batch = work(numbers)
            pace = (time.process_time() - began) / len(numbers)
            yield batch
            learning = numbers[0] == first  # the first batch also tries out everyone's moves
            if not (self.jobs or learning) and pace * (self.planned - self.done) > WORTH_SHARING:
                self.jobs = _cores()
        if self.jobs > 1:
            yield from self._shared(work, batches)

    def _shared(self, work: Callable[[T], R], parts: Iterable[T]) -> Iterator[R]:
        from tablelaw.analysis.simulation.workers import Workers

        self._workers = self._workers or Workers(self.jobs)
        return self._workers.map(work, parts)


def _cores() -> int:
    """A daemon can start no process, and another process would lack a plug-in that is only on trial here."""
    from multiprocessing import current_process

    return 1 if current_process().daemon or plugins.ON_TRIAL else min(MAX_JOBS, os.cpu_count() or 1)
