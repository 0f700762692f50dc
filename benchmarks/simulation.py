"""Four PCs against six foes under all of `cinematic`: speed, two cores, and memory."""

import os
import subprocess
import sys
from pathlib import Path

from msgspec.structs import replace

from benchmarks.figure import Figure, best_times
from tablelaw.analysis.simulation.encounter import gathered
from tablelaw.analysis.simulation.summary import simulate
from tablelaw.campaign.storage.state import State
from tablelaw.engine.ruleset import Config
from tablelaw.rules.core.roster import Add
from tablelaw.sheets.reading import read_sheets

SHEETS = Path(__file__).parents[1] / "examples" / "study" / "level-05"
FIGHTS = 300
SHARED = 5_000  # fights, between two cores


def encounter(pcs: int, foes: int, spells: bool = False) -> State:
    sheets = [read_sheets(file.read_text("utf-8"))[0].sheet for file in sorted(SHEETS.glob("*.toml"))]
    sheets = sheets if spells else [replace(sheet, spells=()) for sheet in sheets]
    others, party = [sheet for sheet in sheets if not sheet.player], [sheet for sheet in sheets if sheet.player]
    return gathered(Config("cinematic"), [Add(tuple(others), foes), Add(tuple(party[:pcs]))])


def four_against_six(spells: bool = False) -> State:
    return encounter(4, 6, spells)


def speed(name: str, spells: bool) -> Figure:
    state = four_against_six(spells)
    attacks = simulate(state, FIGHTS, seed=1)["attacks"]
    (seconds,) = best_times(lambda: simulate(state, FIGHTS, seed=1))
    return Figure(name, FIGHTS / seconds, unit="fights/s", detail=f"{attacks / seconds:,.0f} attacks/s")


def apart(pcs: int, foes: int, fights: int, jobs: int) -> tuple[float, float]:
    """In a new process: seconds spent fighting, starting the workers included, and the peak of memory."""
    command = [sys.executable, "-m", "benchmarks.simulation", *map(str, (pcs, foes, fights, jobs))]
    seconds, peak = subprocess.run(command, capture_output=True, check=True, cwd=SHEETS.parents[2]).stdout.split()
    return float(seconds), float(peak)


def peak_megabytes() -> float:
    """Of this process alone, where the system says. `getrusage` would count the parent's peak too."""
    status = Path("/proc/self/status")
    return int(status.read_text("ascii").partition("VmHWM:")[2].split()[0]) / 1024 if status.exists() else 0


def measure() -> list[Figure]:
    figures = [speed("four against six, weapons only", False), speed("the same with the party's spells", True)]
    if (os.cpu_count() or 1) > 1:
        one_core, two_cores = (apart(4, 6, SHARED, jobs)[0] for jobs in (1, 2))
        detail = f"{two_cores:.1f} s against {one_core:.1f}"
        figures.append(Figure(f"{SHARED:,} fights on two cores", one_core / two_cores, at_least=1.7, detail=detail))
    few, many = (apart(1, 1, fights, 1)[1] for fights in (10_000, 100_000))
    if few:
        detail = f"{many:.1f} MB against {few:.1f}"
        figures.append(Figure("memory at 100,000 duels, against 10,000", many / few, at_most=1.1, detail=detail))
    return figures


if __name__ == "__main__":
    pcs, foes, fights, jobs = map(int, sys.argv[1:])
    print(simulate(encounter(pcs, foes), fights, seed=1, jobs=jobs)["seconds"], peak_megabytes())
