"""Creatures from pasted sheets, stat blocks and exports."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tablelaw.engine.commands import Command
from tablelaw.errors import Refusal
from tablelaw.rules.core.roster import Add, Update
from tablelaw.sheets.reading import Reading, read_sheets
from tablelaw.text import one_line
from tablelaw.web.giving import Given
from tablelaw.web.snapshot import Snapshot

Short = Annotated[str, Meta(max_length=100)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class Paste(Given):
    text: str = ""
    name: Short = ""
    player: Short = ""
    pc: bool = False  # a sheet that names no player is run by one called after it
    side: Short = ""
    rank: Short = ""
    count: Count = 1
    hidden: bool = False
    owner: Short = ""
    rounds: Count = 0
    waiting: bool = False
    update: Short = ""

    def readings(self) -> list[Reading]:
        return read_sheets(self.text.replace("\r\n", "\n"))


def adding(now: Snapshot, paste: Paste, readings: list[Reading]) -> Command:
    if len(readings) > 1 and (paste.name or paste.update):
        raise Refusal(f"That holds {len(readings)} creatures, and a new name or sheet is for one.")
    old, sheets = now.find(paste.update, None).sheet if paste.update else None, []
    for sheet in (reading.sheet for reading in readings):
        if old:  # a stat block says nothing of these
            sheet = replace(sheet, name=old.name, player=sheet.player or old.player, rank=sheet.rank or old.rank)
        name = one_line(paste.name or sheet.name)
        player = one_line(paste.player) or sheet.player or (name if paste.pc else None)
        sheets.append(replace(sheet, name=name, player=player, side=one_line(paste.side) or sheet.side))
    if paste.update:
        return Update(paste.update, sheets[0])
    return Add(tuple(sheets), paste.count, paste.hidden, paste.owner, paste.rounds, paste.rank, paste.waiting)
