"""The commands that stand since some entry, as they could be run again: less the undone, and as last amended."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from tablelaw.campaign.changes import put_back
from tablelaw.campaign.records import Action, Draw, Entry, Event, Question
from tablelaw.campaign.state import revive
from tablelaw.campaign.store import Store
from tablelaw.campaign.upgrade import upgraded
from tablelaw.errors import Refusal

AMEND = "amend"
MAX_RERUN = 1000


class Asked(NamedTuple):
    """A question, by what stays the same when its action is run again."""

    action: int
    who: str
    key: str
    blow: int


class Move(Struct, omit_defaults=True):
    """One command and its inputs. An amendment stores these, so a field can be added but never renamed."""

    id: int  # of the entry that first logged it
    time: float
    command: str
    fields: dict[str, Any] = {}
    dice: list[str] = []
    orders: list[str] = []
    forced: bool = False
    player: str | None = None
    events: list[Event] = []
    draws: list[Draw] = []
    actions: list[int] = []  # the paused ones that it began or resumed
    answered: list[Asked] = []
    left_open: list[int] = []  # those of its actions that were still paused after it
    struck: bool = False


class Amended(Struct):
    """An amendment's `fields`: these moves take the place of all the entries from `since` on."""

    since: int
    moves: list[Move]


class Script(NamedTuple):
    since: int
    before: dict[str, Any]  # the state
    moves: list[Move]


def open_questions(paused: Iterable[Action]) -> Iterator[tuple[Asked, Question]]:
    for action in paused:
        for job in action.job.paused():
            if job.tape and (question := job.tape.question):
                yield Asked(action.entry, question.who, job.prefix + question.key, job.task.get("number", 1)), question


def move_of(entry: Entry, earlier: dict[str, Any], later: dict[str, Any]) -> Move:
    """`earlier` and `later` are the state on either side of the entry."""
    paused = (earlier["paused"], later["paused"])
    before, after = ({action.entry: action for action in revive(side, list[Action])} for side in paused)
    still_open = {question.id for action in after.values() for question in action.questions()}
    actions = [key for key in before | after if before.get(key) != after.get(key)]
    answered = [asked for asked, question in open_questions(before.values()) if question.id not in still_open]
    inputs = (entry.fields, entry.dice, entry.orders, entry.forced, entry.player)
    left_open = [key for key in actions if key in after]
    return Move(entry.id, entry.time, entry.command, *inputs, entry.events, entry.draws, actions, answered, left_open)


def script_from(store: Store, number: int) -> Script:
    """It begins at that entry, or earlier if the entry lies within what another amendment ran again."""
    stored, since, standing = store.stored(), number, list[tuple[Entry, Move]]()
    state = upgraded(stored)
    at = store.meta("undo", int, 0)
    while at >= since and at:
        if len(standing) == MAX_RERUN:
            raise Refusal(f"That would run over {MAX_RERUN:,} commands again. Put the figures right with `set`.")
        entry = store.entry(at)
        stored = put_back(stored, entry.changes)
        state, later = upgraded(stored), state
        standing.append((entry, move_of(entry, state, later)))
        since, at = min(since, entry.fields["since"]) if entry.command == AMEND else since, entry.previous
    blocks: dict[int, list[Move]] = {}
    for entry, move in reversed(standing):
        if entry.command == AMEND:
            amended = revive(entry.fields, Amended)
            blocks = {key: moves for key, moves in blocks.items() if key < amended.since}
            blocks[amended.since] = amended.moves
        elif entry.changes or entry.fields or entry.draws:  # or it was only a notice
            blocks[entry.id] = [move]
    return Script(since, state, [move for moves in blocks.values() for move in moves])


def episodes(moves: list[Move]) -> dict[int, int]:
    """For each move, the first of those that it is bound up with: an action and the answers that carried it on."""
    groups: list[set[int]] = []
    for move in moves:
        joined = {move.id, *move.actions}
        for group in [group for group in groups if not group.isdisjoint(joined)] if move.actions else ():
            groups.remove(group)
            joined |= group
        groups.append(joined)
    return {key: min(group) for group in groups for key in group}
