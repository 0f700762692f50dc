"""Lazy dice give what trying every face gives."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from tablelaw.analysis.exact.outcomes import TooMuchWork
from tablelaw.analysis.exact.paths import Budget, every_path
from tablelaw.dice import parse

DICE = [parse(text) for text in ("1d6", "2d3", "1d4-2")]
SUMS = {
    "threshold": lambda a, b, c: [a + 3 if a >= 4 else 0],
    "best of two": lambda a, b, c: [max(a, b), min(b, c)],
    "a cycle": lambda a, b, c: [(a > b) + 2 * (b > c + 2) + 4 * (a + c <= b), a - c],
    "naturals": lambda a, b, c: [a == 6, a != b, bool(c), a == b == 3],
    "doubled": lambda a, b, c: [a + a, 2 * (b - a), 7 - c, a - a],
    "halved": lambda a, b, c: [(a + b) // 2, -(-c // 3), 20 // a, a % 2, abs(c), a * c],
    "fractional": lambda a, b, c: [a / b > 0.9, a >= 2.5, int(a * 1.5), a == 2.0, a == "two"],
    "as a key": lambda a, b, c: [{1: 5, 2: 7}.get(c, 0), (3, 4, 5, 6, 7, 8, 9)[a], len(f"{a + b}"), c + b],
}


@pytest.mark.parametrize("name", SUMS)
def test_paths_agree_with_every_face(name):
    expected, found = Counter(), Counter()
    for totals in product(*[each.distribution().weights for each in DICE]):
        chances = [each.distribution().probability(total) for each, total in zip(DICE, totals, strict=True)]
        expected[tuple(SUMS[name](*totals))] += prod(chances)
    for path in every_path(Budget(1000)):
        for numbers, chance in path.endings(SUMS[name](*map(path.roll, DICE))):
            found[tuple(numbers)] += chance
    assert found == expected


def test_two_dice_compared_make_two_paths():
    d20, found = parse("1d20"), []
    for path in every_path(Budget(2)):
        found += path.endings([path.roll(d20) > path.roll(d20)])
    assert found == [([1], Fraction(19, 40)), ([0], Fraction(21, 40))]


def test_rolling_until_success_runs_out_of_budget():
    with pytest.raises(TooMuchWork):
        for path in every_path(Budget(10_000)):
            while path.roll(parse("1d6")) < 6:
                pass
