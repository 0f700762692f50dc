"""Creatures from pasted sheets, stat blocks and exports."""

from functools import partial
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict

from tablelaw.campaign.campaign import Campaign, Outcome
from tablelaw.campaign.play.joining import bring_in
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

    def readings(self) -> list[Reading]:
        return read_sheets(self.text.replace("\r\n", "\n"))

    def options(self) -> dict[str, Any]:
        """Those of `add`."""
        return {key: value for key, value in asdict(self).items() if key not in (*Given.__struct_fields__, "text")}


def add_pasted(campaign: Campaign, paste: Paste, readings: list[Reading]) -> Outcome:
    submit = partial(campaign.submit, dice=paste.dice, orders=paste.orders, force=paste.force)
    return bring_in(campaign, readings, submit, **paste.options())
