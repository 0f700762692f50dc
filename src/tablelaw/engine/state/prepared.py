"""An encounter that the GM has made ready. Its creatures are only sheets until it is used."""

from msgspec import Struct

from tablelaw.engine.state.grid import Grid, Square
from tablelaw.sheets.sheet import Sheet


class Group(Struct, frozen=True, omit_defaults=True):
    """Creatures that are alike. They get their numbers when they come to the table."""

    sheet: Sheet
    count: int = 1
    hidden: bool = False
    waiting: bool = False
    owner: str = ""  # the name of an earlier group, which is of one creature


class Prepared(Struct, frozen=True, omit_defaults=True):
    name: str
    groups: tuple[Group, ...] = ()
    grid: Grid | None = None
    places: dict[str, tuple[Square, int]] = {}  # a square and a height, by `NAME/2` for the second of that name
