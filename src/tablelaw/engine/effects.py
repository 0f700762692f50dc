"""What lies on a creature for a while: conditions, spells, stances and the GM's own modifiers."""

import re
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from tablelaw.engine.parts import Book
from tablelaw.errors import Refusal
from tablelaw.sheets.sheet import ABILITIES
from tablelaw.text import plain_dashes, slug, suggestion


class Modifier(Struct, frozen=True, omit_defaults=True):
    stat: str
    value: int
    type: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, (f"{self.value:+}", self.type, self.stat)))

    def in_words(self) -> str:
        """For the story: `+2 morale Will`, `+4 competence CMD (bull rush)`."""
        root, _, detail = self.stat.replace("-", " ").replace("_", " ").partition(".")
        name = root.upper() if root in ("ac", "eac", "kac", "cmb", "cmd", "sr", "dr") else root
        if root in ABILITIES or (detail and root in ("save", "skill")):
            name = (detail or root).title()
        elif root == "against":
            name = f"saves against {detail}"
        elif detail:
            name += f" ({detail})"
        elif root in ("save", "skill"):
            name += "s"
        return " ".join(filter(None, (f"{self.value:+}", self.type, name)))


class Ends(Struct, frozen=True, omit_defaults=True):
    """The round in which an effect ends, and the turn or creature whose start or end marks it.

    The edge `turn` is a start, for an effect that also ends with the fight or, outside one, with the action.
    """

    round: int
    at: str = ""
    edge: Literal["start", "end", "turn"] = "start"


class Effect(Struct, frozen=True, omit_defaults=True):
    name: str  # a condition, or any other label
    source: str = ""  # the rule that keeps it; it goes when that rule is switched off
    modifiers: tuple[Modifier, ...] = ()
    conditions: tuple[str, ...] = ()  # more conditions or flags that come with it
    ends: Ends | None = None
    once: str = ""  # the next roll of this kind takes the modifiers, and uses the effect up
    against: str = ""  # and only a roll against this creature
    note: str = ""  # what it concerns, such as the weapon that was dropped
    value: int = 0  # a number for its rule, such as a caster level
    quiet: bool = False  # bookkeeping, which is not listed among the conditions


class Condition(Struct, frozen=True, forbid_unknown_fields=True):
    text: str = ""
    phrase: str = ""  # to follow "is", if its name does not: "in shock"
    modifiers: tuple[str, ...] = ()  # "-2 attack"
    implies: tuple[str, ...] = ()  # other conditions, which are listed with it
    flags: tuple[str, ...] = ()  # what rules ask about, such as "no-actions"
    supersedes: tuple[str, ...] = ()  # milder conditions, whose modifiers then lapse
    worsens: Mapping[str, str] = {}  # when it is added to that condition, the result
    spares: tuple[str, ...] = ()  # creature types and printed immunities that are proof against it
    tacit: bool = False  # the story leaves it out when another condition implies it
    visible: bool = True  # to the other side


CONDITIONS = Book("conditions", Condition)
STATS = Book("stats", str)  # what a modifier may name, and the stat that each name means

_MODIFIER = re.compile(r"\s*([+-]\s*\d{1,6})\s+(\S.*)")


def read_modifier(text: str, stats: Mapping[str, str]) -> Modifier:
    """`+2 morale attack`, `-2 AC` or `+4 competence climb`."""
    match = _MODIFIER.fullmatch(plain_dashes(text).lower().rstrip())
    if not match:
        raise Refusal(f"'{text}' is no modifier. Write one as '+2 morale attack' or '-2 ac'.")
    value = int("".join(match[1].split()))
    words = [word for word in match[2].split() if word not in ("bonus", "penalty", "to", "on")] or [""]
    for bonus_type, name in (("", words), (words[0], words[1:])):
        root, dot, detail = " ".join(name).partition(".")
        if stat := stats.get(slug(root)):
            return Modifier(stat + dot + slug(detail), value, "" if bonus_type == "untyped" else bonus_type)
    raise Refusal(f"'{text}' names nothing that can be modified.{suggestion(words[-1], stats)}")
