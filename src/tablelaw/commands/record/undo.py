from tablelaw.commands.playing import Played
from tablelaw.commands.request import Request
from tablelaw.commands.session import Session


class Undo(Request[Played], frozen=True):
    """Take back the latest command. The log keeps both, and its dice are not rolled the same again."""

    key = "undo"
    group = "Record"
    example = "undo"

    def run(self, session: Session) -> Played:
        return Played(session.campaign.undo())
