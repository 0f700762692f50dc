"""Seconds to an answer under `cinematic`, for four PCs with spells against foes with powers, each a whole process."""

import json
import os
import subprocess
import sys
import time
from math import ceil
from pathlib import Path
from typing import Any

from benchmarks.figure import Figure
from tablelaw.analysis.estimates import Z
from tablelaw.commands.running import run_words
from tablelaw.commands.session import Session

SHEETS = Path(__file__).parents[1] / "examples" / "study" / "level-05"
FOES = 6
TO_THREE_POINTS = ceil((Z * 0.5 / 0.03) ** 2)  # fights, for a win rate of even odds
PILOT = 200  # fights that show how much the party's health varies
SHARED = 3_000  # fights, between two cores
BATTLE = [f"{file}:{FOES if file.stem == 'foe' else 1}" for file in sorted(SHEETS.glob("*.toml"))]


def timed(command: str, fights: int, jobs: int = 1) -> tuple[float, dict[str, Any]]:
    words = [command, *BATTLE, "--fights", str(fights), "--jobs", str(jobs), "--seed", "1", "--json"]
    began = time.perf_counter()
    printed = subprocess.run([sys.executable, "-m", "tablelaw", *words], stdout=subprocess.PIPE, check=True).stdout
    return time.perf_counter() - began, json.loads(printed)


def half(estimate: dict[str, float]) -> float:
    """Of its interval, in percentage points."""
    return 50 * (estimate["high"] - estimate["low"])


def win_rate() -> list[Figure]:
    seconds, found = timed("simulate", TO_THREE_POINTS)
    return [
        Figure("a win rate to within 3 points, on one core", seconds, "s", detail=f"{TO_THREE_POINTS:,} fights"),
        Figure("its interval, either way", half(found["measures"]["win"]), "points", at_most=3),
    ]


def house_rules() -> list[Figure]:
    """`compare` narrows each interval to that of two unrelated samples, so a pilot says how many fights to ask for."""
    spread = half(timed("simulate", PILOT)[1]["measures"]["health"])
    asked = ceil(1.25 * 2 * PILOT * spread**2)  # with a quarter to spare, since the pilot is small
    seconds, found = timed("compare", asked)
    variants = found["variants"]
    fought, widest = sum(each["fights"] for each in variants), max(half(each["changes"]["health"]) for each in variants)
    detail = f"{len(variants) - 1} rules, {fought:,} fights of {asked * len(variants):,}"
    return [
        Figure("each house rule's effect to within 1 point of health, on one core", seconds, "s", detail=detail),
        Figure("the widest interval, either way", widest, "points", at_most=1),
    ]


def peak_after_duels(fights: int) -> float:
    """Of a new process, in megabytes; or 0 where the system does not say."""
    command = [sys.executable, "-m", "benchmarks.simulation", str(fights)]
    return float(subprocess.run(command, stdout=subprocess.PIPE, check=True, cwd=SHEETS.parents[2]).stdout)


def peak_megabytes() -> float:
    """Of this process alone. `getrusage` would count the parent's peak too."""
    status = Path("/proc/self/status")
    return int(status.read_text("ascii").partition("VmHWM:")[2].split()[0]) / 1024 if status.exists() else 0


def measure() -> list[Figure]:
    figures = [*win_rate(), *house_rules()]
    if (os.cpu_count() or 1) > 1:
        one_core, two_cores = (timed("simulate", SHARED, jobs)[0] for jobs in (1, 0 if os.cpu_count() == 2 else 2))
        detail = f"{two_cores:.1f} s against {one_core:.1f}"
        figures.append(Figure(f"{SHARED:,} fights on two cores", one_core / two_cores, at_least=1.7, detail=detail))
    few, many = map(peak_after_duels, (2_000, 20_000))
    if few:
        detail = f"{many:.1f} MB against {few:.1f}"
        figures.append(Figure("memory at 20,000 duels, against 2,000", many / few, at_most=1.1, detail=detail))
    return figures


if __name__ == "__main__":
    duel = [str(SHEETS / name) for name in ("hask.toml", "foe.toml")]
    run_words(Session(), ["simulate", *duel, "--fights", sys.argv[1], "--jobs", "1", "--seed", "1"])
    print(peak_megabytes())
