"""The squares of a burst, a spread, a cone and a line."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from math import atan2, cos, pi, sin

from tablelaw.engine.state.grid import Grid, Square
from tablelaw.rules.map.lines import Blocks, centre, crossed, is_clear, open_points, sees
from tablelaw.rules.map.paths import halves_within
from tablelaw.rules.map.squares import FEET, Space, steps


def from_point(point: Square, square: Square, up: int = 0) -> int:
    """In feet, to the square's far corner."""
    across, down = (at - start + 1 if at >= start else start - at for at, start in zip(square, point, strict=True))
    return FEET * steps(across, down, up)


def _near(grid: Grid, space: Space, feet: int) -> Iterator[Square]:
    far = feet // FEET
    for y in range(max(0, space.y - far), min(grid.height, space.y + space.side + far)):
        for x in range(max(0, space.x - far), min(grid.width, space.x + space.side + far)):
            yield x, y


def _reached(point: Square, square: Square, wall: Blocks) -> bool:
    return not wall(square) and any(is_clear(point, end, wall) for end in open_points(Space(*square), wall))


def burst(grid: Grid, point: Square, feet: int, wall: Blocks) -> list[Square]:
    within = (square for square in _near(grid, Space(*point), feet) if from_point(point, square) <= feet)
    return [square for square in within if _reached(point, square, wall)]


def spread(grid: Grid, point: Square, feet: int, wall: Blocks) -> list[Square]:
    """A burst that also turns corners, as far as it could walk."""
    heap = [(3, square) for square in Space(point[0] - 1, point[1] - 1, 2).squares() if not wall(square)]
    filled, most = set[Square](), halves_within(feet)
    heapify(heap)
    while heap and heap[0][0] <= most:
        halves, (x, y) = heappop(heap)
        if (x, y) not in filled:
            filled.add((x, y))
            for to_x, to_y in Space(x - 1, y - 1, 3).squares():
                if not (wall((to_x, to_y)) or wall((x, to_y)) or wall((to_x, y))):
                    heappush(heap, (halves + 2 + (to_x != x and to_y != y), (to_x, to_y)))
    return sorted(filled.union(burst(grid, point, feet, wall)), key=lambda square: square[::-1])


def around(grid: Grid, space: Space, feet: int, wall: Blocks) -> list[Square]:
    """What spreads from a creature is measured from all of its space."""
    near = (Space(*square, 1, space.z) for square in _near(grid, space, feet) if not wall(square))
    return [each.square for each in near if space.feet_to(each) <= feet and sees(space, each, wall)]


def heading(space: Space, toward: Space, turn: int = 0) -> Square:
    """The nearest of the eight directions, from centre to centre; then turned clockwise by eighths."""
    across, down = (2 * (b - a) + toward.side - space.side for a, b in zip(space.square, toward.square, strict=True))
    angle = (round(atan2(down, across) / (pi / 4)) + turn) * pi / 4
    return round(cos(angle)), round(sin(angle))


def cone(grid: Grid, space: Space, toward: Square, feet: int, wall: Blocks) -> list[Square]:
    """A quarter circle from the corner that leads the way."""
    across, down = heading(space, Space(*toward))

    def forward(point: Square) -> tuple[int, int]:
        return -point[0] * across - point[1] * down, from_point(point, toward)

    def ahead(square: Square) -> bool:
        x, y = 2 * (square[0] - point[0]) + 1, 2 * (square[1] - point[1]) + 1
        return x * across + y * down >= abs(x * down - y * across)

    point = min(space.points(), key=forward)
    return [square for square in burst(grid, point, feet, wall) if ahead(square)]


def line(grid: Grid, space: Space, toward: Square, feet: int, wall: Blocks) -> list[Square]:
    """From the middle of the nearest square of the space, through the middle of the other, as far as a wall."""
    last = start = min(space.squares(), key=lambda each: (each[0] - toward[0]) ** 2 + (each[1] - toward[1]) ** 2)
    across, down = toward[0] - start[0], toward[1] - start[1]
    times = min(feet // FEET, grid.width + grid.height) // max(abs(across), abs(down)) + 1
    squares = []
    for square in crossed(centre(start), centre((start[0] + across * times, start[1] + down * times)), 2):
        squeezed = wall((last[0], square[1])) and wall((square[0], last[1]))
        if wall(square) or squeezed or Space(*start).feet_to(Space(*square)) > feet:
            break
        squares.append(last := square)
    return squares[1:]
