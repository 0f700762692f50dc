"""Whole `attack` and `move` processes among 50 creatures: on a map of 100 by 100, and with no map."""

import compileall
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import tablelaw
from benchmarks.figure import Figure, best_times, start_over

SHEET = 'name = "{}"\nside = "{}"\nhp = 90\nac = 15\nmelee = "sword +5 (1d8+2)"\nranged = "longbow +5 (1d8)"'
# Two ranks face each other between rows of pillars, so that every move is under threat.
SQUARES = {
    f"{side}-{at}": f"{column}{20 + 2 * at}" for side, column in (("red", "T"), ("blue", "U")) for at in range(1, 26)
}
PILLARS = [f"{column}{row}" for column in "RWZ" for row in range(1, 100, 3)]
COMMANDS = {
    "an attack": ("attack red-9 blue-9", ""),
    "a shot": ("attack red-9 blue-20 --with longbow", ""),
    "a move": ("move red-9", " --to V42"),
}


def _run(fresh: Path, words: str) -> None:
    start_over(fresh, path := fresh.with_suffix(".tablelaw"))
    subprocess.run(
        [sys.executable, "-m", "tablelaw", "-c", path, *words.split()], stdout=subprocess.DEVNULL, check=True
    )


def measure() -> list[Figure]:
    compileall.compile_dir(Path(tablelaw.__file__).parent, quiet=1)  # as an installed package is
    with tempfile.TemporaryDirectory() as folder:
        plain, mapped, sheet = (Path(folder, name) for name in ("plain.db", "mapped.db", "sheet.toml"))
        for path in (plain, mapped):
            with tablelaw.Campaign.new(path) as campaign:
                for side in ("red", "blue"):
                    sheet.write_text(SHEET.format(side, side), "utf-8")
                    campaign.run("add", sheet, "-n", "25")
                if path == mapped:
                    campaign.run("map new 100x100")
                    campaign.run("map paint wall", *PILLARS)
                    for name, square in SQUARES.items():
                        campaign.run("place", name, square)
        figures = []
        for what, (words, more) in COMMANDS.items():
            on, off = best_times(partial(_run, mapped, words + more), partial(_run, plain, words), repeat=9)
            detail = f"{on * 1000:.0f} ms against {off * 1000:.0f} ms"
            figures.append(
                Figure(f"time of {what} on a map against one with none", on / off, at_most=1.5, detail=detail)
            )
        return figures
