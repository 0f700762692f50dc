"""One campaign: every command is one transaction on its file."""

from __future__ import annotations

import os
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from tablelaw.campaign.dice.streams import Streams, new_seed
from tablelaw.campaign.play.answers import as_meant
from tablelaw.campaign.play.permissions import check_lengths, check_player
from tablelaw.campaign.play.referee import Referee
from tablelaw.campaign.records import Action, Entry, Event, Question, Shown
from tablelaw.campaign.storage.changes import changes_between, made, put_back
from tablelaw.campaign.storage.state import State, flatten, inflate, plain, revive, ruleset
from tablelaw.campaign.storage.store import Store
from tablelaw.campaign.storage.upgrade import upgraded
from tablelaw.engine.commands import Command
from tablelaw.engine.rulesets.ruleset import Config, Ruleset
from tablelaw.engine.state.fallen import Fallen
from tablelaw.engine.state.world import World
from tablelaw.errors import Refusal
from tablelaw.rules.catalog import assemble
from tablelaw.sheets.sheet import Sheet
from tablelaw.text import listed, slug


class Outcome(msgspec.Struct):
    """What came of a command. `entry.id` is 0 if there was nothing to log."""

    entry: Entry
    state: State
    waiting: list[Question] = []  # in the actions that it began or resumed
    notes: list[str] = []
    reported: dict[str, Any] = {}


def together(outcomes: Sequence[Outcome]) -> Outcome:
    """Commands that were played in a row, told as one. It has the number of the last that was logged."""
    if len(outcomes) == 1:
        return outcomes[0]
    last = next((each.entry for each in reversed(outcomes) if each.entry.id), outcomes[-1].entry)
    rolls: list[Shown] = []
    earlier = 0  # how many of the rolls belong to actions that are over
    for each in outcomes:
        if each.entry.command not in ("answer", "proceed"):  # which list again the rolls of what they resume
            earlier = len(rolls)
        rolls[earlier:] = each.entry.rolls
    entry = replace(last, events=[event for each in outcomes for event in each.entry.events], rolls=rolls)
    state, asked = outcomes[-1].state, {question.id for each in outcomes for question in each.waiting}
    waiting = [question for question in state.questions() if question.id in asked]
    reported = {key: value for each in outcomes for key, value in each.reported.items()}
    return Outcome(entry, state, waiting, [note for each in outcomes for note in each.notes], reported)


