"""The log, as the GM or the players may read it. The players have their own numbering."""

from typing import Any

from msgspec.structs import replace

from tablelaw.campaign.amend.moves import AMEND, Move
from tablelaw.campaign.amend.story import amendments
from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.records import ENTERED, Entry, Event
from tablelaw.campaign.storage.public import is_withheld, public_text
from tablelaw.views.projection import Viewer, story


def log_view(
    campaign: Campaign, viewer: Viewer, last: int = 20, after: int = 0, before: int = 2**62
) -> list[dict[str, Any]]:
    """The latest entries between the numbers `after` and `before`, oldest first."""
    store = campaign.store
    source = "SELECT id, id FROM log" if viewer is None else "SELECT id, entry FROM public_log"
    with store.transaction():
        wanted = f"{source} WHERE id > ? AND id < ? ORDER BY id DESC LIMIT ?"
        rows = store.db.execute(wanted, (after, before, last)).fetchall()
        entries = {number: store.entry(key) for number, key in reversed(rows)}
        told_of = [entry.concerns if entry.command == "redo" else entry.id for entry in entries.values()]
        undone = store.undone(min(told_of) - 1) if told_of else set()
        standing = amendments(store, min(told_of) - 1) if told_of else []
    moves = {move.id: move for amended in standing for move in amended.moves}
    withheld = {key for amended in standing for key in amended.withheld if viewer is not None}
    return [
        _entry_view(number, entry, viewer, undone)
        | _marks(entry, moves.get(entry.id), viewer)
        | (_in_its_place(entry, moves) if is_withheld(entry.id, entry, withheld) else {})
        for number, entry in entries.items()
    ]


def as_told(campaign: Campaign, view: dict[str, Any]) -> list[Event]:
    """The lines of an entry in the players' log, with their beats where they are still the entry's own."""
    store = campaign.store
    with store.transaction():
        (key,) = store.db.execute("SELECT entry FROM public_log WHERE id = ?", (view["entry"],)).fetchone()
        own = [event for event in store.entry(key).events if event.public]
    return own if [each.public for each in own] == view["events"] else [Event(text, text) for text in view["events"]]


def _in_its_place(entry: Entry, moves: dict[int, Move]) -> dict[str, list[str]]:
    """For an entry that showed players a creature which they should not have seen."""
    move = moves.get(entry.id)
    return {"events": [event.public for event in move.events if event.public] if move else []}


def _marks(entry: Entry, move: Move | None, viewer: Viewer) -> dict[str, bool]:
    """What amendments have made of an entry. For players that rests on their own lines alone."""
    if move is None or entry.command == AMEND:
        return {"struck": viewer is None and move is not None and move.struck, "corrected": False}
    was, now = story(entry, viewer), story(replace(entry, events=move.events), viewer)
    changed = was != now or (viewer is None and (entry.fields, entry.forced) != (move.fields, move.forced))
    struck = bool(was and not now) or (viewer is None and move.struck)
    return {"struck": struck, "corrected": changed and not struck}


def _for_players(entry: Entry, undone: set[int]) -> list[str]:
    """Of what was undone they keep only their own dice."""
    if not is_withheld(entry.id, entry, undone):
        return public_text(entry)
    dice = [f"{draw.who} {draw.label} d{draw.sides} = {draw.face}" for draw in entry.draws if draw.open]
    return [f"Dice: {'; '.join(dice)}."] if dice else []


def _entry_view(number: int, entry: Entry, viewer: Viewer, undone: set[int]) -> dict[str, Any]:
    draws = [draw for draw in entry.draws if viewer is None or draw.open]
    view = {
        "entry": number,
        "events": story(entry, None) if viewer is None else _for_players(entry, undone),
        "undone": entry.id in undone,
        "entered": any(draw.stream == ENTERED for draw in draws),
        "voided": any(viewer is None or draw.open for draw in entry.voided),
    }
    if viewer is None:
        view |= {"time": entry.time, "command": entry.command, "player": entry.player, "forced": entry.forced}
        view["dice"] = [{"label": d.label, "who": d.who, "sides": d.sides, "face": d.face} for d in draws]
    return view
