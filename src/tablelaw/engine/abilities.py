"""An ability as data: a trigger, a condition, a cost, targets and outcomes. Rules give the words their meaning."""

from typing import Any, Literal

from msgspec import Struct

Formula = int | bool | str  # a string may hold formulas in braces; a tag is true or false
Outcomes = tuple[dict[str, Any], ...]  # each has one verb, and stays plain data so that a paused task can hold it


def as_typed(field: str) -> str:
    """`if` and `for` are keywords in Python, and not in TOML."""
    return field.removesuffix("_")


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, rename=as_typed):
    """Something that users write in TOML."""


class Cost(Data, frozen=True):
    action: str = "none"
    on_self: str = ""  # the action when it is its own only target, if that differs
    uses: Formula = ""  # the size of its pool
    per: str = "rest"  # what fills the pool again
    pool: str = ""  # if it is not the ability's own
    points: Formula = 1
    upkeep: bool = False  # it is switched on, and any pool pays again at the start of each turn
    ends: tuple[str, ...] = ()  # what else stops the upkeep, besides a fall
    recharge: str = ""  # a span


class Targets(Data, frozen=True):
    who: Literal["others", "self", "allies", "any", "mark"] = "others"
    count: Formula = ""  # at most; 0 is any number, as an area has
    range: Formula = ""  # in feet
    shape: str = ""
    size: Formula = ""  # of the shape, in feet
    bolts: Formula = ""  # that the targets share
    apart: bool = False  # each bolt has the outcomes to itself
    if_: tuple[str, ...] = ()  # whoever fails it is not affected
    skip: Formula = ""  # how many of those who meet `skip_if` are left out
    skip_if: tuple[str, ...] = ()


class Ability(Data, frozen=True):
    text: str = ""
    like: str = ""  # another, whose keys serve where this one says nothing
    kind: str = ""
    played: Literal["full", "partly", "text"] = "full"
    unplayed: str | None = None  # what the GM is shown of one that is not played in full, if not all of its text
    printed: bool = False  # it was read from a stat block, and so is never refused for a slip
    values: dict[str, Formula] = {}  # for formulas
    needs: tuple[str, ...] = ()  # values without which it is only text
    weapons: tuple[str, ...] = ()  # that carry it
    choices: tuple[str, ...] = ()  # for --at
    descriptors: tuple[str, ...] = ()
    on: tuple[str, ...] = ()  # with none, it is used, unless it only stands
    if_: tuple[str, ...] = ()
    optional: bool = False
    cost: Cost = Cost()
    targets: Targets = Targets()
    do: Outcomes = ()
    modifiers: tuple[str, ...] = ()  # these three stand for as long as the creature has it
    flags: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    triggers: tuple["Ability", ...] = ()  # that come with it


class Origin(Struct, frozen=True, omit_defaults=True):
    """What was settled when an ability was set off. Its outcomes and its effects keep it."""

    who: str  # an id
    name: str
    kind: str = ""  # "spell", "su"...
    values: dict[str, Formula] = {}  # worked out
    descriptors: tuple[str, ...] = ()
    shape: str = ""
    depth: int = 0  # how many triggers have led to it
