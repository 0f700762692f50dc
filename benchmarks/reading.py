"""Reading many stat blocks against one `tablelaw read`, and how time grows on hostile text."""

import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from benchmarks.figure import Figure, best_times
from tablelaw.errors import Refusal
from tablelaw.sheets.reading import read_sheets
from tablelaw.text import read_file

BLOCKS = 1000
SAMPLES = Path(__file__).parents[1] / "tests" / "sheets" / "blocks"
HOSTILE = ("(", "[[", "<b ", "+1/", "Str 1 ", "AC 1 hp 1 ", "N Tiny ooze ", "Tactics Str 1\n", "\nMelee a +1 (1d6")


def measure() -> list[Figure]:
    samples = [read_file(SAMPLES / f"{name}.txt") for name in ("warden", "moth", "drifter")]
    return [_many_blocks(samples), _growth(samples[1])]


def _many_blocks(samples: list[str]) -> Figure:
    with tempfile.TemporaryDirectory() as folder:
        names = [f"{index}.txt" for index in range(BLOCKS)]
        for index, name in enumerate(names):
            # Damage differs from block to block, so that caches help no more than in a real bestiary.
            text = samples[index % len(samples)].replace("d6+", f"d6+{index % 97}+").replace("d8+", f"d8+{index % 89}+")
            Path(folder, name).write_text(text, "utf-8")

        def read(files: list[str]) -> None:
            command = [sys.executable, "-m", "tablelaw", "read", *files, "--json"]
            subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        one, many = best_times(partial(read, names[:1]), partial(read, names))
    detail = f"{many:.2f} s against {one:.2f} s"
    return Figure(f"`tablelaw read` of {BLOCKS:,} blocks, against one block", many / one, at_most=10, detail=detail)


def _growth(block: str) -> Figure:
    """Both jobs read as much text, so that a busy machine slows them alike."""

    def read(unit: str, pastes: int) -> None:
        for _ in range(pastes):
            with suppress(Refusal):
                read_sheets(block + unit * (200_000 // pastes // len(unit)))

    times = [best_times(partial(read, unit, 8), partial(read, unit, 1), repeat=3) for unit in HOSTILE]
    worst = max(whole / parted for parted, whole in times)
    name = "Hostile text in one paste, against eight small ones, at worst"
    return Figure(name, worst, at_most=2, detail="quadratic time would be 8x")
