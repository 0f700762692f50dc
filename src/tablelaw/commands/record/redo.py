from tablelaw.commands.playing import Played
from tablelaw.commands.request import Request
from tablelaw.commands.session import Session


class Redo(Request[Played], frozen=True):
    """Put back what was last undone, with the same dice."""

    key = "redo"
    group = "Record"
    example = "redo"

    def run(self, session: Session) -> Played:
        return Played(session.campaign.redo())
