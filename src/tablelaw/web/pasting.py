"""Creatures from pasted sheets, stat blocks and exports."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from tablelaw.commands.files import Source
from tablelaw.commands.setup.add import Add
from tablelaw.sheets.reading import Reading, read_sheets
from tablelaw.web.giving import Given

Short = Annotated[str, Meta(max_length=100)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class Paste(Given):
    text: str = ""
    name: Short = ""
    player: Short = ""
    pc: bool = False
    side: Short = ""
    rank: Short = ""
    count: Count = 1
    hidden: bool = False
    owner: Short = ""
    rounds: Count = 0
    waiting: bool = False
    update: Short = ""
    overwrite: bool = False
    encounter: Short | None = None
    creature: Short = ""  # of the bestiary, in place of the text

    def readings(self) -> list[Reading]:
        return read_sheets(self.text.replace("\r\n", "\n"))

    def request(self, preview: bool = False) -> Add:
        fields = {
            key: value
            for key, value in asdict(self).items()
            if key not in ("version", "fields", "text", "pc", "creature")
        }
        fields["player"] = self.player or ("" if self.pc else None)
        return Add((Source(self.creature) if self.creature else Source(text=self.text),), preview=preview, **fields)
