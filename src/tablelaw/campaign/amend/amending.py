"""Correcting or striking an earlier command after others have acted. It is one entry, which can be undone."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tablelaw.campaign.amend.arrivals import Arrivals
from tablelaw.campaign.amend.dice import Recorded, Source, label_of, stand_in
from tablelaw.campaign.amend.moves import ADD, AMEND, Amended, Move, episodes
from tablelaw.campaign.amend.names import Cast
from tablelaw.campaign.amend.reach import ANSWERS, Reached, standing_action, standing_move
from tablelaw.campaign.amend.rerun import Rerun
from tablelaw.campaign.amend.script import anchors
from tablelaw.campaign.amend.told import STRUCK, differences, without_ids
from tablelaw.campaign.campaign import Campaign, Outcome
from tablelaw.campaign.dice.streams import Streams
from tablelaw.campaign.play.permissions import check_lengths
from tablelaw.campaign.records import Entry, Event
from tablelaw.campaign.storage.state import State, flatten, inflate, plain
from tablelaw.engine.commands import Command
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.roster import Reveal
from tablelaw.text import one_line

MAX_WHY = 300


class Correction(Struct, frozen=True):
    entry: int  # any of the action's
    command: Command | None = None  # in place of the action's, or an answer in place of the entry's
    dice: Sequence[str] = ()  # in place of those with the same labels
    orders: Sequence[str] = ()
    strike: bool = False
    insert: bool = False  # the command was forgotten, and comes before the action
    force: bool = False  # whatever a rule would now forbid
    why: str = ""  # told to the players


class Illegal(NamedTuple):
    entry: int
    command: str
    why: str


class Amendment(NamedTuple):
    outcome: Outcome  # its entry's id is 0 unless it was logged
    before: State
    illegal: list[Illegal]  # later commands that are struck
    rerun: int  # how many later commands were run again


def amend(campaign: Campaign, correction: Correction, apply: bool) -> Amendment:
    """Without `apply` nothing is logged or rolled: a die that the record lacks counts as a middling one."""
    store = campaign.store
    if len(correction.why) > MAX_WHY:
        raise Refusal(f"The reason is over the limit of {MAX_WHY} characters.")
    if correction.command:
        check_lengths(correction.command)
    with store.transaction(write=apply):
        of_answer = correction.command is not None and correction.command.key in ANSWERS
        reached = (standing_move if of_answer else standing_action)(store, correction.entry)
        correction = replace(correction, entry=reached.move.id)
        now, entry = store.state(), campaign.new_entry(AMEND)
        streams = store.meta("streams", Streams)
        history = _History(reached, correction, entry, streams.draw if apply else stand_in)
        state, before = history.run(), inflate(now)
        entry.concerns, entry.forced = correction.entry, correction.force
        entry.draws = [draw for dice in history.dice.values() for draw in dice.new()]
        entry.voided = [draw for dice in history.dice.values() for draw in dice.voided()]
        amended = history.amended()
        entry.events, entry.fields = _told(history, correction, bool(amended.withheld)), plain(amended)
        _keep_question_ids(state, before)
        if not (entry.events[1:] or entry.draws) and flatten(state) == now:
            what = f"entry {correction.entry} ({reached.move.command})"
            raise Refusal(" ".join([f"That leaves {what} as it is.", *history.rerun.notes]))
        reopened = [question for question in state.questions() if not question.id]
        if apply:
            store.set_meta(streams=streams)
            campaign.commit(entry, now, state)
        else:
            entry.id = 0
    later = sum(not move.struck for move in history.old[reached.place + (not correction.insert) :])
    return Amendment(Outcome(entry, state, reopened, history.rerun.notes), before, history.illegal, later)


class _History:
    """The commands as they were, and as they go once corrected."""

    def __init__(self, reached: Reached, correction: Correction, entry: Entry, source: Source) -> None:
        script, place = reached
        self.old, self.place, self.force = script.moves, place, correction.force
        self.cast = Cast(script.rosters)
        self.rerun = Rerun(script.before, self.cast)
        self.illegal: list[Illegal] = []
        self.episode = {entry.id: entry.id} | episodes(self.old)
        self.corrected = entry.id if correction.insert else self.episode[correction.entry]
        together: dict[int, list[Move]] = {entry.id: []}
        for move in self.old:
            together.setdefault(self.episode[move.id], []).append(move)
        self.dice = {
            key: Recorded(moves, source, correction.dice if key == self.corrected else ())
            for key, moves in together.items()
        }
        self.moves = [replace(move, dice=self._dice_of(move).still_typed(move.dice)) for move in self.old]
        target = self.moves[place]
        if correction.insert:
            self.moves.insert(place, _corrected(Move(entry.id, target.time, ""), correction))
        else:
            for move in self.moves:
                if self.episode[move.id] == self.corrected:
                    move.dice = _less(move.dice, correction.dice)
            self.moves[place] = _corrected(target, correction)
        self.anchors = anchors(self.moves)
        self.start: dict[str, Any] = {}

    def _dice_of(self, move: Move) -> Recorded:
        return self.dice[self.episode[move.id]]

    def run(self) -> State:
        was, arrivals = {move.id: move for move in self.old}, Arrivals()
        for place, move in enumerate(self.moves):
            if not self.start and self.anchors[place] == self.anchors[self.place]:
                self.start = self.rerun.values
            self.rerun.require_plugins()
            self.cast.coming = {} if move.struck else arrivals.paired(move, self.rerun.values)
            move, self.cast.doubt = self.cast.recast(move), ""
            self._dice_of(move).begin(self.cast.ids | self.cast.coming)
            try:
                self.moves[place] = self._play(place, move)
            except Refusal as refusal:
                self._give_up(place, move, refusal)
            if self.moves[place].struck and not was[move.id].struck:
                arrivals.strike(move, self.rerun.values)
            self.cast.follow(was.get(move.id, move), self.moves[place])
        return inflate(self.rerun.values)

    def _give_up(self, place: int, move: Move, refusal: Refusal) -> None:
        why = without_ids(str(refusal))
        if place == self.place:
            raise Refusal(f"At the time of entry {self.old[place].id}: {why}") from None
        if self.cast.doubt:
            raise Refusal(
                f"The log does not say whom entry {move.id} ({move.command}) meant by '{self.cast.doubt}', so it"
                " cannot be run again. Nothing has changed.",
                "Put the figures right with {set}.",
            ) from None
        self.illegal.append(Illegal(move.id, move.command, why))
        self.moves[place] = self._play(place, replace(move, struck=True))

    def _play(self, place: int, move: Move) -> Move:
        later = [self.cast.recast(each) if each.answered else each for each in self.moves[place + 1 :]]
        later = [each for each in later if not each.struck]
        # Play went on after these actions had ended, so a question that is new cannot hold them up.
        ongoing = {*move.left_open, *(key for each in later for key in each.actions)}
        went_on = any(event.public for each in later for event in each.events)  # a secret must make no difference
        close = [key for key in (move.id, *move.actions) if key not in ongoing] if went_on else []
        corrected = place >= self.place and self.episode[move.id] == self.corrected
        try:
            return self.rerun.play(move, self._dice_of(move), later, close, corrected)
        except Refusal:
            if not self.force or move.forced:
                raise
            return self.rerun.play(
                replace(move, forced=True, player=None), self._dice_of(move), later, close, corrected
            )

    def amended(self) -> Amended:
        """Only what differs is stored, with the state at the correction so that the next need go no further back."""
        was, end = {move.id: move for move in self.old}, self.rerun.values
        start = {key: self.start.get(key) for key in self.start | end if self.start.get(key) != end.get(key)}
        start["paused"] = self.start["paused"]  # the questions at the end have yet to get their ids
        changed = [move for move in self.moves if move != was.get(move.id)]
        return Amended(self.anchors[self.place], changed, start, self._withheld())

    def _withheld(self) -> list[int]:
        """If a creature's coming is struck, so is all that players were shown of it."""
        was, now = self.old[self.place], self.moves[self.place]
        if not (now.struck and was.command in (ADD, Reveal.key)):
            return []
        shown = {key for event in was.events if event.public for key in event.about[:1]}
        return [
            old.id
            for old, new in list(zip(self.old, self.moves, strict=True))[self.place :]
            if any(event.public and shown & {*event.about} and event not in new.events for event in old.events)
        ]