class Campaign:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._step_after: int | None = None  # the log's last entry when the step in hand began

    @classmethod
    def open(cls, path: str | Path) -> Self:
        return cls(Store(Path(path)))

    @classmethod
    def create(cls, path: str | Path, config: Config) -> Self:
        meta = {"streams": Streams(new_seed(), new_seed())}
        return cls(Store.create(Path(path), meta, flatten(State(World(), assemble(config)))))

    def close(self) -> None:
        self.store.db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def state(self) -> State:
        """A copy, which can be played with freely."""
        with self.store.transaction():
            return inflate(self.store.state())

    def rules(self) -> Ruleset:
        with self.store.transaction():
            return ruleset(self.store.value("rules"))

    def submit(
        self,
        command: Command,
        *,
        dice: Sequence[str] = (),
        orders: Sequence[str] = (),
        force: bool = False,
        player: str | None = None,
        may_force: bool = False,
    ) -> Outcome:
        """Run a command of the GM's, or of a player's. `may_force` says that the player has that permission."""
        store = self.store
        check_lengths(command)
        if player is not None:
            check_player(command, may_force or force)
        with store.transaction(write=True):
            before = store.state(fallen=False)
            state = inflate(before)
            state.world.fallen = Fallen(store.fallen, state.rules)  # most commands never read them
            if state.rules.missing and command.key != "rules off":
                missing = listed(state.rules.missing)
                raise Refusal(f"This campaign uses {missing}, which is not installed. Install it, or switch it off.")
            command = as_meant(state, command, player).supplied(state.rules, self._from_bestiary)
            entry = self.new_entry(command.key)
            entry.fields, entry.dice, entry.orders = plain(command), list(dice), list(orders)
            entry.forced, entry.player = force, player
            streams = store.meta("streams", Streams)
            referee = Referee(state, entry, streams.draw)
            referee.run(command)
            store.set_meta(streams=streams)
            self.commit(entry, before, state)
        if store.backup_fault and player is None:
            referee.notes.append(store.backup_fault)
        waiting = [question for action in referee.touched for question in action.questions()]
        return Outcome(entry, state, waiting, referee.notes, referee.reported)

    @contextmanager
    def one_step(self) -> Iterator[None]:
        """The commands submitted within are kept all or none, and undone together. Each has an entry of its own."""
        with self.store.transaction(write=True):
            around = self._step_after
            self._step_after = self.store.latest() if around is None else around
            try:
                yield
            finally:
                self._step_after = around

    def new_entry(self, command: str) -> Entry:
        return Entry(self.store.latest() + 1, round(time.time(), 3), command)

    def commit(self, entry: Entry, before: dict[str, Any], state: State) -> None:
        """Log the step from `before` to `state` as the next thing to undo. Call it inside a transaction."""
        self._number_questions(state.paused, entry)
        after = flatten(state)
        stored = self.store.stored(fallen=not state.world.fallen.unread)
        entry.changes = changes_between(stored, after) if after != upgraded(stored) else {}
        try:
            inflate(after)
        except msgspec.ValidationError as error:  # stored, it would make the campaign unreadable
            raise TypeError(f"A rule gave a value of the wrong type, so nothing has changed: {error}") from None
        if not (entry.changes or entry.events or entry.draws):
            entry.id = 0
            return
        entry.previous = self.store.meta("undo", int, 0)
        entry.joined = self._step_after is not None and entry.previous > self._step_after
        self.store.append(replace(entry, rolls=_new_rolls(entry.rolls, revive(before["paused"], list[Action]))))
        self.store.set_meta(undo=entry.id, redo=0)

    def _number_questions(self, paused: list[Action], entry: Entry) -> None:
        """Each creature has its own count, so that a player's ids say nothing of other questions."""
        counts = self.store.meta("questions", dict[str, int], {})
        for question in [each for action in paused for each in action.questions() if not each.id]:
            whose = "gm" if question.ruling else question.who
            counts[whose] = counts.get(whose, 0) + 1
            question.id, question.asked = f"{whose}-q{counts[whose]}", entry.time
            self.store.set_meta(questions=counts)

    def undo(self) -> Outcome:
        with self.store.transaction(write=True):
            steps = [self._undo_entry()]
            while self.store.entry(steps[-1].entry.concerns).joined:
                steps.append(self._undo_entry())
            return together(steps)

    def _undo_entry(self) -> Outcome:
        if not (last := self.store.meta("undo", int, 0)):
            raise Refusal("There is nothing to undo.")
        target, entry = self.store.entry(last), self.new_entry("undo")
        entry.previous = self.store.meta("redo", int, 0)
        self.store.set_meta(undo=target.previous, redo=entry.id)
        return self._restore(entry, target, "Undone", put_back(self.store.stored(), target.changes))

    def redo(self) -> Outcome:
        store = self.store
        with store.transaction(write=True):
            steps = [self._redo_entry()]
            while (last := store.meta("redo", int, 0)) and store.entry(store.entry(last).concerns).joined:
                steps.append(self._redo_entry())
            return together(steps)

    def _redo_entry(self) -> Outcome:
        if not (last := self.store.meta("redo", int, 0)):
            raise Refusal("There is nothing to redo.")
        undoing = self.store.entry(last)
        self.store.set_meta(undo=undoing.concerns, redo=undoing.previous)
        target = self.store.entry(undoing.concerns)
        return self._restore(self.new_entry("redo"), target, "Redone", made(self.store.stored(), target.changes))

    def _restore(self, entry: Entry, target: Entry, verb: str, wanted: dict[str, Any]) -> Outcome:
        """Put back the stored values from before or after an entry. A question that this reopens gets a new id."""
        now = self.store.stored()
        paused = revive(wanted["paused"], list[Action])
        still_open = _by_identity(revive(now["paused"], list[Action]))
        for identity, question in _by_identity(paused).items():
            question.id = still_open[identity].id if identity in still_open else ""
        reopened = [each for action in paused for each in action.questions() if not each.id]
        self._number_questions(paused, entry)
        entry.changes, entry.concerns = changes_between(now, wanted | {"paused": plain(paused)}), target.id
        told = next((each.text for each in target.events), target.command)
        public = next((f"{verb}: {each.public}" for each in target.events if each.public), None)
        entry.events = [Event(f"{verb} (entry {target.id}): {told}", public)]
        self.store.append(entry)
        return Outcome(entry, inflate(self.store.state()), reopened)

    def entries(self, after: int = 0) -> Iterator[Entry]:
        with self.store.transaction():
            yield from self.store.entries(after)

    def preference(self, name: str) -> str | None:
        """Something of the GM's that is no part of the game, and that undo leaves alone."""
        with self.store.transaction():
            return self.store.meta("preferences", dict[str, str], {}).get(name)

    @property
    def own_bestiary(self) -> Path:
        """Where the files are kept that the GM has given to this campaign."""
        return self.store.path.absolute().with_name(f"{self.store.path.name}.bestiary")

    def bestiaries(self) -> list[Path]:
        """Its own, and then the folder that the GM has chosen."""
        chosen = self.preference("bestiary") or os.environ.get("TABLELAW_BESTIARY")
        return [self.own_bestiary] * self.own_bestiary.is_dir() + ([Path(chosen).expanduser()] if chosen else [])

    def _from_bestiary(self, name: str) -> Sheet | None:
        """By its whole name, and with no refusal, so that a player learns nothing of the others there."""
        from tablelaw.sheets import bestiary

        try:
            sheet = bestiary.find(self.bestiaries(), name).sheet
        except Refusal:
            return None
        return sheet if slug(sheet.name) == slug(name) else None

    def prefer(self, name: str, value: str | None) -> None:
        with self.store.transaction(write=True):
            preferences = self.store.meta("preferences", dict[str, str], {}) | {name: value}
            self.store.set_meta(preferences={key: each for key, each in preferences.items() if each is not None})


def _new_rolls(rolls: list[Shown], paused: list[Action]) -> list[Shown]:
    """Those that did not stand so already. An action with many questions would log them all with each answer."""
    earlier = Counter(repr(roll) for action in paused for roll in action.all_rolls())
    new = []
    for roll in rolls:
        earlier[repr(roll)] -= 1
        if earlier[repr(roll)] < 0:
            new.append(roll)
    return new


def _by_identity(paused: list[Action]) -> dict[object, Question]:
    """Two questions are the same if they are put at the same point of the same task."""
    return {
        repr((action.entry, job.task, job.tape.answers, job.tape.question.key)): job.tape.question
        for action in paused
        for job in action.job.paused()
        if job.tape and job.tape.question
    }
