"""The changes that players have asked for on their own sheets, until the GM decides. Undo leaves them alone."""

from hashlib import sha256
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tablelaw.campaign.storage.store import Store
from tablelaw.sheets.checks import MAX_ENTRIES

Rows = Annotated[list[list[str]], Meta(max_length=MAX_ENTRIES)]


class Change(Struct, frozen=True, forbid_unknown_fields=True):
    """A field of the editor, as it was drawn and as it was left."""

    was: Rows
    now: Rows


class Draft(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""  # of the creature; none for a new one
    changes: dict[str, Change] = {}
    follow: bool = True  # stated totals move with what they rest on
    foe: bool = False  # a new one that the GM makes is otherwise a PC


class Proposal(Struct, frozen=True):
    player: str
    draft: Draft
    declined: str | None = None  # what the GM said; it stays until the player has seen it

    @property
    def id(self) -> str:
        """Changes with what is proposed, so that the GM never accepts what they have not seen."""
        return sha256(msgspec.json.encode((self.player, self.draft))).hexdigest()[:12]


def proposals_of(store: Store) -> list[Proposal]:
    with store.transaction():
        return store.meta("proposals", list[Proposal], [])


def put(store: Store, player: str, name: str, proposal: Proposal | None) -> None:
    """A player has one for each character, and one for a new character."""
    with store.transaction(write=True):
        others = [each for each in proposals_of(store) if (each.player, each.draft.name) != (player, name)]
        store.set_meta(proposals=[*others, proposal] if proposal else others)
