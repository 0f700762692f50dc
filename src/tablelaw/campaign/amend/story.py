"""The story as it stands, once what was undone is left out and what was amended is put right."""

from typing import NamedTuple

from tablelaw.campaign.amend.moves import AMEND, Amended
from tablelaw.campaign.amend.script import anchors, moves_since
from tablelaw.campaign.amend.told import differences
from tablelaw.campaign.records import Entry, Event
from tablelaw.campaign.storage.state import revive
from tablelaw.campaign.storage.store import Store


def story_since(store: Store, after: int) -> list[list[Event]]:
    """A paragraph for each entry past `after`, told once as it stands. What was told before then gets a correction."""
    story = _Story(store)
    for entry in store.entries(after):
        story.take(entry)
    return [events for events in (story.correction(), *story.fresh.values()) if events]


class _Revised(NamedTuple):
    place: tuple[int, bool, int]  # in the story, where an inserted move comes before its entry
    told: list[Event]
    now: list[Event]


class _Story:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.fresh: dict[int, list[Event]] = {}  # by entry; under its negative, the undoing of one told earlier
        self.revised: dict[int, _Revised] = {}
        self.reasons: dict[int, Event] = {}  # of the amendments that changed what players were told

    def take(self, entry: Entry) -> None:
        subject = self.store.entry(entry.concerns) if entry.command in ("undo", "redo") else entry
        if subject.command == AMEND:
            self._amend(subject, back=entry.command == "undo")
        elif entry.command == "undo":
            if self.fresh.pop(subject.id, None) is None:
                self.fresh[-subject.id] = [
                    Event(f"Correction. {each.text}", each.public and f"Correction. {each.public}")
                    for each in entry.events
                ]
        elif self.fresh.pop(-subject.id, None) is None:
            self.fresh[subject.id] = subject.events

    def _amend(self, entry: Entry, back: bool) -> None:
        amended = revive(entry.fields, Amended)
        since = min([amended.since, *(move.id for move in amended.moves)])
        without, within = (moves_since(self.store, since, last) for last in (entry.previous, entry.id))
        if not back and entry.concerns in self.fresh and any(move.id == entry.id for move in within):
            self._make_room(entry.id, entry.concerns)
        old, new = ({move.id: move.events for move in side} for side in (without, within)[:: -1 if back else 1])
        self.reasons.pop(entry.id, None)
        for key, anchor in zip((move.id for move in within), anchors(within), strict=True):
            was, now = old.get(key, []), new.get(key, [])
            if key in self.fresh:
                self.fresh[key] = now
                continue
            told = self.revised[key].told if key in self.revised else was
            self.revised[key] = _Revised((anchor, key == anchor, key), told, now)
            if not back and _public(was) != _public(now):
                self.reasons[entry.id] = entry.events[0]

    def _make_room(self, inserted: int, before: int) -> None:
        keys = [key for key in self.fresh if key != inserted]
        keys.insert(keys.index(before), inserted)
        self.fresh = {key: self.fresh.get(key, []) for key in keys}

    def correction(self) -> list[Event]:
        """For players. The GM reads each amendment in the log."""
        in_order = sorted(self.revised.values(), key=lambda revised: revised.place)
        told = [event for revised in in_order for event in _as_seen(revised.told)]
        now = [event for revised in in_order for event in _as_seen(revised.now)]
        if not (lines := differences(told, now)):
            return []
        reasons = dict.fromkeys(each.public for each in self.reasons.values() if each.public != "Correction.")
        return [*(Event(text, text) for text in [*filter(None, reasons)] or ["Correction."]), *lines]


def _as_seen(events: list[Event]) -> list[Event]:
    return [Event(each.public, each.public, beat=each.beat) for each in events if each.public]


def _public(events: list[Event]) -> list[str]:
    return [each.public for each in events if each.public]


def amendments(store: Store, after: int = 0) -> list[Amended]:
    """Those past this entry that stand, oldest first."""
    wanted = """SELECT id FROM log WHERE id > ? AND substr(body, 1, 80) GLOB '*"command":"amend"*' ORDER BY id"""
    undone, numbers = store.undone(after), store.db.execute(wanted, (after,)).fetchall()
    return [revive(store.entry(number).fields, Amended) for (number,) in numbers if number not in undone]
