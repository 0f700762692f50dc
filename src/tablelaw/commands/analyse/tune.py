from typing import Annotated

from tablelaw.analysis.simulation.runner import Runner
from tablelaw.analysis.simulation.tuning import tune
from tablelaw.commands.analyse._fighting import Fighting, Fought
from tablelaw.commands.fields import Typed
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Word
from tablelaw.errors import Refusal
from tablelaw.views.reports.charts import Report
from tablelaw.views.reports.fights import tuning_report


class Tuned(Fought):
    def report(self) -> Report:
        return tuning_report(self.found)


class Tune(Fighting, frozen=True):
    """Find the number or rank of foes that gives a chosen risk. Nothing is changed."""

    key = "tune"
    example = "tune --add goblin.txt --risk 10% --of death"

    risk: Annotated[str, Word("Such as 10% or 0.1; 25% unless given."), Typed("SHARE")] = "25%"
    of: Annotated[str, Word("drop (a PC drops; the default), death or defeat."), Typed("WHAT")] = "drop"
    foe: Annotated[str, Word("The foe to vary, if there are several kinds.", names="creature")] = ""
    vary: Annotated[str, Word("count (the default), rank or both."), Typed("WHAT")] = "count"

    def analyse(self, session: Session) -> Tuned:
        share, (state, tactics) = _share(self.risk), self.setting_out(session)
        with session.watching() as progress, Runner(self.fights, self.seed, self.jobs, progress) as runner:
            found = tune(state, share, runner, tactics, self.of, self.foe, self.vary)
        self.note_fresh_start(found)
        return Tuned(found)


def _share(text: str) -> float:
    """A bare number of 1 or more can only be a percentage."""
    try:
        number = float(text.strip().removesuffix("%").replace(",", "."))
    except ValueError:
        raise Refusal(f"'{text}' is no risk. Write one as 10% or 0.1.") from None
    return number / 100 if "%" in text or number >= 1 else number
