"""A command's fields, as the terminal and the web ask for them."""

import inspect
from collections.abc import Iterable
from functools import cache
from types import NoneType
from typing import Annotated, Any, NamedTuple, get_args, get_origin

import msgspec

from tablelaw.campaign.play.answers import Answer, Proceed
from tablelaw.campaign.storage.state import State
from tablelaw.engine.commands import Command, Word
from tablelaw.engine.creature import Creature
from tablelaw.engine.ruleset import Ruleset

MAX_NUMBER = 1_000_000_000


class Field(NamedTuple):
    name: str
    type: type  # str, int or bool
    many: bool
    required: bool
    default: Any
    word: Word
    also_number: bool = False  # text, for which a number will do: a duration that may be dice

    @property
    def positional(self) -> bool:
        return self.required or self.word.positional

    @property
    def flag(self) -> str:
        return self.word.flag or self.name.replace("_", "-")


@cache
def fields_of(command: type[Command]) -> list[Field]:
    found = []
    hints = {name: hint for base in reversed(command.__mro__) for name, hint in inspect.get_annotations(base).items()}
    defaults = dict(zip(reversed(command.__struct_fields__), reversed(command.__struct_defaults__), strict=False))
    for name in command.__struct_fields__:
        hint, *notes = get_args(hints[name]) if get_origin(hints[name]) is Annotated else (hints[name],)
        kind = next(each for each in get_args(hint) or (hint,) if each is not NoneType)
        default = defaults.get(name, msgspec.NODEFAULT)
        word = notes[-1] if notes else Word()
        many, required = get_origin(hint) is tuple, default is msgspec.NODEFAULT
        found.append(Field(name, kind, many, required, default, word, also_number=int in get_args(hint)))
    return found


def about(command: type[Command]) -> str:
    return inspect.cleandoc(command.__doc__ or "")


def commands_of(rules: Ruleset) -> dict[str, type[Command]]:
    return {**rules.commands, Answer.key: Answer, Proceed.key: Proceed}


def candidates(state: State, kind: str, who: Creature | None, among: Iterable[Creature]) -> list[str]:
    """What could be given for a field that names this kind of thing, with `who` acting."""
    if kind in ("creature", "side"):
        return list(dict.fromkeys(each.name if kind == "creature" else each.side for each in among))
    if kind == "choice":
        return [choice.name for each in state.questions() if who and each.who == who.id for choice in each.choices]
    namers = [namer for rule in state.rules.active.values() for named, namer in rule.namers if named == kind]
    return list(dict.fromkeys(name for namer in namers for name in namer(who))) if who else []
