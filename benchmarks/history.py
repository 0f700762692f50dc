"""`attack`, `show` and `undo` on a campaign of 100,000 entries against a new one, and how the file grows."""

import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import cycle
from pathlib import Path
from statistics import median
from unittest import mock

from benchmarks.figure import Figure
from tablelaw import samples
from tablelaw.testing import Game

ENTRIES = 100_000
REPEAT = 15
ATTACK = "attack brenna bog-reaver --dice attack=15"
ROUND = ("fight start", f"{ATTACK} --force", "proceed", "heal bog-reaver 99", "fight next", "undo", "fight end")
# The peak is read in the program itself, since one that a parent reads would begin at the parent's own size.
PROGRAM = """
import atexit, sys
from tablelaw.cli import main

def peak():
    if sys.platform == "linux":
        return next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM"))
    if sys.platform == "darwin":
        import resource
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return 0

atexit.register(lambda: print(peak()))
main()
"""


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        new, old = (Path(folder, name, "test.tablelaw") for name in ("new", "old"))
        _build(new, 10)
        sizes = _build(old, ENTRIES)
        costs = _costs(new, old)
    figures = []
    for command, (on_new, on_old) in costs.items():
        name = f"`{command}` after {ENTRIES:,} entries, against a new campaign"
        for what, unit, index in (("time", "ms", 0), ("memory", "MB", 1)):
            small, large = (median(run[index] for run in runs) for runs in (on_new, on_old))
            if small:
                detail = f"{large:.0f} {unit} against {small:.0f} {unit}"
                figures.append(Figure(f"{name}: {what}", large / small, at_most=1.3, detail=detail))
    first, last = sizes[0], sizes[-1] - sizes[-2]
    name = "The file's growth in its last tenth, against its first"
    return [*figures, Figure(name, last / first, at_most=1.1, detail=f"{sizes[-1] / ENTRIES:,.0f} bytes an entry")]


def _build(path: Path, entries: int) -> list[int]:
    """Play real commands, and give the file's size after each tenth. Its backups are made once, at the end."""
    path.parent.mkdir()
    sheets = [Path(samples.__file__).with_name("cinematic") / name for name in ("brenna.toml", "bog-reaver.txt")]
    with Game.start(path.parent, "cinematic", *sheets) as game:
        store, sizes, commands = game._campaign.store, [], cycle(ROUND)
        game.run("set bog-reaver hp_max=500")
        store.db.execute("PRAGMA journal_mode = MEMORY")
        with mock.patch("tablelaw.campaign.storage.backups.keep_up", lambda *_: None):
            for tenth in range(1, 11):
                while store.latest() < entries * tenth // 10:
                    game.run(next(commands))
                sizes.append(path.stat().st_size)
            while (command := next(commands)) != ROUND[0]:
                game.run(command)
        game.run("backup")
    return sizes


def _costs(*paths: Path) -> dict[str, list[list[tuple[float, float]]]]:
    """Milliseconds and megabytes, by command and campaign. They take turns, so that a busy spell slows both alike."""
    costs: dict[str, list[list[tuple[float, float]]]] = defaultdict(lambda: [[] for _ in paths])
    for _ in range(REPEAT):
        for command in (ATTACK, "show", "undo"):
            for runs, path in zip(costs[command.split()[0]], paths, strict=True):
                start = time.perf_counter()
                words = [sys.executable, "-c", PROGRAM, "-c", str(path), *command.split()]
                printed = subprocess.run(words, check=True, capture_output=True).stdout
                runs.append(((time.perf_counter() - start) * 1000, int(printed.split()[-1]) / 1024))
    return costs
