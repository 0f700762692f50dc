from datetime import datetime
from typing import Annotated, Any

from tablelaw.campaign.storage import backups
from tablelaw.commands.request import Request, Result
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Word


class Backups(Result):
    found: list[backups.Backup]

    def data(self) -> dict[str, Any]:
        return {"backups": [each._asdict() | {"path": str(each.path)} for each in self.found]}

    def text(self) -> str:
        lines = [
            f"{each.path}  entry {each.entries}  {datetime.fromtimestamp(each.time):%Y-%m-%d %H:%M}"
            for each in self.found
        ]
        return "\n".join(lines) or "There are no backups yet."


class Backup(Request[Backups], frozen=True):
    """Bring the automatic backup up to date, and list the backups. To keep a copy elsewhere, use `export`."""

    key = "backup"
    group = "Record"
    example = "backup"
    local = True

    only_list: Annotated[bool, Word("Only list them. This works when the campaign is damaged.", flag="list")] = False

    def run(self, session: Session) -> Backups:
        if not self.only_list:
            session.campaign.store.back_up()
        return Backups(backups.backups_of(session.find_campaign()))
