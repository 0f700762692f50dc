from typing import Annotated

from tablelaw.commands.fields import AsPlayer
from tablelaw.commands.request import Query, Result
from tablelaw.commands.results import Shown
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Word
from tablelaw.errors import Refusal
from tablelaw.views.projection import is_open


class Editable(Result):
    name: str
    sheet: str  # as TOML

    def text(self) -> str:
        return self.sheet.rstrip("\n")


class Show(Query[Shown | Editable], frozen=True):
    """Show the table: everyone's health, whose turn it is and who owes an answer. Or show one creature in full."""

    key = "show"
    group = "Record"
    example = "show ayla"

    name: Annotated[str, Word(names="creature", positional=True)] = ""
    viewer: AsPlayer = None
    sheet: Annotated[bool, Word("Give its sheet as TOML, to edit and load with `add FILE --update NAME`.")] = False

    def run(self, session: Session) -> Shown | Editable:
        state = session.campaign.state()
        who = state.world.find(self.name, hidden_too=self.viewer is None) if self.name else None
        if not self.sheet:
            return Shown(state, who, self.viewer)
        from tablelaw.sheets.writing import write_sheet

        if who is None or not is_open(who, self.viewer):
            raise Refusal(f"{who.name}'s sheet is the GM's." if who else "Name the creature whose sheet you want.")
        return Editable(who.name, write_sheet(who.sheet))
