"""A measured figure beside its goal, and the stopwatch that all benchmarks share."""

import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str = "x"
    at_least: float | None = None
    at_most: float | None = None
    detail: str = ""

    @property
    def met(self) -> bool:
        return (self.at_least is None or self.value >= self.at_least) and (
            self.at_most is None or self.value <= self.at_most
        )


def start_over(fresh: Path, campaign: Path) -> None:
    """Without the last run's backups, which would be set aside and pile up."""
    shutil.rmtree(f"{campaign}.backups", ignore_errors=True)
    shutil.copyfile(fresh, campaign)


def best_times(*jobs: Callable[[], object], repeat: int = 5) -> list[float]:
    """Each job's best time in seconds. They take turns, so that a busy spell slows all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(repeat):
        for index, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[index] = min(best[index], time.perf_counter() - start)
    return best
