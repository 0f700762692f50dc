"""A character's latest turn as it now stands, for a forum post of the player's own."""

from collections.abc import Collection
from itertools import takewhile

from tablelaw.campaign.amend.moves import Move
from tablelaw.campaign.amend.script import script_from
from tablelaw.campaign.play.retelling import as_one
from tablelaw.campaign.records import Event
from tablelaw.web.live.snapshot import Snapshot

LOOK_BACK = 100  # entries that the players saw
_NO_DEEDS = ("answer", "proceed", "order", "done")
_REACTIONS = ("save", "check", "spend")  # on another's turn, these are no turn of one's own


def _recent_moves(now: Snapshot) -> list[Move]:
    with now.store.transaction():
        rows = now.store.db.execute("SELECT entry FROM public_log ORDER BY id DESC LIMIT ?", (LOOK_BACK,)).fetchall()
        return script_from(now.store, rows[-1][0]).moves if rows else []


def _begins_anew(event: Event) -> bool:
    return event.headline or event.text.startswith("Turn: ")


def _actor(now: Snapshot, move: Move) -> str:
    """Of a deed, whoever gave the command for it."""
    kind, name = now.state.rules.commands.get(move.command), move.fields.get("name", "")
    is_deed = kind and kind.for_players and move.command not in _NO_DEEDS
    return (move.named or {}).get(name, name) if is_deed else ""


def own_turn(now: Snapshot, ids: Collection[str]) -> list[str]:
    """What they did in one turn, or outside a fight since the GM last acted, with the answers that settled it."""
    turns: list[list[str]] = [[]]
    turn_of: dict[int, list[str]] = {}  # by each action of theirs
    up: tuple[str, ...] | None = None  # None outside a fight
    for move in _recent_moves(now):
        events = [each for each in move.events if each.public]
        reacting = move.command in _REACTIONS or move.fields.get("aoo")
        if _actor(now, move) in ids and not (reacting and up is not None and set(up).isdisjoint(ids)):
            turn_of[move.id] = turns[-1]
        elif up is None and move.player is None and move.command not in _NO_DEEDS and events:
            turns.append([])
        actions = {move.id} if move.id in turn_of else set(move.actions)
        if theirs := actions.intersection(turn_of):
            told = takewhile(lambda each: not _begins_anew(each), events[move.command == "order" :])
            for each in told:
                if theirs == actions or not set(each.about).isdisjoint(ids):
                    _tell(turn_of[max(theirs)], each.public or "")
        for each in filter(_begins_anew, events):
            up = None if each.headline else each.about
            turns.append([])
    return next(filter(None, reversed(turns)), [])


def _tell(lines: list[str], line: str) -> None:
    """A roll that paused and then stood is told once."""
    if lines and (whole := as_one(lines[-1], line)):
        lines[-1] = whole
    else:
        lines.append(line)
