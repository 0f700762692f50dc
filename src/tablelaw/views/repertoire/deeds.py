"""One thing that a creature can do: a command with some fields settled, and what is left to choose."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from tablelaw.engine.state.creature import Creature
from tablelaw.text import slug

ANY_NUMBER = 1_000  # of targets


class Choice(NamedTuple):
    value: str
    label: str
    note: str = ""
    why: str = ""  # it cannot be had now
    degrees: tuple["Choice", ...] = ()  # one of these is added to its value


class Deed(NamedTuple):
    title: str
    command: str
    fields: Mapping[str, Any] = {}  # that are settled
    group: str = ""  # its heading
    rare: bool = False  # its group is seldom wanted
    detail: str = ""  # in a few words
    text: str = ""
    left: str = ""
    why: str = ""  # it cannot be done now. The rules have the last word, so it may still be tried
    asks: tuple[str, ...] = ()  # the fields that are usually filled in
    extras: tuple[str, ...] | None = None  # the others that apply to it; None for all
    choices: Mapping[str, list[Choice]] = {}  # by field
    several: tuple[str, ...] = ()  # fields of one text that take more than one choice
    most: int = 1  # targets
    aim: Literal["foes", "allies"] = "foes"
    dice: tuple[str, ...] = ()  # the labels of those that it usually rolls

    @property
    def key(self) -> str:
        settled = [name if value is True else str(value) for name, value in self.fields.items() if value]
        return slug(" ".join((self.command, *settled)))


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def plain_choices(names: Iterable[str]) -> list[Choice]:
    return [Choice(name, capital(name)) for name in names]


def uses_left(who: Creature, pool: str) -> str:
    if not pool:
        return ""
    left, most = max(0, who[pool]), who.stats[pool]
    return f"{left} of {most} left" if most >= max(1, left) else f"{left} left"


def action_words(action: str) -> str:
    return "" if action in ("", "none") else f"{'full-round' if action == 'full' else action} action"


def joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))
