from typing import Annotated, Any

from tablelaw.analysis.simulation.replay import replay
from tablelaw.analysis.simulation.summary import simulate
from tablelaw.commands.analyse._fighting import Fighting, Fought
from tablelaw.commands.fields import Typed
from tablelaw.commands.request import Result
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Word
from tablelaw.errors import Refusal
from tablelaw.text import counted, pick
from tablelaw.views.reports.charts import Report
from tablelaw.views.reports.fights import simulation_report


class Simulated(Fought):
    def report(self) -> Report:
        return simulation_report(self.found)


class Replayed(Result):
    fight: dict[str, Any]
    simulation: dict[str, Any] = {}  # in which it was found

    def data(self) -> dict[str, Any]:
        return self.simulation | {"replay": self.fight}

    def text(self) -> str:
        fight = self.fight
        ending = f"The {fight['winner']} win" if fight["winner"] else "Nobody wins"
        which = f"That was fight {fight['number']} of seed {fight['seed']}."
        return "\n".join([*fight["events"], f"{ending} after {counted(fight['rounds'], 'round')}. {which}"])


class Simulate(Fighting, frozen=True):
    """Fight an encounter many times, and see how it goes. Nothing is changed."""

    key = "simulate"
    example = "simulate --add ogre.txt:boss --fights 5000 --html ogre.html"

    replay: Annotated[str, Word("Tell one fight: worst, best, longest, or its number."), Typed("FIGHT")] = ""

    def analyse(self, session: Session) -> Simulated | Replayed:
        state, tactics = self.setting_out(session)
        if self.replay and (self.csv or self.html):
            raise Refusal("A replay is a story, and has no CSV or HTML.", "Run it without {--csv} and {--html}.")
        if self.replay.isdecimal():
            if self.seed is None:
                raise Refusal("A fight's number goes with the seed of its simulation.", "Give {--seed} too.")
            return Replayed(replay(state, self.seed, int(self.replay[:20]), tactics))
        which = self.replay and pick(self.replay, ("worst", "best", "longest"), "fight called")
        with session.watching() as progress:
            found = simulate(state, self.fights, self.seed, jobs=self.jobs, tactics=tactics, progress=progress)
        self.note_fresh_start(found)
        if which:
            return Replayed(replay(state, found["seed"], found["notable"][which], tactics), found)
        return Simulated(found)
