from datetime import datetime
from typing import Annotated, Any

from tablelaw.commands.fields import MAX_NUMBER, AsPlayer, Typed, Within
from tablelaw.commands.request import Query, Result
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Word
from tablelaw.views.log import log_view


class Entries(Result):
    entries: list[dict[str, Any]]

    def text(self) -> str:
        return "\n".join(map(_written, self.entries)) or "Nothing has happened yet."


class Log(Query[Entries], frozen=True):
    """List the latest entries of the log, which also keeps what was undone. Players have their own numbering."""

    key = "log"
    group = "Record"
    example = "log --last 5"

    last: Annotated[int, Word("How many entries; 20 unless given."), Typed(alias="-n"), Within(1)] = 20
    all: Annotated[bool, Word("Every entry.")] = False
    viewer: AsPlayer = None

    def run(self, session: Session) -> Entries:
        return Entries(log_view(session.campaign, self.viewer, MAX_NUMBER if self.all else self.last))


def _written(entry: dict[str, Any]) -> str:
    head = [f"#{entry['entry']}"]
    if "time" in entry:
        head += [f"{datetime.fromtimestamp(entry['time']):%Y-%m-%d %H:%M}", entry["command"]]
        head += [f"by {entry['player']}"] if entry["player"] else []
    marks = {word: word for word in ("undone", "struck", "corrected", "forced")}
    marks |= {"entered": "entered dice", "voided": "voided dice"}
    head += [f"({words})" for key, words in marks.items() if entry.get(key)]
    return "\n    ".join([" ".join(head), *entry["events"]])