def _less(dice: list[str], corrected: Sequence[str]) -> list[str]:
    given = {label_of(each) for each in corrected}
    return [each for each in dice if given.isdisjoint((label_of(each), label_of(each).rpartition(".")[0]))]


def _corrected(move: Move, correction: Correction) -> Move:
    if correction.strike:
        if move.struck:
            raise Refusal(f"Entry {move.id} is struck already.")
        return replace(move, struck=True)
    if command := correction.command:
        move = replace(move, command=command.key, fields=plain(command), player=None, answered=[])
    return replace(move, dice=[*move.dice, *correction.dice], orders=[*move.orders, *correction.orders], struck=False)


def _keep_question_ids(state: State, before: State) -> None:
    """A question that is open as it was keeps its id, and any other gets a new one."""
    open_now = {(action.entry, q.key, q.prompt, q.choices): q for action in before.paused for q in action.questions()}
    for action in state.paused:
        for question in action.questions():
            same = open_now.pop((action.entry, question.key, question.prompt, question.choices), None)
            question.id, question.asked = (same.id, same.asked) if same else ("", 0)


def _told(history: _History, correction: Correction, withholds: bool) -> list[Event]:
    stories: dict[int, tuple[list[Event], list[Event]]] = {history.episode[move.id]: ([], []) for move in history.moves}
    for side, moves in enumerate((history.old, history.moves)):
        for move in moves:
            stories[history.episode[move.id]][side].extend(move.events)
    events = [each for old, new in stories.values() for each in differences(old, new)]
    why = f": {one_line(correction.why).removesuffix('.')}." if correction.why.strip() else "."
    public = f"Correction{why}" if any(each.public for each in events) else None
    if withholds:
        events = [replace(each, public=None) if each.text.startswith(STRUCK) else each for each in events]
    return [Event(f"Correction of entry {correction.entry}{why}", public), *events]
