"""A command's fields, as every skin asks for them."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from types import NoneType
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_origin

import msgspec

from tablelaw.campaign.storage.state import State
from tablelaw.engine.commands import Word
from tablelaw.engine.state.creature import Creature

MAX_NUMBER = 1_000_000_000
T = TypeVar("T")


class Typed(NamedTuple):
    """How a field is typed in words, where its Word does not say enough."""

    shape: str = ""  # of its value, in the help
    alias: str = ""  # another flag for it, with its dashes
    opposite: str = ""  # the flag that makes it false
    bare: str | int | None = None  # its value if the flag is given with none
    takes_flags: bool = False  # it gets the flags that the command does not know, to pass on
    local: bool = False  # it is about the GM's own machine, as any Path is


class Within(NamedTuple):
    least: int = -MAX_NUMBER
    most: int = MAX_NUMBER


AsPlayer = Annotated[str | None, Word("Only what this player may see.", flag="as"), Typed("PLAYER")]


class Field(NamedTuple):
    name: str
    type: type  # str, int or bool; or Source, Output or Path
    many: bool
    required: bool
    default: Any
    word: Word
    typed: Typed
    within: Within
    also_number: bool  # text, for which a number will do: a duration that may be dice

    @property
    def positional(self) -> bool:
        return self.required or self.word.positional

    @property
    def flag(self) -> str:
        return self.word.flag or self.name.replace("_", "-")

    @property
    def flags(self) -> list[str]:
        """All that can be typed for it."""
        return [] if self.positional else [*filter(None, (f"--{self.flag}", self.typed.alias, self.typed.opposite))]

    @property
    def local(self) -> bool:
        return self.type is Path or self.typed.local


@cache
def fields_of(command: type[msgspec.Struct]) -> list[Field]:
    found = []
    for each in msgspec.structs.fields(command):
        hint, *notes = get_args(each.type) if get_origin(each.type) is Annotated else (each.type,)
        if _noted(Word, notes).supplied:
            continue
        kind = next(each for each in get_args(hint) or (hint,) if each is not NoneType)
        described = _noted(Word, notes), _noted(Typed, notes), _noted(Within, notes), int in get_args(hint)
        found.append(Field(each.name, kind, get_origin(hint) is tuple, each.required, each.default, *described))
    return found


def _noted(kind: type[T], notes: list[object]) -> T:
    return next((note for note in reversed(notes) if isinstance(note, kind)), kind())


def about(command: type) -> str:
    return "\n".join(line.strip() for line in (command.__doc__ or "").strip().splitlines())


def candidates(state: State, kind: str, who: Creature | None, among: Iterable[Creature]) -> list[str]:
    """What could be given for a field that names this kind of thing, with `who` acting."""
    if kind in ("creature", "side"):
        return list(dict.fromkeys(each.name if kind == "creature" else each.side for each in among))
    if kind == "encounter":
        return [each.name for each in state.world.encounters.values()]
    if kind == "choice":
        return [choice.name for each in state.questions() if who and each.who == who.id for choice in each.choices]
    namers = [namer for rule in state.rules.active.values() for named, namer in rule.namers if named == kind]
    return list(dict.fromkeys(name for namer in namers for name in namer(who))) if who else []
