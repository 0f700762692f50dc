"""The one slot through which rules ask where creatures stand. With no map nothing is known, and flags say it all."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple

from tablelaw.engine.commands import MAX_LABEL, Word
from tablelaw.engine.rulesets.parts import Slot
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.grid import Grid
from tablelaw.engine.state.world import World
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal

if TYPE_CHECKING:
    from tablelaw.engine.rolls import Roll
    from tablelaw.rules.d20.attack.attacks import Assault
    from tablelaw.rules.d20.attack.blow import Blow
    from tablelaw.rules.d20.attack.weapons import Weapon

MAX_SIDE = 250  # squares
MAX_HEIGHT = 5_000  # feet
TOUCH = 5  # as a range, it stands for a creature's natural reach
ON_ALL_FOURS = "on-all-fours"  # the flag of a form that is long and not tall, and so reaches less far
AimedAt = Annotated[
    str, Word("On a map: where a burst is centred, or what a cone or a line runs toward.", longest=MAX_LABEL)
]


class Area(NamedTuple):
    name: str  # of the spell or the power
    shape: str  # burst, spread, cone, line or aura
    size: int  # in feet
    range: int = 0  # to where a burst starts; with 0 it may be anywhere in sight
    square: str = ""  # as it was typed
    drift: tuple[int, int] = (0, 0)  # of a miss: eighths of a turn to the left of falling short, and feet


class Way(NamedTuple):
    """What a user says of one move."""

    to: str
    via: tuple[str, ...] = ()
    pace: str = "move"  # or step, double, withdraw or run
    height: int | None = None


class Ground:
    """The answers for a creature that is on no map."""

    def feet(self, who: Creature, other: Creature) -> int | None:
        return None

    def threatening(self, who: Creature, deed: str = "") -> list[Creature]:
        """Those whom a deed provokes. Any but `shoot` and `cast` does so only in Pathfinder."""
        return []

    def threatens(self, who: Creature, other: Creature) -> bool:
        """For one that the rules say is provoked."""
        return True

    def weapon_against(self, who: Creature, other: Creature) -> Weapon | None:
        """The best of those that it threatens with that reaches."""
        return None

    def partners(self, roll: Roll, allies: list[Creature]) -> list[Creature]:
        """Those of a roller's allies who stand where a teamwork feat needs them."""
        return allies

    def approach(self, assault: Assault) -> None:
        """Refuse an attack that cannot get to its targets, and make a charge's move."""

    def out_of_reach(self, who: Creature, target: Creature, weapon: Weapon) -> str:
        """Why a blow cannot be struck, if it cannot."""
        return ""

    def survey(self, blow: Blow) -> None:
        """Add to a blow's circumstances."""

    def judge_range(self, blow: Blow) -> None:
        """Count the range increments to its target."""

    def require_range(self, who: Creature, targets: Sequence[Creature], feet: int, what: str) -> None:
        """Refuse a target that is farther away, or behind a wall."""

    def require_within(self, who: Creature, targets: Sequence[Creature], area: Area) -> None:
        """Refuse one who is named as being in an area that could not get to it."""

    def caught(self, who: Creature, area: Area) -> list[Creature] | None:
        """Who is in an area, or None if only the GM knows."""
        if area.square:
            raise off_the_map(who)
        return None

    def splashed(self, who: Creature, target: Creature) -> list[Creature]:
        """Those beside the target of a bomb or a flask."""
        return []

    def aimed_at(self, who: Creature, weapon: Weapon, area: Area) -> tuple[list[Creature], int]:
        """Who is in a weapon's area, the nearest first; and how many range increments away it is aimed."""
        raise off_the_map(who)

    def travel(self, who: Creature, way: Way) -> None:
        raise off_the_map(who)

    def shove(self, mover: Creature, who: Creature, feet: int) -> None:
        """Push a creature away or, by less than 0, pull it closer."""

    def draw_in(self, holder: Creature, who: Creature) -> None:
        """Bring one who is seized at a distance next to its holder."""

    def make_room(self, who: Creature) -> None:
        """For one that has grown."""

    def turn_begins(self, who: Creature) -> None:
        """Let auras and gazes work."""


NO_MAP = Ground()
GROUND: Slot[Callable[[Table], Ground]] = Slot("where creatures stand", lambda table: NO_MAP)


def ground(table: Table, who: Creature) -> Ground:
    """What is known of where this creature stands."""
    return NO_MAP if who.square is None or table.world.grid is None else table.rules[GROUND](table)


def grid_of(world: World) -> Grid:
    if world.grid is None:
        raise Refusal("There is no map.", "Lay one out with {map new} or {map load}.")
    return world.grid


def off_the_map(who: Creature) -> Refusal:
    if who.square is not None:
        return Refusal("Under these rules the map only shows where everyone stands.", "Move them with {place}.")
    return Refusal(f"{who.name} is not on a map, so no square can be named.", "The GM puts it on one with {place}.")
