"""The moments in a creature's life that rules of any game contribute to."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import Struct

from tablelaw.engine.rulesets.parts import Slot, Step
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.world import Fight, World
from tablelaw.engine.table import Table
from tablelaw.rules.core.time.seats import seat
from tablelaw.sheets.sheet import Sheet


class Passing(NamedTuple):
    """Whole minutes and hours that the clock has crossed. It never crosses more than one hour at once."""

    who: Creature
    minutes: int
    hours: int


class Editing(Struct, eq=False):
    """Hooks replace `sheet`, or refuse it. The creature still has its old one."""

    who: Creature
    sheet: Sheet
    follow: bool  # stated totals move with what they rest on


EDITED = Step[Editing]("edit a sheet")


class Resting(NamedTuple):
    who: Creature
    hours: int
    nights: int  # of healing: 0 for a nap, 1 for a night, and 2 for each whole day in bed


class Marked(Struct, frozen=True):
    who: Creature
    effect: Effect


# After a creature joins, and again after a GM's edit or a change of rules: a hook must be safe to repeat.
ENLIST = Step[Creature]("enlist")
# Make its conditions agree with its figures.
SETTLE = Step[Creature]("settle")
# Bind these with `when=`, and only while there is work to do: `wait` skips ahead once nobody has such a hook.
TURN_START = Step[Creature]("turn start")
TURN_END = Step[Creature]("turn end")
TIME = Step[Passing]("time passing")
REST = Step[Resting]("rest")
AFFLICTED = Step[Marked]("effect begins")
EXPIRED = Step[Marked]("effect ends")
LEAVING = Step[Creature]("leave the table")
JOIN_FIGHT = Step[Creature]("join fight")
FIGHT_END = Step[Fight]("fight end")


def _in_listed_order(table: Table, fight: Fight, joining: list[Creature]) -> None:
    for who in joining:
        seat(fight, (who.id,), ())


INITIATIVE: Slot[Callable[[Table, Fight, list[Creature]], None]] = Slot("the order of turns", _in_listed_order)
BRING_ON: Slot[Callable[[Table, Sequence[str]], list[Creature]]] = Slot(
    "what encounters bring", lambda table, names: []
)
BLOCK: Slot[Callable[[World, Fight], int]] = Slot(
    "how many more turns go with the one that begins", lambda world, fight: 0
)
RANKS: Slot[tuple[str, ...]] = Slot("the ranks that a creature can have", ())
VITALITY: Slot[Callable[[Creature], float]] = Slot("how hurt one looks", lambda who: who["hp"] / (who.stats["hp"] or 1))


def review(table: Table, who: Creature) -> None:
    """Let every rule look a creature over, after a change that came from outside the rules."""
    ENLIST.run(table, who, who)
    SETTLE.run(table, who, who)
