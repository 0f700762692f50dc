"""The battle map as it is stored. Rules give it its meaning."""

from msgspec import Struct

Square = tuple[int, int]  # its column and its row, from 0 at the top left
FLOOR, WALL, DIFFICULT = ".", "#", "~"
MASKED = "?"


class Picture(Struct, frozen=True, omit_defaults=True):
    """One that the campaign keeps, and how many of its pixels lie outside the grid at each edge."""

    hash: str
    width: int
    height: int
    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0


class Grid(Struct, frozen=True, omit_defaults=True):
    """A string for each row, so that the log keeps only the rows that were painted."""

    rows: tuple[str, ...]
    masks: tuple[str, ...] = ()  # alike, with MASKED where the players have not seen; or none
    picture: Picture | None = None

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def is_masked(self, square: Square) -> bool:
        return bool(self.masks) and self.holds(square) and self.masks[square[1]][square[0]] == MASKED
