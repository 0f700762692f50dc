"""A command with all that it takes to run it again, and what an amendment stores."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from tablelaw.campaign.records import Action, Draw, Entry, Event, Question
from tablelaw.campaign.storage.state import ENCOUNTER, revive

AMEND = "amend"
ADD = "add"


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
    named: dict[str, str] | None = None  # as in an entry; an empty id is of a creature that never came
    added: dict[str, str] = {}  # the name of each creature that it brought in, by id
    renamed: dict[str, str] = {}  # the new ids of hidden creatures that gave way to those


class Amended(Struct, omit_defaults=True):
    """An amendment's `fields`. In format 1 it has no `start`, and its moves are all of those from `since` on."""

    since: int
    moves: list[Move]  # those that it changed or inserted
    start: dict[str, Any] | None = None  # the state before `since`, where it differs from the state after this
    withheld: list[int] = []  # entries that showed players a creature which they should not have seen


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
    actions = sorted(key for key in before | after if before.get(key) != after.get(key))
    answered = [asked for asked, question in open_questions(before.values()) if question.id not in still_open]
    inputs = (entry.fields, entry.dice, entry.orders, entry.forced, entry.player)
    left_open = [key for key in actions if key in after]
    move = Move(entry.id, entry.time, entry.command, *inputs, entry.events, entry.draws, actions, answered, left_open)
    move.named = entry.named
    if count := _newcomers(entry, earlier, later):  # they stand last
        move.added = {key: later[f"sheet/{key}"]["name"] for key in later["roster"][-count:]}
        if len(others := later["roster"][:-count]) == len(earlier["roster"]):
            move.renamed = {old: new for old, new in zip(earlier["roster"], others, strict=True) if old != new}
    return move


def _newcomers(entry: Entry, earlier: dict[str, Any], later: dict[str, Any]) -> int:
    if entry.command == ADD:
        return int(entry.fields.get("count", 1)) * len(entry.fields["sheets"])
    if "encounters" not in entry.fields:
        return 0
    used = [each for key, each in earlier.items() if key.startswith(ENCOUNTER) and key not in later]
    return sum(group.get("count", 1) for each in used for group in each["groups"])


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
