"""The players' log: what they may know of each entry, in a numbering and a hash chain of its own."""

from msgspec import Struct

from tablelaw.campaign.records import Draw, Entry

MIX, REVEAL = "dice mix", "dice reveal"


class PublicEntry(Struct, omit_defaults=True):
    events: list[str] = []
    draws: list[Draw] = []
    voided: list[Draw] = []
    command: str = ""  # only where it bears on the dice or on another entry
    concerns: int = 0
    fields: dict[str, str] = {}  # a player's words; or a chapter's seed, and the next one's commitment


def public_part(entry: Entry, concerns: int) -> PublicEntry | None:
    """`concerns` is in the players' numbering. None means that they never learn of the entry."""
    of_dice = entry.command in (MIX, REVEAL)
    part = PublicEntry(
        [event.public for event in entry.events if event.public],
        [draw for draw in entry.draws if draw.open],
        [draw for draw in entry.voided if draw.open],
        entry.command if concerns or of_dice else "",
        concerns,
        entry.fields if of_dice else {},
    )
    return None if part == PublicEntry() else part
