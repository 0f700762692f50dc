"""What a campaign stores besides its creatures. A field can be added with a default, but never renamed."""

from __future__ import annotations

from typing import Any, Literal

from msgspec import Struct

from tablelaw.engine.beats import Beat
from tablelaw.engine.orders import PASS, Order

ENTERED = "entered"  # the stream of a die that was rolled elsewhere


class Draw(Struct, frozen=True, omit_defaults=True):
    """One die, and where it came from."""

    label: str
    who: str
    sides: int
    face: int
    stream: str
    counter: int = 0
    open: bool = False  # the players may see its face


class Entered(Struct, frozen=True, omit_defaults=True):
    """A face that was rolled elsewhere, or a whole roll's total."""

    number: int
    is_total: bool = False
    sides: int | None = None  # these two are what a pasted roll said
    bonus: int | None = None


class Event(Struct, frozen=True, omit_defaults=True):
    """A line of the story, as the GM and as the players read it."""

    text: str
    public: str | None = None
    about: tuple[str, ...] = ()
    headline: bool = False
    beat: Beat | None = None  # of the public line; format 1 has none


class Shown(Struct, omit_defaults=True):
    """A roll as it stands. `success` is None until its outcome is shown."""

    label: str
    who: str  # a name
    faces: list[int]
    total: int
    success: bool | None = None
    seen: Literal["all", "total", "nothing"] = "all"  # by the players
    entered: bool = False


class Choice(Struct, frozen=True, omit_defaults=True):
    name: str
    says: str = ""
    cost: int = 0
    pool: str = ""


class Question(Struct, omit_defaults=True):
    who: str  # the id of the creature that it concerns
    key: str  # where its answer goes on the tape
    prompt: Event
    choices: tuple[Choice, ...]
    default: str = PASS
    ruling: bool = False  # the GM's to make, whoever runs the creature
    id: str = ""
    asked: float = 0  # in seconds since 1970

    @property
    def on_a_die(self) -> bool:
        return "/on " in self.key


class Tape(Struct, omit_defaults=True):
    """A paused task's inputs so far. It runs again from its start with these pinned."""

    draws: list[Draw] = []
    answers: dict[str, list[str]] = {}
    frozen: dict[str, Any] = {}
    told: list[str] = []
    spent: list[tuple[str, str, int]] = []  # creature, pool and amount, reserved meanwhile
    used: list[tuple[str, str]] = []
    rolls: list[Shown] = []
    question: Question | None = None


class Job(Struct, omit_defaults=True):
    """A task and what follows from it: stages in order, each of jobs that do not wait for one another."""

    kind: str  # empty once the task itself is done
    task: dict[str, Any] = {}
    prefix: str = ""
    holds_up: str = ""
    tape: Tape | None = None
    after: list[list[Job]] = []

    def paused(self) -> list[Job]:
        if self.kind:
            return [self] if self.tape and self.tape.question else []
        return [job for first in self.after[:1] for each in first for job in each.paused()]


class Action(Struct, omit_defaults=True):
    """A command that has begun and not yet ended."""

    entry: int  # the one that began it
    title: str
    job: Job
    last: list[Job] = []
    actor: str = ""
    player: str | None = None
    forced: bool = False
    holds_turn: bool = False
    entered: dict[str, list[Entered]] = {}
    orders: dict[str, Order] = {}  # for this action alone, by "creature/question"
    used: dict[str, dict[str, int]] = {}  # outside a fight, each action has its own per-round limits
    rolls: list[Shown] = []
    named: dict[str, str] = {}  # whom its typed names meant when it began

    def questions(self) -> list[Question]:
        return [job.tape.question for job in self.job.paused() if job.tape and job.tape.question]

    def all_rolls(self) -> list[Shown]:
        return self.rolls + [roll for job in self.job.paused() if job.tape for roll in job.tape.rolls]


class Edit(Struct, array_like=True):
    """In the list or the object at `path`, from position `at`, these items give way to those."""

    path: tuple[str | int, ...]
    at: int
    old: list[Any] | dict[str, Any]
    new: list[Any] | dict[str, Any]


class Edited(Struct):
    edits: list[Edit]


Change = tuple[Any, Any] | Edited  # a value before and after, or its differences alone


class Entry(Struct, omit_defaults=True):
    """One command in the log, with all that came of it."""

    id: int
    time: float
    command: str
    fields: dict[str, Any] = {}
    dice: list[str] = []  # as they were typed
    orders: list[str] = []
    forced: bool = False
    player: str | None = None
    events: list[Event] = []
    draws: list[Draw] = []
    voided: list[Draw] = []  # drawn here or earlier, for a task that came to nothing
    rolls: list[Shown] = []  # of its actions; the log keeps those that it made or changed
    changes: dict[str, Change] = {}  # by key of the stored state
    previous: int = 0  # the entry that `undo` reaches after this one; for an undo, the undo before it
    joined: bool = False  # it is one step with `previous`, and they are undone together
    concerns: int = 0  # the entry that an undo, a redo or an amendment is about
    named: dict[str, str] | None = None  # the creature's id for each name typed; format 1 has none
    salt: str = ""  # of the seal on what the players were told; format 1 has none
