"""Correcting or striking an earlier command after others have acted. It is one entry, which can be undone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tablelaw.campaign.amend_dice import Recorded, Source, label_of, stand_in
from tablelaw.campaign.amend_rerun import Rerun
from tablelaw.campaign.amend_script import AMEND, Amended, Move, Script, episodes, script_from
from tablelaw.campaign.campaign import Campaign, Outcome
from tablelaw.campaign.records import Entry, Event
from tablelaw.campaign.state import State, flatten, inflate, plain
from tablelaw.campaign.store import Store
from tablelaw.campaign.streams import Streams
from tablelaw.engine.commands import Command
from tablelaw.errors import Refusal
from tablelaw.text import one_line


class Correction(Struct, frozen=True):
    entry: int
    command: Command | None = None  # in place of the entry's own
    dice: Sequence[str] = ()  # in place of those with the same labels
    orders: Sequence[str] = ()
    strike: bool = False
    insert: bool = False  # the command was forgotten, and comes before the entry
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


def standing_move(store: Store, number: int) -> tuple[Script, int]:
    """The commands that an amendment of this entry would run again, and its place among them."""
    entry = store.entry(number)
    script = script_from(store, number)
    for place, move in enumerate(script.moves):
        if move.id == number:
            return script, place
    if entry.command == AMEND:
        raise Refusal(f"Entry {number} is an amendment. Amend entry {entry.concerns} again, or `undo`.")
    if entry.command in ("undo", "redo") or not (entry.changes or entry.fields):
        raise Refusal(f"Entry {number} is `{entry.command}`, which is no move in the game.")
    raise Refusal(f"Entry {number} was undone, so there is nothing to amend.")


def amend(campaign: Campaign, correction: Correction, apply: bool) -> Amendment:
    """Without `apply` nothing is logged or rolled: a die that the record lacks counts as a middling one."""
    store = campaign.store
    with store.transaction(write=apply):
        script, place = standing_move(store, correction.entry)
        now, entry = store.state(), campaign.new_entry(AMEND)
        streams = store.meta("streams", Streams)
        history = _History(script, place, correction, entry, streams.draw if apply else stand_in)
        state, before = history.run(), inflate(now)
        entry.concerns, entry.forced = correction.entry, correction.force
        entry.fields = plain(Amended(script.since, history.moves))
        entry.draws = [draw for dice in history.dice.values() for draw in dice.new()]
        entry.voided = [draw for dice in history.dice.values() for draw in dice.voided()]
        entry.events = _told(history, correction)
        _keep_question_ids(state, before)
        if not (entry.events[1:] or entry.draws) and flatten(state) == now:
            what = f"entry {correction.entry} ({script.moves[place].command})"
            raise Refusal(
                " ".join([f"That leaves {what} as it is. `amend --help` has the corrections.", *history.rerun.notes])
            )
        reopened = [question for question in state.questions() if not question.id]
        if apply:
            store.set_meta(streams=streams)
            campaign.commit(entry, now, state)
        else:
            entry.id = 0
    later = sum(not move.struck for move in script.moves[place + (not correction.insert) :])
    return Amendment(Outcome(entry, state, reopened, history.rerun.notes), before, history.illegal, later)


class _History:
    """The commands as they were, and as they go once corrected."""

    def __init__(self, script: Script, place: int, correction: Correction, entry: Entry, source: Source) -> None:
        self.old, self.place, self.force = script.moves, place, correction.force
        self.rerun = Rerun(script.before)
        self.illegal: list[Illegal] = []
        self.episode = {entry.id: entry.id} | episodes(self.old)
        together: dict[int, list[Move]] = {entry.id: []}
        for move in self.old:
            together.setdefault(self.episode[move.id], []).append(move)
        corrected = {entry.id if correction.insert else self.episode[correction.entry]: correction.dice}
        self.dice = {key: Recorded(moves, source, corrected.get(key, ())) for key, moves in together.items()}
        self.moves = [replace(move, dice=self._dice_of(move).still_typed(move.dice)) for move in self.old]
        target = self.moves[place]
        if correction.insert:
            self.moves.insert(place, _corrected(Move(entry.id, target.time, ""), correction))
        else:
            self.moves[place] = _corrected(target, correction)

    def _dice_of(self, move: Move) -> Recorded:
        return self.dice[self.episode[move.id]]

    def run(self) -> State:
        for place, move in enumerate(self.moves):
            self.rerun.require_plugins()
            try:
                self.moves[place] = self._play(place, move)
            except Refusal as refusal:
                if place == self.place:
                    raise Refusal(f"At the time of entry {self.old[place].id}: {refusal}") from None
                self.illegal.append(Illegal(move.id, move.command, str(refusal)))
                self.moves[place] = self._play(place, replace(move, struck=True))
        return inflate(self.rerun.values)

    def _play(self, place: int, move: Move) -> Move:
        later = [each for each in self.moves[place + 1 :] if not each.struck]
        # Play went on after these actions had ended, so a question that is new cannot hold them up.
        ongoing = {*move.left_open, *(key for each in later for key in each.actions)}
        close = [key for key in (move.id, *move.actions) if key not in ongoing] if later else []
        try:
            return self.rerun.play(move, self._dice_of(move), later, close, place == self.place)
        except Refusal:
            if not self.force or move.forced:
                raise
            return self.rerun.play(
                replace(move, forced=True, player=None), self._dice_of(move), later, close, place == self.place
            )


def _corrected(move: Move, correction: Correction) -> Move:
    if correction.strike:
        if move.struck:
            raise Refusal(f"Entry {move.id} is struck already.")
        return replace(move, struck=True)
    if command := correction.command:
        move = replace(move, command=command.key, fields=plain(command), player=None, answered=[])
    given = {label_of(each) for each in correction.dice}
    dice = [each for each in move.dice if given.isdisjoint((label_of(each), label_of(each).rpartition(".")[0]))]
    return replace(move, dice=[*dice, *correction.dice], orders=[*move.orders, *correction.orders], struck=False)


def _keep_question_ids(state: State, before: State) -> None:
    """A question that is open as it was keeps its id, and any other gets a new one."""
    open_now = {(action.entry, q.key, q.prompt, q.choices): q for action in before.paused for q in action.questions()}
    for action in state.paused:
        for question in action.questions():
            same = open_now.pop((action.entry, question.key, question.prompt, question.choices), None)
            question.id, question.asked = (same.id, same.asked) if same else ("", 0)


def _told(history: _History, correction: Correction) -> list[Event]:
    stories: dict[int, tuple[list[Event], list[Event]]] = {history.episode[move.id]: ([], []) for move in history.moves}
    for side, moves in enumerate((history.old, history.moves)):
        for move in moves:
            stories[history.episode[move.id]][side].extend(move.events)
    events = [each for old, new in stories.values() for each in (*_only("Struck", old, new), *_only("Now", new, old))]
    why = f": {one_line(correction.why).removesuffix('.')}." if correction.why.strip() else "."
    public = f"Correction{why}" if any(each.public for each in events) else None
    return [Event(f"Correction of entry {correction.entry}{why}", public), *events]


def _only(word: str, these: list[Event], those: list[Event]) -> Iterator[Event]:
    """The lines that one story has and the other lacks. What the players are told rests on their own lines alone."""
    texts, publics = Counter(each.text for each in those), Counter(each.public for each in those)
    for each in these:
        texts[each.text] -= 1
        publics[each.public] -= 1
        public = each.public is not None and publics[each.public] < 0
        if public or texts[each.text] < 0:
            yield Event(f"{word}: {each.text}", f"{word}: {each.public}" if public else None, each.about)
