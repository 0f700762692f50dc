"""Laying out a grid, painting it, and putting creatures on it."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from tablelaw.engine.narration import secret
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.grid import DIFFICULT, FLOOR, MASKED, WALL, Grid, Picture, Square
from tablelaw.engine.state.world import World
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.map.ground import MAX_HEIGHT, MAX_SIDE, grid_of
from tablelaw.rules.map.squares import FEET, Space, is_masked, name_of, read_square, shares_squares, side_of, space_of


def _check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise Refusal(f"A map is from 1 to {MAX_SIDE} squares each way, and that is {width} by {height}.")


def blank_grid(size: str) -> Grid:
    if not (found := re.fullmatch(r"([0-9]{1,9}) ?(?:[x×*]|by) ?([0-9]{1,9})", size.strip().lower())):
        raise Refusal(f"Write a map's size as columns by rows, such as 20x15, not '{size[:40]}'.")
    _check_size(width := int(found[1]), height := int(found[2]))
    return Grid((FLOOR * width,) * height)


def lined_up(grid: Grid, picture: Picture) -> Grid:
    across, down = picture.width - picture.left - picture.right, picture.height - picture.top - picture.bottom
    if min(picture.left, picture.top, picture.right, picture.bottom) < 0:
        raise Refusal("A margin is 0 pixels or more.")
    if across < grid.width or down < grid.height:
        raise Refusal(
            f"The picture is {picture.width} by {picture.height} pixels, and less than one is left for each square."
        )
    return replace(grid, picture=picture)


def read_grid(text: str) -> Grid:
    """Spaces and blank lines are layout."""
    rows = {number: row for number, line in enumerate(text.splitlines(), 1) if (row := "".join(line.split()))}
    if not rows:
        raise Refusal("That map has no squares.")
    width = len(next(iter(rows.values())))
    for number, row in rows.items():
        if odd := row.lstrip(FLOOR + WALL + DIFFICULT):
            raise Refusal(f"Line {number} has '{odd[0]}'. A map is made of . floor, # wall and ~ difficult ground.")
        if len(row) != width:
            raise Refusal(f"Line {number} has {len(row)} squares, and the first row has {width}.")
    _check_size(width, len(rows))
    return Grid(tuple(rows.values()))


def _blocks(grid: Grid, typed: Iterable[str]) -> list[tuple[range, range]]:
    """The columns and rows of each of `B2`, `B2:D4` or `all`."""
    found = []
    for piece in [piece.strip() for text in typed for piece in text.split(",") if piece.strip()]:
        if piece.lower() == "all":
            found.append((range(grid.width), range(grid.height)))
            continue
        first, _, last = piece.replace("-", ":").partition(":")
        (x, y), (end_x, end_y) = read_square(grid, first), read_square(grid, last or first)
        found.append((range(min(x, end_x), max(x, end_x) + 1), range(min(y, end_y), max(y, end_y) + 1)))
    if not found:
        raise Refusal("Name the squares, as in B2, B2:D4 or all.")
    return found


def _filled(grid: Grid, rows: tuple[str, ...], typed: Iterable[str], mark: str) -> tuple[str, ...]:
    filled = list(rows)
    for columns, down in _blocks(grid, typed):
        for y in down:
            filled[y] = filled[y][: columns.start] + mark * len(columns) + filled[y][columns.stop :]
    return tuple(filled)


def painted(grid: Grid, standing: Iterable[Creature], typed: Iterable[str], mark: str) -> Grid:
    grid = replace(grid, rows=_filled(grid, grid.rows, typed, mark))
    for who in standing if mark == WALL else ():
        if not who.has("dead") and (walled := _walled(grid, space_of(who))):
            raise Refusal(f"{who.name} stands in {name_of(walled)}, so it cannot be a wall.")
    return grid


def masked(grid: Grid, typed: Iterable[str], on: bool) -> Grid:
    masks = _filled(grid, grid.masks or (FLOOR * grid.width,) * grid.height, typed, MASKED if on else FLOOR)
    return replace(grid, masks=masks if any(MASKED in row for row in masks) else ())


def _walled(grid: Grid, space: Space) -> Square | None:
    return next(((x, y) for x, y in space.squares() if grid.holds((x, y)) and grid.rows[y][x] == WALL), None)


def check_height(feet: int) -> None:
    if not 0 <= feet <= MAX_HEIGHT or feet % FEET:
        raise Refusal(f"A height is from 0 to {MAX_HEIGHT:,} feet, in steps of {FEET}.")


def check_fit(grid: Grid, who: Creature, space: Space) -> None:
    """Refuse a space that is off the map or in a wall."""
    big = f"{who.name} fills {space.side} by {space.side} squares from {name_of(space.square)}"
    if not all(map(grid.holds, space.squares())):
        raise Refusal(f"{big}, and the map ends at {name_of((grid.width - 1, grid.height - 1))}.")
    if walled := _walled(grid, space):
        raise Refusal(f"{big}, and {name_of(walled)} is a wall." if space.side > 1 else f"{name_of(walled)} is a wall.")


def in_the_way(who: Creature, space: Space, others: Iterable[Creature]) -> Creature | None:
    """Whoever keeps a creature from stopping in a space."""
    if shares_squares(who):
        return None
    there = (each for each in others if each is not who and space.overlaps(space_of(each)))
    return next((each for each in there if not each.has("dead")), None)


def on_map(world: World) -> list[Creature]:
    return [who for who in world.creatures.values() if who.square is not None]


def spoken(grid: Grid, square: Square, who: Creature) -> str:
    """A square's name in the story. Players do not learn where a foe is behind a mask."""
    unseen = who.player is None and all(map(grid.is_masked, Space(*square, side_of(who)).squares()))
    return secret(name_of(square), "somewhere unseen") if unseen else name_of(square)


def lay_out(table: Table, grid: Grid | None) -> None:
    """Another map takes everyone off the last."""
    table.require_free()
    table.world.grid = grid
    for who in table.world.creatures.values():
        who.square, who.height = None, 0
    table.tell(
        f"A map of {grid.width} by {grid.height} squares is laid out." if grid else "The map is put away.", kind="books"
    )


def place(table: Table, who: Creature, typed: str, height: int) -> None:
    grid = grid_of(table.world)
    if who.has("dead") and who.id in table.world.fallen.remains:
        raise Refusal(f"{who.name} is dead, and has left the table.", "Raise it with {set} first.")
    check_height(height)
    space = Space(*read_square(grid, typed), side_of(who), height // FEET)
    check_fit(grid, who, space)
    if other := in_the_way(who, space, on_map(table.world)):
        table.forbid(f"{other.name} is in the way of {who.name} at {name_of(space.square)}", "map")
    who.square, who.height = space.square, height
    up = f", {height} feet up" if height else ""
    table.tell(f"{who.name} is at {name_of(space.square)}{up}.", who, secret=is_masked(grid, who), kind="books")
