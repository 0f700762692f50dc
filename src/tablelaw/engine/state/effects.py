"""What lies on a creature for a while: conditions, spells, stances and the GM's own modifiers."""

import re
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from tablelaw.engine.abilities import Ability, Origin
from tablelaw.engine.rulesets.parts import Book
from tablelaw.errors import Refusal
from tablelaw.text import plain_dashes, slug, suggestion


class Modifier(Struct, frozen=True, omit_defaults=True):
    stat: str
    value: int
    type: str = ""
    when: tuple[str, ...] = ()  # clauses that are settled at each roll; with none it always counts

    def __str__(self) -> str:
        proviso = f"if {' and '.join(self.when)}" if self.when else ""
        return " ".join(filter(None, (f"{self.value:+}", self.type, self.stat, proviso)))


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
    against: str = ""  # the creature that it marks, or that the one roll must be against
    note: str = ""  # prose, for the GM
    quiet: bool = False  # bookkeeping, which is not listed among the conditions
    id: int = 0  # effects that share one are linked, and end together
    parent: int = 0  # it ends with the effect that has this id, on whomever that lies
    origin: Origin | None = None  # who caused it, and with what
    amount: str = ""  # dice, as of a bleed
    triggers: tuple[Ability, ...] = ()
    until: tuple[str, ...] = ()  # what else ends it
    counts: dict[str, int] = {}  # such as the uses that are left. Replace the effect to change one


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
    ending: str = ""  # to follow the name when it ends, if "is no longer" does not do: "looks again"
    untold: bool = False  # the story never tells that it has begun or ended
    visible: bool = True  # to the other side
    triggers: tuple[Ability, ...] = ()
    until: tuple[str, ...] = ()  # what ends it
    amount: str = ""  # dice for its triggers, unless the effect states its own
    adds: bool = False  # several amounts add up; otherwise the worst counts


CONDITIONS = Book("conditions", Condition)
STATS = Book("stats", str)  # what a modifier may name, and the stat that each name means

_MODIFIER = re.compile(r"\s*([+-]\s*\d{1,6})\s+(\S.*)")


def with_proviso(text: str) -> tuple[str, tuple[str, ...]]:
    """A modifier or a flag, and the clauses after its `if`."""
    plain, _, clauses = text.partition(" if ")
    return plain, tuple(clause.strip() for clause in clauses.split(" and ")) if clauses else ()


def read_modifier(text: str, stats: Mapping[str, str]) -> Modifier:
    """A number, perhaps a type, a stat and perhaps a proviso: `+2 morale attack if other.evil`."""
    plain, when = with_proviso(plain_dashes(text).lower())
    match = _MODIFIER.fullmatch(plain.rstrip())
    if not match:
        raise Refusal(f"'{text}' is no modifier. Write one as '+2 morale attack' or '-2 attack'.")
    value = int("".join(match[1].split()))
    words = [word for word in match[2].split() if word not in ("bonus", "penalty", "to", "on")] or [""]
    for bonus_type, name in (("", words), (words[0], words[1:])):
        root, dot, detail = " ".join(name).partition(".")
        if stat := stats.get(slug(root)):
            stat, implied = with_proviso(stat + dot + slug(detail))
            return Modifier(stat, value, "" if bonus_type == "untyped" else bonus_type, implied + when)
    raise Refusal(f"'{text}' names nothing that can be modified.{suggestion(words[-1], stats)}")
