"""The book of things that are worn, and which of them a line of gear names."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.errors import Refusal
from tablelaw.rules.core.harm import ENERGY
from tablelaw.rules.d20.scores import LONG_NAMES
from tablelaw.text import listed

ARMOR = "armor"  # the slot of a property, which is named in the armor or the shield that has it


class Wearable(Struct, frozen=True, forbid_unknown_fields=True):
    text: str = ""
    slot: str = ""  # with none, any number can be worn
    modifiers: tuple[str, ...] = ()  # `{plus}` is its bonus, and one with `{at}` counts for each choice named
    flags: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    powers: dict[str, dict[str, Any]] = {}  # abilities that its wearer has
    choices: tuple[str, ...] = ()
    grades: dict[str, int] = {}  # words that give `{plus}`, in place of a "+2". The first is the usual one


WEARABLES = Book("wearables", Wearable, large=True)
SLOTS = Book("body-slots", int)  # how many items each holds, if not one

_NOT_WORN = re.compile(r"\b(?:scroll|wand|potion|oil|elixir)s? of")
_SPELLINGS = {long.lower(): short for short, long in LONG_NAMES.items()}


class Piece(NamedTuple):
    """A line of gear, as the book understands it."""

    line: str
    name: str
    entry: Wearable
    plus: int | None
    chosen: tuple[str, ...]

    @property
    def lacks(self) -> str:
        """What the line must say besides, for the item to have its figures."""
        if self.plus is None and any("{plus}" in text for text in self.entry.modifiers):
            return f"its bonus, as in '{self.name} +2'"
        if self.entry.choices and not self.chosen:
            return f"what it is for, in brackets: {listed(self.entry.choices, 'or')}"
        return ""

    @property
    def modifiers(self) -> list[str]:
        texts = [text.replace("{plus}", str(self.plus)) for text in self.entry.modifiers]
        return [text.replace("{at}", at) for text in texts for at in (self.chosen if "{at}" in text else ("",))]


@lru_cache(maxsize=1024)
def _words(text: str) -> list[str]:
    return re.findall(r"(?<![+\w])[a-z0-9]+", text.lower())


def _piece(rules: Ruleset, line: str, name: str) -> Piece:
    entry, words = rules[WEARABLES][name], _words(line)
    stated = re.search(r"\+ ?([0-9]{1,2})\b", line)
    plus = int(stated[1]) if stated else None
    if entry.grades:  # the nearest, since a heavy shield may be of light fortification
        place = words.index(_words(name)[-1])
        graded = [(abs(at - place), word) for at, word in enumerate(words) if word in entry.grades]
        plus = entry.grades[min(graded)[1] if graded else next(iter(entry.grades))]
    said = {*words, *(_SPELLINGS.get(word) for word in words)}
    return Piece(line, name, entry, plus, tuple(choice for choice in entry.choices if choice in said))


def _named_in(rules: Ruleset, line: str) -> list[str]:
    """The entries whose every word the line has, in any order. `fire resistance` is `energy resistance`."""
    words = {"of", *_words(line)}
    words |= {"energy"} if words.intersection(ENERGY) else set()
    found = [name for name in rules[WEARABLES] if words.issuperset(_words(name))]
    return [] if _NOT_WORN.search(line.lower()) else sorted(found, key=len, reverse=True)


def piece_of(rules: Ruleset, line: str) -> Piece | None:
    name = next((name for name in _named_in(rules, line) if rules[WEARABLES][name].slot != ARMOR), None)
    return _piece(rules, line, name) if name else None


def properties_of(rules: Ruleset, armor: str) -> list[Piece]:
    found = [_piece(rules, armor, name) for name in _named_in(rules, armor) if rules[WEARABLES][name].slot == ARMOR]
    return [piece for piece in found if not piece.lacks]


def room_in(rules: Ruleset, slot: str) -> int:
    return rules[SLOTS].get(slot, 1)


def whole_piece(rules: Ruleset, line: str) -> Piece | None:
    """As `piece_of`, but one that the line does not say enough about is refused."""
    piece = piece_of(rules, line)
    if piece and piece.lacks:
        raise Refusal(f"The {line} needs {piece.lacks}.")
    return piece
