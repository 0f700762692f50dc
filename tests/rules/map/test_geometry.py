"""The geometry is held to slow, obvious versions of itself, on seeded random maps."""

from fractions import Fraction
from itertools import pairwise, product
from random import Random

import pytest

from tablelaw.engine.state.grid import Grid
from tablelaw.rules.map import shapes
from tablelaw.rules.map.lines import crossed, flank, is_clear, sees
from tablelaw.rules.map.paths import best_path
from tablelaw.rules.map.squares import Space, name_of, read_square

SEEDS = range(20)
OPEN = Grid(("." * 30,) * 30)


def nowhere(square):
    return False


def spot(random, size=8):
    return random.randrange(size), random.randrange(size)


def walked(one, other):
    """Feet, a step at a time."""
    (x, y), feet, diagonals = one, 0, 0
    while (x, y) != other:
        across, down = (other[0] > x) - (other[0] < x), (other[1] > y) - (other[1] < y)
        diagonals += bool(across and down)
        feet += 10 if across and down and diagonals % 2 == 0 else 5
        x, y = x + across, y + down
    return feet


def samples(start, end):
    """Points along a line, close enough to fall in every square and on every corner that it meets."""
    count = 2 * (abs(end[0] - start[0]) or 1) * (abs(end[1] - start[1]) or 1)
    return [tuple(a + (b - a) * Fraction(at, count) for a, b in zip(start, end, strict=True)) for at in range(1, count)]


def touching(point):
    return list(product(*[[int(at) - 1, int(at)] if at == int(at) else [int(at)] for at in point]))


def is_stopped(point, walls):
    around = [square in walls for square in touching(point)]
    return all(around) or around in ([True, False, False, True], [False, True, True, False])


def test_every_square_reads_back_from_its_name():
    grid = Grid(("." * 250,) * 250)
    assert [name_of((x, 0)) for x in (0, 25, 26, 52)] == ["A1", "Z1", "AA1", "BA1"]
    assert all(read_square(grid, name_of((at, 249 - at))) == (at, 249 - at) for at in range(250))


@pytest.mark.parametrize("seed", SEEDS)
def test_distance_is_the_walk_between_the_nearest_squares(seed):
    random = Random(seed)
    for _ in range(10):
        one, other = (Space(*spot(random, 20), random.randint(1, 3)) for _ in range(2))
        assert one.feet_to(other) == min(walked(a, b) for a in one.squares() for b in other.squares())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_line_crosses_and_is_stopped_by_what_its_points_lie_in(seed):
    random = Random(seed)
    walls = {spot(random) for _ in range(14)}
    for start, end in [random.sample(list(product(range(8), repeat=2)), 2) for _ in range(25)]:
        points = samples(start, end)
        inside = [around[0] for point in points if len(around := touching(point)) == 1]
        assert list(crossed(start, end)) == list(dict.fromkeys(inside))
        assert is_clear(start, end, walls.__contains__) != any(is_stopped(point, walls) for point in points)


@pytest.mark.parametrize("seed", SEEDS)
def test_flanking_is_a_line_that_meets_opposite_borders(seed):
    random = Random(seed)
    target = Space(2, 2, side := random.randint(1, 3))
    ring = [each for each in Space(0, 0, side + 4).squares() if each not in target.squares()]
    for one, other in [random.sample(ring, 2) for _ in range(20)]:
        points = samples((2 * one[0] + 1, 2 * one[1] + 1), (2 * other[0] + 1, 2 * other[1] + 1))
        near, far = 4, 4 + 2 * side
        on = [point for point in points if all(near <= at <= far for at in point)]
        opposite = any({near, far} <= {point[axis] for point in on} for axis in (0, 1))
        assert flank(Space(*one), Space(*other), target) == opposite


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_is_seen_through_an_unbroken_wall(seed):
    random, y = Random(seed), 4
    heights = [y := max(2, min(6, y + random.randint(-1, 1))) for _ in range(8)]
    walls = {(x, heights[x]) for x in range(8)}

    def wall(square):
        return square in walls or not (0 <= square[0] < 8 and 0 <= square[1] < 9)

    above, below = ([Space(x, heights[x] + step) for x in range(8)] for step in (-1, 1))
    assert not any(sees(one, other, wall) for one in above for other in below)


