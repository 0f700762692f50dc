"""One command in hand: what it came with, and what it leaves. The referee and each live table share it."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from tablelaw.campaign.play.binding import Meant, creature_named, unbound
from tablelaw.campaign.records import Action, Draw, Entry, Event, Tape
from tablelaw.campaign.storage.state import State
from tablelaw.engine.beats import Beat
from tablelaw.engine.narration import unveil
from tablelaw.engine.state.creature import Creature


def event(text: str, about: Sequence[Creature] = (), secret: bool = False, beat: Beat | None = None) -> Event:
    public = None if secret or any(who.hidden for who in about) else unveil(text, gm=False)
    seen = _as_seen(beat, public, about) if beat and public else None
    return Event(unveil(text, gm=True), public or None, tuple(who.id for who in about), beat=seen)


def _as_seen(beat: Beat, public: str, about: Sequence[Creature]) -> Beat:
    if beat.kind in ("books", "turn", "said"):
        return Beat(beat.kind)
    words = unveil(beat.words, gm=False)
    subjects = (
        who.name
        for who in about
        if beat.kind not in ("detail", "cause") and (words or public).startswith(f"{who.name} ")
    )
    return replace(beat, words=words, who=beat.who or max(subjects, key=len, default=""))


class Sitting:
    def __init__(
        self, state: State, entry: Entry, draw: Callable[[str, Creature, int], Draw], meant: Meant = unbound
    ) -> None:
        self.state, self.entry, self.draw, self._meant = state, entry, draw, meant
        self._named: dict[str, str] = {}
        entry.named = self._named
        self.notes: list[str] = []  # for whoever gave the command
        self.reported: dict[str, Any] = {}
        self.just_answered = ""
        self.quoted: tuple[Tape, str, int] | None = None  # where that answer went, and what it was said to cost
        self.just_entered: frozenset[str] = frozenset()  # the labels of the dice that came with this command

    def note_for_gm(self, text: str) -> None:
        """Of dice that a player did not enter. If a player gave this command, the GM reads it in the log."""
        if self.entry.player is not None:
            self.tell(text, secret=True)
        elif text not in self.notes:
            self.notes.append(text)

    def tell(self, text: str, *about: Creature, secret: bool = False) -> None:
        self.entry.events.append(event(text, about, secret))

    def find(self, typed: str, action: Action | None = None) -> Creature:
        """A creature named in this command, or in the one that began an action."""
        bound, player = (action.named, action.player) if action else ({}, self.entry.player)
        first = typed not in bound
        who = creature_named(self.state.world, typed, self._meant(typed) if first else bound[typed], player)
        if first:
            bound[typed] = self._named[typed] = who.id
        return who
