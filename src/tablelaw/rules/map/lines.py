"""Straight lines on the grid. A point is named as the square whose top left corner it is."""

from collections.abc import Callable, Iterator
from math import gcd

from tablelaw.engine.state.grid import Square
from tablelaw.rules.map.squares import Space

Blocks = Callable[[Square], bool]


def crossed(start: Square, end: Square, scale: int = 1) -> Iterator[Square]:
    """The squares whose insides a line passes through, in order. Its ends are given in `scale`ths of a square."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    if (not across and not x % scale) or (not down and not y % scale) or start == end:
        return
    wide, tall = abs(across) or 1, abs(down) or 1
    whole = wide * tall  # how far along it is, is counted in these parts
    cuts = {0, whole}
    cuts.update(abs(edge - x) * tall for edge in _edges(x, end[0], scale))
    cuts.update(abs(edge - y) * wide for edge in _edges(y, end[1], scale))
    ordered, unit = sorted(cuts), 2 * whole
    for middle in map(int.__add__, ordered, ordered[1:]):
        yield (x * unit + across * middle) // (unit * scale), (y * unit + down * middle) // (unit * scale)


def _edges(one: int, other: int, scale: int) -> range:
    return range((min(one, other) // scale + 1) * scale, max(one, other), scale)


def centre(square: Square) -> Square:
    """In halves of a square."""
    return 2 * square[0] + 1, 2 * square[1] + 1


def is_pinch(point: Square, wall: Blocks) -> bool:
    """Whether two walls meet here corner to corner, with open squares on both sides."""
    x, y = point
    falling, rising = (wall((x - 1, y - 1)), wall(point)), (wall((x, y - 1)), wall((x - 1, y)))
    return (all(falling) and not any(rising)) or (all(rising) and not any(falling))


def is_clear(start: Square, end: Square, wall: Blocks) -> bool:
    """A line may run along a wall's face, but not between two walls that touch."""
    if any(map(wall, crossed(start, end))):
        return False
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    if not down and any(wall((at, y - 1)) and wall((at, y)) for at in range(min(x, end[0]), max(x, end[0]))):
        return False
    if not across and any(wall((x - 1, at)) and wall((x, at)) for at in range(min(y, end[1]), max(y, end[1]))):
        return False
    parts = gcd(across, down)
    return not any(is_pinch((x + across * at // parts, y + down * at // parts), wall) for at in range(1, parts))


def open_points(space: Space, wall: Blocks) -> list[Square]:
    return [point for point in space.points() if not is_pinch(point, wall)] or [space.square]


def sees(one: Space, other: Space, wall: Blocks) -> bool:
    """Whether there is any clear line between two spaces."""
    ends = open_points(other, wall)
    return any(is_clear(start, end, wall) for start in open_points(one, wall) for end in ends)


def is_exposed(one: Space, other: Space, wall: Blocks, body: Blocks | None = None) -> bool:
    """Whether one of the first's corners has lines to all of the other's that no wall or body is in the way of."""
    ends = [point for point in other.corners() if not is_pinch(point, wall)]
    return any(
        all(is_clear(start, end, wall) and not (body and any(map(body, crossed(start, end)))) for end in ends)
        for start in open_points(one, wall)
    )


def flank(one: Space, other: Space, target: Space) -> bool:
    """Whether a line between the centres of a square of each passes through opposite borders of the target."""
    left, top, right, bottom = (2 * edge for edge in (*target.square, *target.corners()[-1]))
    return any(
        _through(a, b, left, right, top, bottom) or _through(a[::-1], b[::-1], top, bottom, left, right)
        for a in map(centre, one.squares())
        for b in map(centre, other.squares())
    )


def _through(a: Square, b: Square, near: int, far: int, low: int, high: int) -> bool:
    (x, y), (end_x, end_y) = sorted((a, b))
    run = end_x - x
    return (
        x < near
        and end_x > far
        and all(low * run <= y * run + (end_y - y) * (edge - x) <= high * run for edge in (near, far))
    )


def straight(start: Square, end: Square) -> list[Square]:
    """The steps that keep closest to a straight line, without the first square."""
    across, down = end[0] - start[0], end[1] - start[1]
    count = max(abs(across), abs(down))
    return [
        (start[0] + (2 * across * at + count) // (2 * count), start[1] + (2 * down * at + count) // (2 * count))
        for at in range(1, count + 1)
    ]


def lane(start: Space, end: Square) -> list[Square]:
    """The squares that any line from a space to where it ends up passes through, the nearest first."""
    across, down = end[0] - start.x, end[1] - start.y
    starts = [*((2 * x, 2 * y) for x, y in start.points()), *map(centre, start.squares())]
    swept = {square for x, y in starts for square in crossed((x, y), (x + 2 * across, y + 2 * down), 2)}
    return sorted(swept - {*start.squares()}, key=lambda square: (start.feet_to(Space(*square)), square))
