"""The commands that stand since some entry, as they could be run again: less the undone, and as last amended."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from tablelaw.campaign.amend.moves import AMEND, Amended, Move, move_of
from tablelaw.campaign.amend.names import Roster, roster_of, rosters_within
from tablelaw.campaign.records import Entry
from tablelaw.campaign.storage.changes import put_back
from tablelaw.campaign.storage.state import revive
from tablelaw.campaign.storage.store import Store
from tablelaw.campaign.storage.upgrade import upgraded
from tablelaw.errors import Refusal

MAX_RERUN = 1000


class Script(NamedTuple):
    since: int
    before: dict[str, Any]  # the state
    moves: list[Move]
    rosters: dict[int, Roster]  # who was there, for each move that was logged without whom it named


def script_from(store: Store, number: int) -> Script:
    """It begins at that entry, or earlier if the entry lies within what another amendment ran again."""
    since, start = number, None
    steps: list[tuple[Entry, Move | Amended]] = []
    rosters: dict[int, Roster] = {}
    stored = store.stored()
    state, at = upgraded(stored), store.meta("undo", int, 0)
    while at >= since and at:
        if len(steps) == MAX_RERUN:
            raise Refusal(f"That would run over {MAX_RERUN:,} commands again.", "Put the figures right with {set}.")
        entry, after, later = store.entry(at), stored, state
        stored = put_back(stored, entry.changes)
        state, at = upgraded(stored), entry.previous
        if entry.command != AMEND:
            steps.append((entry, move_of(entry, state, later)))
            if entry.named is None:
                rosters.setdefault(entry.id, roster_of(state, entry.player))
            continue
        amended = revive(entry.fields, Amended)
        steps.append((entry, amended))
        if amended.start is None:
            rosters = rosters_within(amended.moves, later) | rosters
        if start is None and amended.since <= since:
            since = amended.since
            if amended.start is not None:
                start = upgraded({key: value for key, value in (after | amended.start).items() if value is not None})
    return Script(since, start or state, _standing(steps[::-1], since), rosters)


def moves_since(store: Store, since: int, last: int) -> list[Move]:
    """The moves as they stood when `last` was the entry to undo. They are for their story, and cannot be run."""
    steps: list[tuple[Entry, Move | Amended]] = []
    while last >= since:
        entry = store.entry(last)
        move = Move(entry.id, entry.time, entry.command, events=entry.events)
        steps.append((entry, revive(entry.fields, Amended) if entry.command == AMEND else move))
        last = entry.previous
    return _standing(steps[::-1], since)


def _standing(steps: list[tuple[Entry, Move | Amended]], since: int) -> list[Move]:
    moves: list[Move] = []
    for entry, step in steps:
        if isinstance(step, Move):
            moves += [step] if entry.changes or entry.fields or entry.draws else []  # or it was only a notice
        elif step.start is None:
            earlier = [move for move, anchor in zip(moves, anchors(moves), strict=True) if anchor < step.since]
            run = zip(step.moves, anchors(step.moves), strict=True)
            moves = earlier + [move for move, anchor in run if anchor >= since]
        else:
            changed = {move.id: move for move in step.moves}
            moves = [each for move in moves for each in _amended(move, entry, changed)]
    return moves


def _amended(move: Move, entry: Entry, changed: dict[int, Move]) -> Iterator[Move]:
    if move.id == entry.concerns and entry.id in changed:
        yield changed[entry.id]
    yield changed.get(move.id, move)


def anchors(moves: list[Move]) -> list[int]:
    """Where each stands in the log: an inserted move has a later id than the entry that it stands before."""
    return list(accumulate((move.id for move in reversed(moves)), min))[::-1]
