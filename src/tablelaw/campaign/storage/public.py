"""The players' log: what they may know of each entry, in a numbering and a hash chain of its own.

The chain holds a seal in place of an entry's text, so that what was undone can be withheld without breaking it.
"""

from collections.abc import Container

import msgspec
from msgspec import Struct

from tablelaw.campaign.records import Draw, Entry
from tablelaw.campaign.storage.layout import chain

MIX, REVEAL = "dice mix", "dice reveal"
UNDONE = "The last action is undone."


class PublicEntry(Struct, omit_defaults=True):
    events: list[str] = []  # in an entry of format 1, which has no seal
    draws: list[Draw] = []
    voided: list[Draw] = []
    command: str = ""  # only where it bears on the dice or on another entry
    concerns: int = 0
    fields: dict[str, str] = {}  # a player's words; or a chapter's seed, and the next one's commitment
    seal: str = ""
    withholds: bool = False  # an amendment, after which entries from the one that it concerns may lack their text


def public_text(entry: Entry) -> list[str]:
    """An undo does not repeat what it took back."""
    lines = [event.public for event in entry.events if event.public]
    return [UNDONE] if lines and entry.command == "undo" else lines


def is_withheld(number: int, entry: Entry | PublicEntry, undone: Container[int]) -> bool:
    """Whether an entry's text tells of something that is undone. All three are in one numbering."""
    return (entry.concerns if entry.command == "redo" else number) in undone


def seal_of(salt: str, lines: list[str]) -> str:
    return chain(salt, msgspec.json.encode(lines).decode())


def public_part(entry: Entry, concerns: int) -> PublicEntry | None:
    """`concerns` is in the players' numbering. None means that they never learn of the entry."""
    of_dice = entry.command in (MIX, REVEAL)
    part = PublicEntry(
        [] if entry.salt else [event.public for event in entry.events if event.public],
        [draw for draw in entry.draws if draw.open],
        [draw for draw in entry.voided if draw.open],
        entry.command if concerns or of_dice else "",
        concerns,
        entry.fields if of_dice else {},
        seal_of(entry.salt, public_text(entry)) if entry.salt else "",
        bool(concerns and entry.command == "amend" and entry.fields.get("withheld")),
    )
    return None if part == PublicEntry() else part
