"""Running `simulate`, `compare` or `tune` in a process of its own, so that the table never waits for it.

The child reads one line of JSON, writes a Run on each line, and stops early when its input closes.
"""

import hashlib
import os
import subprocess
import sys
import threading
import time
from contextlib import nullcontext, suppress
from typing import Any, Literal, NamedTuple

import msgspec

from tablelaw.analysis.simulation.encounter import encounter_of
from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.storage.state import State, flatten
from tablelaw.commands.analyse._fighting import Fighting, Fought
from tablelaw.commands.analyse.compare import Compare
from tablelaw.commands.analyse.simulate import Replayed, Simulate, Simulated
from tablelaw.commands.analyse.tune import Tune
from tablelaw.commands.fields import fields_of
from tablelaw.commands.reading.values import read_values
from tablelaw.commands.session import Session
from tablelaw.errors import Refusal
from tablelaw.views.reports.files import write_report
from tablelaw.views.reports.html import write_fragment
from tablelaw.web.door.refusals import Stale
from tablelaw.web.drawing.advice import for_a_page

MAX_FIGHTS = 100_000
MAX_SECONDS = 120
MAX_LINES = 2000  # of the worst fight's story
REPORT_SECONDS = 0.25
_JOBS: dict[str, type[Fighting]] = {"simulate": Simulate, "compare": Compare, "tune": Tune}


class Trial(msgspec.Struct, forbid_unknown_fields=True):
    """`fields` are those that the three commands share. Of the others, only the chosen command's count."""

    command: Literal["simulate", "compare", "tune"] = "simulate"
    fights: int = 1000
    seed: int | None = None
    targeting: tuple[str, ...] = ()
    spending: str | None = None
    fields: dict[str, Any] = {}
    compare: dict[str, Any] = {}
    tune: dict[str, Any] = {}
    version: int | None = None

    def request(self) -> Fighting:
        own = dict({"simulate": {"replay": "worst"}, "compare": self.compare, "tune": self.tune}[self.command])
        if values := own.pop("values", ""):
            if not own.get("setting"):
                raise Refusal("Choose the setting that those values are for.")
            own["setting"] = f"{own['setting']}={values}"
        shared = {name: getattr(self, name) for name in ("fights", "seed", "targeting", "spending")}
        kind = _JOBS[self.command]
        return kind(**read_values(kind.key, fields_of(kind), self.fields | shared | own))


class Run(NamedTuple):
    running: bool = False
    done: int = 0
    planned: int = 0
    result: dict[str, Any] | None = None
    error: str | None = None
    report: dict[str, str] = {}  # as a part of the page, and as each kind of file
    of_table: str = ""  # its mark when the run began


def mark_of(state: State) -> str:
    return hashlib.sha256(msgspec.json.encode(flatten(state), order="sorted")).hexdigest()


class Simulator:
    def __init__(self) -> None:
        self.run = Run()
        self._stopping = threading.Event()

    def start(self, campaign: Campaign, trial: Trial) -> None:
        if self.run.running:
            raise Stale("A simulation is running already.")
        if not 1 <= trial.fights <= MAX_FIGHTS:
            raise Refusal(f"The number of fights must be from 1 to {MAX_FIGHTS:,}.")
        encounter_of(*trial.request().setting_out(Session(campaign)))  # refuses what cannot be fought
        child = subprocess.Popen([sys.executable, "-P", "-m", __name__], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.run = Run(True, 0, trial.fights)
        job = msgspec.json.encode((trial, os.fsencode(campaign.store.path))) + b"\n"
        self._stopping.clear()
        threading.Thread(target=self._attend, args=(child, job, mark_of(campaign.state())), daemon=True).start()

    def _attend(self, child: "subprocess.Popen[bytes]", job: bytes, mark: str) -> None:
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
        self.run = last._replace(of_table=mark)

    def stop(self) -> None:
        """The fights so far make the result."""
        self._stopping.set()


def _finished(session: Session, trial: Trial, done: list[int]) -> Run:
    found = trial.request().analyse(session)
    if isinstance(found, Replayed):
        found = Simulated(found.simulation | {"worst_fight": found.fight["events"][:MAX_LINES]})
    assert isinstance(found, Fought)
    report, result = found.report(), found.figures()
    drawn = {each: write_report(report, each) for each in ("html", "csv")}
    drawn["page"] = write_fragment(report._replace(tips=()))
    return Run(False, result["fights"] if trial.command == "simulate" else done[0], done[1], result, None, drawn)


def _work() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    trial, path = msgspec.json.decode(sys.stdin.buffer.readline(), type=tuple[Trial, bytes])
    listener = threading.Thread(target=os.read, args=(sys.stdin.fileno(), 1), daemon=True)
    listener.start()
    began = told = time.monotonic()
    so_far = [0, trial.fights]

    def tell(run: Run) -> None:
        sys.stdout.buffer.write(msgspec.json.encode(run) + b"\n")
        sys.stdout.buffer.flush()

    def progress(done: int, planned: int) -> bool:
        nonlocal told
        so_far[:] = done, planned
        if time.monotonic() - told >= REPORT_SECONDS:
            tell(Run(True, done, planned))
            told = time.monotonic()
        return not listener.is_alive() or time.monotonic() - began > MAX_SECONDS

    try:
        with Campaign.open(os.fsdecode(path)) as campaign:
            tell(_finished(Session(campaign, lambda: nullcontext(progress)), trial, so_far))
    except Refusal as refusal:
        tell(Run(error=for_a_page(refusal, {}, {}, None)["error"]))


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):
        _work()
