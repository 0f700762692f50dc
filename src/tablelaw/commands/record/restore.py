import os
from pathlib import Path
from typing import Annotated, Any

from tablelaw.campaign.copies.restore import Restored, restore
from tablelaw.commands.request import Request, Result
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Word
from tablelaw.errors import Refusal
from tablelaw.text import listed


class Made(Result):
    file: Path
    restored: Restored

    def data(self) -> dict[str, Any]:
        entries, aside, _, uninvited = self.restored
        return {"file": str(self.file), "entries": entries, "aside": aside and str(aside), "uninvited": uninvited}

    def text(self) -> str:
        entries, aside, news, uninvited = self.restored
        text = f"Restored {self.file}, up to entry {entries}."
        if aside:
            text += f" The file of that name is now {aside}."
        if news:
            text += "\nThe dice begin a new chapter, with a fresh seed. The next post tells the players."
        if uninvited:
            text += f"\nOld links do not work. Use `tablelaw invite` for {listed(uninvited)}."
        return text


class Restore(Request[Made], frozen=True):
    """Make a campaign file from an export or a backup, checking all of it on the way."""

    key = "restore"
    group = "Record"
    example = "restore game.jsonl game.tablelaw"
    local = True

    source: Path
    file: Annotated[Path | None, Word(positional=True)] = None
    set_aside: Annotated[bool, Word("If FILE exists, rename it first. Nothing is ever overwritten.")] = False
    exact: Annotated[bool, Word("Keep its seed and links, even if since revealed or revoked.")] = False

    def run(self, session: Session) -> Made:
        file = self.file or Path(session.named_campaign() or _name_for(self.source))
        file = file if file.suffix or os.path.isdir(file) else file.with_suffix(".tablelaw")
        return Made(file, restore(self.source, file, self.set_aside, self.exact))


def _name_for(source: Path) -> Path:
    if source.parent.suffix == ".backups":
        return source.parent.with_suffix("")
    if source.stem in ("", "-"):
        raise Refusal("Name the campaign file to make, as in `tablelaw restore - game.tablelaw`.")
    return Path(f"{source.stem}.tablelaw")
