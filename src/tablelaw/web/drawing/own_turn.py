"""A player's latest turn, for a forum post of their own."""

from tablelaw.campaign.records import Entry
from tablelaw.views.projection import story
from tablelaw.web.live.snapshot import Snapshot

LOOK_BACK = 200  # entries that the players saw
_REPLIES = ("answer", "proceed")


def _public_entries(now: Snapshot) -> list[Entry]:
    """Newest first, without those that were undone."""
    with now.store.transaction():
        rows = now.store.db.execute("SELECT entry FROM public_log ORDER BY id DESC LIMIT ?", (LOOK_BACK,)).fetchall()
        entries = [now.store.entry(key) for (key,) in rows]
    undone = {each.concerns: each.command == "undo" for each in entries[::-1] if each.command in ("undo", "redo")}
    return [each for each in entries if each.command not in ("undo", "redo", "order") and not undone.get(each.id)]


def own_turn(now: Snapshot, player: str) -> list[str]:
    """What the player did since the GM last moved things on, with the answers that settled it."""
    mine = {who.id for who in now.commanded_by(player)}
    turn: list[Entry] = []
    acted = False
    for entry in _public_entries(now):
        if entry.player == player:
            turn.append(entry)
            acted = True
        elif entry.command in _REPLIES:
            turn += [entry] if any(each.public and mine.intersection(each.about) for each in entry.events) else []
        elif entry.player is None and not acted:
            turn = []
        elif entry.player is None and (entry.command.startswith("fight") or not now.state.world.fight):
            break
    return [line for entry in reversed(turn) for line in story(entry, player)] if acted else []
