"""Where an area falls, and who is in it. Working that out changes nothing."""

from collections.abc import Iterable
from typing import NamedTuple

from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.grid import Square
from tablelaw.errors import Refusal
from tablelaw.rules.map import shapes
from tablelaw.rules.map.field import Field
from tablelaw.rules.map.ground import Area
from tablelaw.rules.map.lines import is_clear, open_points, sees
from tablelaw.rules.map.routes import Forbid
from tablelaw.rules.map.squares import FEET, Space, name_of, read_square, space_of, steps


class Spread(NamedTuple):
    squares: list[Square]
    caught: list[Creature]


def in_aura(field: Field, who: Creature, other: Creature, feet: int) -> bool:
    own, space = space_of(who), space_of(other)
    return own.feet_to(space) <= feet and sees(own, space, field.wall)


def check_aim(field: Field, who: Creature, area: Area, forbid: Forbid) -> None:
    """Refuse a square that the area cannot be aimed at."""
    own, square = space_of(who), read_square(field.grid, area.square)
    name = name_of(square)
    if area.shape == "aura":
        raise Refusal(f"{area.name.capitalize()} spreads from {who.name}, so it takes no square.")
    if area.shape in ("cone", "line"):
        if square in own.squares():
            raise Refusal(f"{name} is where {who.name} stands. A {area.shape} runs toward some other square.")
        return
    if field.wall(square):
        raise Refusal(f"{name} has not been seen yet." if field.unknown(square) else f"{name} is a wall.")
    if area.range and (feet := feet_to_point(own, square)) > area.range:
        forbid(f"{name} is {feet} feet away, and the range of {area.name} is {area.range} feet")
    if not any(is_clear(start, square, field.wall) for start in open_points(own, field.wall)):
        forbid(f"There is no clear line from {who.name} to the corner of {name}")


def feet_to_point(space: Space, point: Square) -> int:
    return FEET * min(steps(abs(point[0] - x), abs(point[1] - y), space.z) for x, y in space.points())


def _landing(own: Space, square: Square, eighths: int, feet: int) -> Square:
    across, down = shapes.heading(Space(*square), own, eighths)
    return square[0] + across * feet // FEET, square[1] + down * feet // FEET


def spread(field: Field, who: Creature, area: Area, among: Iterable[Creature]) -> Spread:
    """With no square it spreads from the creature, which is then among those caught."""
    own, grid = space_of(who), field.grid
    if not area.square:
        caught = [each for each in among if in_aura(field, who, each, area.size)]
        return Spread(shapes.around(grid, own, area.size, field.wall), caught)
    square = _landing(own, read_square(grid, area.square), *area.drift)
    if area.shape in ("cone", "line"):
        squares = (shapes.cone if area.shape == "cone" else shapes.line)(grid, own, square, area.size, field.wall)
    else:
        squares = (shapes.spread if area.shape == "spread" else shapes.burst)(grid, square, area.size, field.wall)
    covered = set(squares)

    def is_in(space: Space, part: Square) -> bool:
        if area.shape in ("cone", "line"):
            return not own.gaps(space)[2] or own.feet_to(space) <= area.size
        return shapes.from_point(square, part, space.z and space.z + 1) <= area.size

    spaces = {each: space_of(each) for each in among}
    caught = [
        each for each, at in spaces.items() if any(is_in(at, part) for part in covered.intersection(at.squares()))
    ]
    return Spread(squares, caught)
