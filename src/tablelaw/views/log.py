"""The log, as the GM or the players may read it. The players have their own numbering."""

from typing import Any

from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.records import ENTERED, Entry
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
        undone = store.undone(rows[-1][1] - 1) if rows else set()
    return [_entry_view(number, entry, viewer, entry.id in undone) for number, entry in entries.items()]


def _entry_view(number: int, entry: Entry, viewer: Viewer, undone: bool) -> dict[str, Any]:
    draws = [draw for draw in entry.draws if viewer is None or draw.open]
    view = {
        "entry": number,
        "events": story(entry, viewer),
        "undone": undone,
        "entered": any(draw.stream == ENTERED for draw in draws),
        "voided": any(viewer is None or draw.open for draw in entry.voided),
    }
    if viewer is None:
        view |= {"time": entry.time, "command": entry.command, "player": entry.player, "forced": entry.forced}
        view["dice"] = [{"label": d.label, "who": d.who, "sides": d.sides, "face": d.face} for d in draws]
    return view
