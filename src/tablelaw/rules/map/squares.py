"""Squares' names, the space that a creature fills, and distances."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.grid import Grid, Square
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.tags import size_now

FEET = 5  # in a square
_NAME = re.compile(r"([a-z]{1,3}) ?([0-9]{1,4})")
_SIDES = {"large": 2, "huge": 3, "gargantuan": 4, "colossal": 6}
_MOST_SIDE = 20


def column_name(x: int) -> str:
    return (column_name(x // 26 - 1) if x >= 26 else "") + chr(ord("A") + x % 26)


def name_of(square: Square) -> str:
    return f"{column_name(square[0])}{square[1] + 1}"


def is_square(typed: str) -> bool:
    return bool(_NAME.fullmatch(typed.strip().lower()))


def read_square(grid: Grid, typed: str) -> Square:
    if not (found := _NAME.fullmatch(typed.strip().lower())):
        raise Refusal(f"'{typed[:40]}' is no square. Write a column and a row, as in C4.")
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("a") + 1
    if not grid.holds(square := (column - 1, int(found[2]) - 1)):
        last = name_of((grid.width - 1, grid.height - 1))
        raise Refusal(f"{found[1].upper()}{found[2]} is off the map, which runs from A1 to {last}.")
    return square


def steps(across: int, down: int, up: int = 0) -> int:
    """How many squares an offset counts as: every second diagonal is two."""
    flat = max(across, down) + min(across, down) // 2
    return max(flat, up) + min(flat, up) // 2


class Space(NamedTuple):
    """A cube of squares, by its top left one."""

    x: int
    y: int
    side: int = 1
    z: int = 0  # in squares above the ground

    @property
    def square(self) -> Square:
        return self.x, self.y

    def at(self, square: Square) -> "Space":
        return Space(square[0], square[1], self.side, self.z)

    def squares(self) -> list[Square]:
        return [(self.x + across, self.y + down) for down in range(self.side) for across in range(self.side)]

    def points(self) -> Iterator[Square]:
        """The corners of all its squares."""
        return iter(Space(self.x, self.y, self.side + 1).squares())

    def corners(self) -> list[Square]:
        return [(self.x + across, self.y + down) for down in (0, self.side) for across in (0, self.side)]

    def gaps(self, other: "Space") -> tuple[int, int, int]:
        """From its nearest square to the other's: across, down and up."""
        mine, theirs = self.side - 1, other.side - 1
        return (
            max(0, other.x - self.x - mine, self.x - other.x - theirs),
            max(0, other.y - self.y - mine, self.y - other.y - theirs),
            max(0, other.z - self.z - mine, self.z - other.z - theirs),
        )

    def feet_to(self, other: "Space") -> int:
        return FEET * steps(*self.gaps(other))

    def feet_moved(self, end: "Space") -> int:
        """To get there in a straight line. For a big creature that is farther than `feet_to`."""
        return FEET * steps(abs(end.x - self.x), abs(end.y - self.y))

    def overlaps(self, other: "Space") -> bool:
        return self.gaps(other) == (0, 0, 0)

    def reaches(self, other: "Space", feet: int) -> bool:
        """10 feet of reach takes in the second diagonal."""
        gaps = self.gaps(other)
        return FEET * steps(*gaps) <= feet or (feet == 2 * FEET and max(gaps) <= 2)


def side_of(who: Creature) -> int:
    sheet, size = who.sheet, size_now(who.stats)
    if sheet.space and size == sheet.size:
        return min(_MOST_SIDE, max(1, int(sheet.space // FEET)))
    return _SIDES.get(size, 1)


def space_of(who: Creature) -> Space:
    assert who.square is not None
    return Space(*who.square, side_of(who), who.height // FEET)


def shares_squares(who: Creature) -> bool:
    """It has to enter a foe's square to attack, as the very small and swarms do."""
    sheet, size = who.sheet, size_now(who.stats)
    reachless = sheet.reach == 0 and size == sheet.size
    return size in ("fine", "diminutive", "tiny") or reachless or "swarm" in sheet.subtypes


def is_masked(grid: Grid, who: Creature) -> bool:
    """Whether the players cannot see where it stands. They always see their own."""
    return bool(grid.masks) and who.player is None and all(map(grid.is_masked, space_of(who).squares()))
