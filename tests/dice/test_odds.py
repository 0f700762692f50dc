import operator
import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from tablelaw.dice import odds, parse
from tablelaw.errors import Refusal

DEPTH = 2
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul}


def chances(weights):
    whole = sum(weights.values())
    return {total: Fraction(weight, whole) for total, weight in weights.items() if weight}


def random_pool(chance):
    count, sides = chance.randint(1, 5), chance.randint(3, 8)
    text, die = f"{count}d{sides}", icepool.d(sides)
    kind = chance.choice(["", "", "F", "r", "ro", "!!", "!!>", "min", "max"])
    n = chance.randint(2, sides - 1)
    if kind == "F":
        text, die = f"{count}dF", icepool.Die([-1, 0, 1])
    elif kind == "r":
        text, die = f"{text}r{n}", die.reroll([n], depth="inf")
    elif kind == "ro":
        text, die = f"{text}ro<{n}", die.reroll(range(n), depth=1)
    elif kind == "!!":
        text, die = f"{text}!!", die.explode(depth=DEPTH)
    elif kind == "!!>":
        text, die = f"{text}!!>{n}", die.explode(range(n + 1, sides + 1), depth=DEPTH)
    elif kind:
        text, die = f"{text}{kind}{n}", die.clip(n, None) if kind == "min" else die.clip(None, n)
    k = chance.randint(1, count)
    slices = {"": (0, count), f"kh{k}": (count - k, count), f"kl{k}": (0, k), f"dl{k - 1}": (k - 1, count)}
    if k > 1:
        slices[f"kl{k}dl1"] = (1, k)
    keep = chance.choice(["", *slices])
    return text + keep, die.pool(count)[slice(*slices[keep])].sum()


def random_expression(chance, levels):
    if not levels or chance.random() < 0.2:
        number = chance.randint(-3, 9)
        return random_pool(chance) if chance.random() < 0.8 else (str(number), icepool.Die([number]))
    text, die = random_expression(chance, levels - 1)
    if chance.random() < 0.2:
        return f"({text})/1d3", die // icepool.d(3)
    symbol, (other_text, other) = chance.choice("++-*"), random_expression(chance, 0)
    return f"({text}){symbol}{other_text}", OPERATORS[symbol](die, other)


def test_random_expressions_agree_with_icepool():
    chance = random.Random(7)
    for _ in range(250):
        text, die = random_expression(chance, 2)
        ours, dice = odds(text, depth=DEPTH), parse(text)
        assert chances(ours.weights) == chances(dict(die.items())), text
        if ours.depth is None:
            assert (dice.minimum, dice.maximum) == (ours.minimum, ours.maximum), text
            assert dice.mean == pytest.approx(float(ours.mean)), text


@pytest.mark.parametrize(
    ("text", "die"),
    [("30d6+1d6+12d10", lambda: 31 @ icepool.d6 + 12 @ icepool.d10), ("20d10kh9", lambda: icepool.d10.highest(20, 9))],
)
def test_larger_pools_agree_with_icepool(text, die):
    assert chances(odds(text).weights) == chances(dict(die().items()))


def every_roll(dice, draws):
    """The chance of each total among the rolls that end within so many faces."""
    found, waiting = Counter(), [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        left = list(faces)
        try:
            found[dice.roll(lambda sides, left=left: left.pop(0)).total] += chance
        except IndexError:
            if len(faces) < draws:
                waiting += [((*faces, face + 1), chance / dice.sides[0]) for face in range(dice.sides[0])]
    return found


@pytest.mark.parametrize(
    "text", ["2d4!kh2", "2d4!dl1", "2d4!2kl1", "3d4!1dl1dh1", "2dF!kh1", "1d5r1ro2", "1d4ro1!max3"]
)
def test_odds_agree_with_walking_every_roll(text):
    ours, walked = odds(text, depth=9), every_roll(parse(text), 9 if text[0] == "1" else 8)
    assert walked.total() > 0.98
    for total, chance in walked.items():
        assert chance <= ours.probability(total) <= chance + 1 - walked.total()


def test_explosions_that_are_dice_of_their_own_agree_with_icepool():
    chains = icepool.Die({(1,): 3, (2,): 3, (3, 1): 1, (3, 2): 1, (3, 3): 1})
    die = icepool.map(lambda a, b, c: sum(sorted(a + b + c)[1:]), chains, chains, chains, star=False)
    assert chances(odds("3d3!dl1", depth=1).weights) == chances(dict(die.items()))


def test_figures():
    stats = odds("4d6kh3")
    assert (stats.mean, stats.probability(18), stats.probability(2)) == (Fraction(15869, 1296), Fraction(7, 432), 0)
    assert (stats.denominator, stats.depth, stats.success, list(stats.weights)) == (1296, None, None, [*range(3, 19)])
    assert (odds("2d6").at_least(10), odds("2d6").at_most(3)) == (Fraction(1, 6), Fraction(1, 12))
    assert odds("1d6").deviation == pytest.approx((35 / 12) ** 0.5)
    assert odds("1d20+5>=15").success == Fraction(11, 20)
    assert (odds("1d6!").depth, odds("1d6!").maximum, odds("1d6!", depth=0).maximum) == (10, 66, 6)
    assert odds("0d6").weights == odds("3d6kh0").weights == {0: 1}


def test_a_thousand_dice():
    many = odds("1000d6")
    assert (many.mean, many.denominator, many.weights[1001]) == (3500, 6**1000, 1000)


@pytest.mark.parametrize(
    "text", ["100000d6", "1d1000000", "2000d100kh999", "1d9999*1d9999", "500d6!kh3", "900d20dl9dh9"]
)
def test_too_much_work_is_refused(text):
    with pytest.raises(Refusal, match="limit on work"):
        odds(text)


@pytest.mark.parametrize("depth", [-1, 101])
def test_depth_has_limits(depth):
    with pytest.raises(Refusal, match="from 0 to 100"):
        odds("1d6!", depth=depth)
