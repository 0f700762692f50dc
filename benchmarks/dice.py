"""Rolling against the `d20` package, and exact odds against icepool."""

import subprocess
import sys
from collections.abc import Callable

import d20

from benchmarks.figure import Figure, best_times
from tablelaw.dice import roll

ROLLS = 5_000
TRIALS = 5
ICEPOOL = {
    "20d6": "20 @ icepool.d(6)",
    "100d20": "100 @ icepool.d(20)",
    "50d10kh25": "icepool.d(10).highest(50, 25)",
    "100d20kh10": "icepool.d(20).highest(100, 10)",
}
# Each side first works out two other small rolls, so that loading its code is not timed. No cache holds the answer.
OURS = "from tablelaw.dice import odds; odds('2d3'); odds('3d4kh2')"
THEIRS = "import icepool; 2 @ icepool.d(3); icepool.d(4).highest(3, 2)"


def cold(setup: str, job: str) -> float:
    """Seconds for the job in a new process."""
    script = f"{setup}\nfrom time import perf_counter as now\nstart = now()\n{job}\nprint(now() - start)"
    return float(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout)


def rolling(roller: Callable, text: str) -> Callable[[], int]:
    return lambda: sum(roller(text).total for _ in range(ROLLS))


def measure() -> list[Figure]:
    figures = []
    for text in ("1d20+5", "4d6kh3"):
        ours, theirs = best_times(rolling(roll, text), rolling(d20.roll, text))
        detail = f"{ROLLS / ours:,.0f} rolls/s against {ROLLS / theirs:,.0f}"
        figures.append(Figure(f"roll {text}, against d20", theirs / ours, at_least=2, detail=detail))
    for text, job in ICEPOOL.items():
        trials = [(cold(OURS, f"odds({text!r})"), cold(THEIRS, job))]
        if trials[0][1] < 0.5:  # a short run is noisy, and cheap to repeat
            trials += [(cold(OURS, f"odds({text!r})"), cold(THEIRS, job)) for _ in range(TRIALS - 1)]
        ours, theirs = map(min, zip(*trials, strict=True))
        detail = f"{ours * 1000:,.2f} ms against {theirs * 1000:,.1f}"
        figures.append(Figure(f"cold odds of {text}, against icepool", theirs / ours, at_least=10, detail=detail))
    seconds = cold(OURS, "assert odds('1000d6').mean == 3500")
    return [*figures, Figure("cold odds of 1000d6, with the mean", seconds * 1000, unit="ms")]
