"""One whole `tablelaw attack` process, beside a process that only rolls a die with the d20 package."""

import compileall
import subprocess
import sys
import tempfile
from pathlib import Path

import tablelaw
from benchmarks.figure import Figure, best_times, start_over
from tablelaw import samples

_PEAK = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], stdout=-3); print(r.getrusage(-1).ru_maxrss)"


def peak_megabytes(command: list[str]) -> float:
    """From a small parent, since a child's peak starts at its parent's size."""
    peak = int(subprocess.run([sys.executable, "-S", "-c", _PEAK, *command], capture_output=True, check=True).stdout)
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def measure() -> list[Figure]:
    compileall.compile_dir(Path(tablelaw.__file__).parent, quiet=1)  # as an installed package is
    with tempfile.TemporaryDirectory() as folder:
        fresh, path = Path(folder, "fresh.db"), Path(folder, "game.tablelaw")
        with tablelaw.Campaign.new(fresh) as campaign:
            campaign.run("add", *sorted(Path(samples.__file__).with_name("cinematic").glob("*.t*")))
        attack = [sys.executable, "-m", "tablelaw", "-c", str(path), "attack", "bog-reaver", "brenna"]

        def ours() -> None:
            start_over(fresh, path)
            subprocess.run(attack, stdout=subprocess.DEVNULL, check=True)

        theirs = [sys.executable, "-c", "import d20; d20.roll('1d20')"]
        mine, peer = best_times(ours, lambda: subprocess.run(theirs, check=True), repeat=15)
        start_over(fresh, path)
        detail = f"{mine * 1000:.0f} ms against {peer * 1000:.0f} ms"
        return [
            Figure("time of an attack process against d20's", mine / peer, at_most=1, detail=detail),
            Figure("memory of an attack process", peak_megabytes(attack), "MB", at_most=60),
        ]