def every_way(start, price, danger, feet):
    """Each square, length and set of the provoked that can be come to, with no pruning."""
    found, edge = set(), {(start, 0, 0)}
    while edge:
        found |= edge
        edge = {
            (there, halves + cost, provoked | danger(here))
            for here, halves, provoked in edge
            for there in Space(here[0] - 1, here[1] - 1, 3).squares()
            if there != here and (cost := price(here, there)) and (halves + cost) // 2 * 5 <= feet
        } - found
    return found


@pytest.mark.parametrize("seed", SEEDS)
def test_the_path_provokes_least_and_then_is_shortest(seed):
    random = Random(seed)
    ground = {square: random.choice((0, 1, 1, 1, 1, 2)) for square in Space(0, 0, 7).squares()}
    foes, start = [Space(*spot(random, 7)) for _ in range(4)], spot(random, 7)

    def price(here, there):
        return ground.get(there, 0) * (2 if here[0] == there[0] or here[1] == there[1] else 3) or None

    def danger(square):
        return sum(1 << at for at, foe in enumerate(foes) if foe.feet_to(Space(*square)) <= 5)

    ways = every_way(start, price, danger, 35)
    for end in random.sample(sorted(ground), 15):
        best = min(((foes.bit_count(), halves) for at, halves, foes in ways if at == end), default=None)
        path = best_path(start, [end], price, danger, 35)
        if best is None:
            assert path is None or path.feet > 35
            continue
        squares, provoked = (start, *path.squares), 0
        for square in squares[:-1]:
            provoked |= danger(square)
        assert (squares[-1], provoked.bit_count(), sum(price(*step) for step in pairwise(squares))) == (end, *best)


@pytest.mark.parametrize(("feet", "count"), [(5, 4), (10, 12), (15, 24), (20, 44), (30, 96)])
def test_a_burst_takes_the_squares_whose_far_corners_are_within_it(feet, count):
    everywhere = Space(0, 0, 30).squares()
    within = [each for each in everywhere if max(walked((15, 15), far) for far in Space(*each).corners()) <= feet]
    assert shapes.burst(OPEN, (15, 15), feet, nowhere) == within
    assert len(within) == count
    for toward in [(20, 20), (10, 20), (20, 10), (10, 10)]:
        assert len(shapes.cone(OPEN, Space(15, 15), toward, feet, nowhere)) == count // 4


@pytest.mark.parametrize("seed", SEEDS)
def test_a_cone_and_a_line_take_in_the_square_that_they_run_toward(seed):
    random, own = Random(seed), Space(15, 15)
    toward = random.choice([each for each in Space(11, 11, 9).squares() if each != own.square])
    for shape in (shapes.cone, shapes.line):
        squares = shape(OPEN, own, toward, 40, nowhere)
        assert toward in squares
        assert own.square not in squares
        assert max(walked(own.square, each) for each in squares) <= 45


@pytest.mark.parametrize("seed", SEEDS)
def test_a_spread_is_a_burst_and_whatever_can_be_walked_to(seed):
    random, point, grid = Random(seed), (4, 4), Grid(("." * 8,) * 8)
    walls = {spot(random) for _ in range(14)}

    def wall(square):
        return square in walls or not grid.holds(square)

    def price(here, there):
        corners = (there, (here[0], there[1]), (there[0], here[1]))
        return None if any(map(wall, corners)) else 2 if here[0] == there[0] or here[1] == there[1] else 3

    starts = [each for each in Space(3, 3, 2).squares() if not wall(each)]
    ways = [way for start in starts for way in every_way(start, price, lambda square: 0, 20)]
    walked_to = {square for square, halves, _ in ways if (halves + 3) // 2 * 5 <= 20}
    assert {*shapes.spread(grid, point, 20, wall)} == walked_to.union(shapes.burst(grid, point, 20, wall))
    assert shapes.spread(OPEN, (15, 15), seed % 12 * 5, nowhere) == shapes.burst(OPEN, (15, 15), seed % 12 * 5, nowhere)
