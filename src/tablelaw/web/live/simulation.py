"""Simulating the fight in a process of its own, so that the table never waits for it.

The child reads one line of JSON, writes a Run on each line, and stops early when its input closes.
"""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from tablelaw.analysis.simulation.encounter import Tactics, encounter_of
from tablelaw.campaign.storage.state import State, flatten, inflate
from tablelaw.errors import Refusal
from tablelaw.web.door.refusals import Stale

MAX_FIGHTS = 100_000
MAX_SECONDS = 120
MAX_LINES = 2000  # of the worst fight's story
REPORT_SECONDS = 0.25


class Trial(msgspec.Struct, forbid_unknown_fields=True):
    fights: int = 1000
    seed: int | None = None
    targeting: tuple[str, ...] = ()
    spending: str = Tactics().spending
    version: int | None = None

    def tactics(self) -> Tactics:
        return Tactics(self.targeting, self.spending)


class Run(NamedTuple):
    running: bool = False
    done: int = 0
    planned: int = 0
    result: dict[str, Any] | None = None
    error: str | None = None


class Simulator:
    def __init__(self) -> None:
        self.run = Run()
        self._stopping = threading.Event()

    def start(self, state: State, trial: Trial) -> None:
        if self.run.running:
            raise Stale("A simulation is running already.")
        if not 1 <= trial.fights <= MAX_FIGHTS:
            raise Refusal(f"The number of fights must be from 1 to {MAX_FIGHTS:,}.")
        encounter_of(state, trial.tactics())  # refuses what cannot be fought
        child = subprocess.Popen([sys.executable, "-P", "-m", __name__], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.run = Run(True, 0, trial.fights)
        job = msgspec.json.encode((trial, flatten(state))) + b"\n"
        self._stopping.clear()
        threading.Thread(target=self._attend, args=(child, job), daemon=True).start()

    def _attend(self, child: "subprocess.Popen[bytes]", job: bytes) -> None:
        last = Run(error="The simulation stopped on a fault, and the GM's terminal has the details.")
        with suppress(OSError), child:
            assert child.stdin and child.stdout
            child.stdin.write(job)
            child.stdin.flush()
            for line in child.stdout:
                run = msgspec.json.decode(line, type=Run)
                if run.running:
                    self.run = run
                else:
                    last = run
                if self._stopping.is_set():
                    child.stdin.close()
        self.run = last

    def stop(self) -> None:
        """The fights so far make the result."""
        self._stopping.set()


def _work() -> None:
    from tablelaw.analysis.simulation.replay import replay
    from tablelaw.analysis.simulation.summary import simulate

    if hasattr(os, "nice"):
        os.nice(10)
    trial, values = msgspec.json.decode(sys.stdin.buffer.readline(), type=tuple[Trial, dict[str, Any]])
    listener = threading.Thread(target=os.read, args=(sys.stdin.fileno(), 1), daemon=True)
    listener.start()
    began = told = time.monotonic()

    def tell(run: Run) -> None:
        sys.stdout.buffer.write(msgspec.json.encode(run) + b"\n")
        sys.stdout.buffer.flush()

    def progress(done: int, planned: int) -> bool:
        nonlocal told
        if time.monotonic() - told >= REPORT_SECONDS:
            tell(Run(True, done, planned))
            told = time.monotonic()
        return not listener.is_alive() or time.monotonic() - began > MAX_SECONDS

    try:
        state, tactics = inflate(values), trial.tactics()
        result = simulate(state, trial.fights, trial.seed, tactics=tactics, progress=progress)
        result["worst_fight"] = replay(state, result["seed"], result["notable"]["worst"], tactics)["events"][:MAX_LINES]
        tell(Run(False, result["fights"], trial.fights, result))
    except Refusal as refusal:
        tell(Run(error=str(refusal)))


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):
        _work()
