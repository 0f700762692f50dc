import random

import pytest

from tablelaw.dice import odds, parse, roll
from tablelaw.errors import Refusal


def scripted(text, faces):
    left = list(faces)
    result = parse(text).roll(lambda sides: left.pop(0))
    assert (left, result.faces) == ([], faces)
    return result


ROLLS = [
    ("1d20+9", [12], "1d20 + 9 ⇒ (12) + 9 = 21"),
    ("2d20-d5+4", [10, 7, 3], "2d20 - 1d5 + 4 ⇒ (10, 7) - (3) + 4 = 18"),
    ("0d6", [], "0d6 ⇒ (0) = 0"),
    ("4d6kh3", [1, 5, 3, 6], "4d6kh3 ⇒ (1 dropped, 5, 3, 6) = 14"),
    ("4d6dl1", [2, 2, 3, 6], "4d6dl1 ⇒ (2 dropped, 2, 3, 6) = 11"),
    ("2d6kh5", [2, 3], "2d6kh5 ⇒ (2, 3) = 5"),
    ("3d6dl1dh1", [6, 1, 4], "3d6dl1dh1 ⇒ (6 dropped, 1 dropped, 4) = 4"),
    ("1d6!", [6, 6, 2], "1d6! ⇒ (6!, 6!, 2) = 14"),
    ("1d6!>4", [5, 4], "1d6!>4 ⇒ (5!, 4) = 9"),
    ("2d6!kh1", [6, 2, 3], "2d6!kh1 ⇒ (6!, 2 dropped, 3 dropped) = 6"),
    ("2d6!!kh1", [6, 2, 3], "2d6!!kh1 ⇒ (6! 2, 3 dropped) = 8"),
    ("1d6r<3", [1, 2, 3], "1d6r<3 ⇒ (1 rerolled, 2 rerolled, 3) = 3"),
    ("1d6ro<3", [1, 2], "1d6ro<3 ⇒ (1 rerolled, 2) = 2"),
    ("2d6min2max5", [1, 6], "2d6min2max5 ⇒ (1 as 2, 6 as 5) = 7"),
    ("3dF", [1, 2, 3], "3dF ⇒ (-1, 0, +1) = 0"),
    ("1+2*1d6/4", [3], "1 + 2 * 1d6 / 4 ⇒ 1 + 2 * (3) / 4 = 2"),
    ("-1d6/2", [3], "(-1d6) / 2 ⇒ (-(3)) / 2 = -2"),
    ("1d6[fire]", [3], "1d6[fire] ⇒ (3) = 3"),
    ("1d20+5>=15", [10], "1d20 + 5 >= 15 ⇒ (10) + 5 = 15, success"),
    ("1d20+5>15", [10], "1d20 + 5 > 15 ⇒ (10) + 5 = 15, failure"),
]


@pytest.mark.parametrize(("text", "faces", "shown"), ROLLS)
def test_a_roll_shows_its_working(text, faces, shown):
    assert scripted(text, faces).show() == shown


def test_a_bonus_joins_the_flat_part():
    assert scripted("1d20", [12]).show(9) == "1d20 + 9 ⇒ (12) + 9 = 21"
    assert scripted("1d8+1", [4]).show(-3) == "1d8 - 2 ⇒ (4) - 2 = 2"


def test_success():
    assert [scripted(text, [10]).success for text in ("d20", "d20>=10", "d20<10", "d20=10")] == [
        None,
        True,
        False,
        True,
    ]


def test_impossible_and_endless_faces_are_refused(monkeypatch):
    with pytest.raises(Refusal, match="d6 cannot show 7"):
        scripted("1d6", [7])
    monkeypatch.setattr("tablelaw.dice.die.MAX_DRAWS", 50)
    with pytest.raises(Refusal, match="had not ended"):
        parse("1d6!").roll(lambda sides: sides)


def test_roll_covers_the_die_and_leaves_global_random_alone():
    before = random.getstate()
    assert {roll("1d6").total for _ in range(500)} == {1, 2, 3, 4, 5, 6}
    assert random.getstate() == before


@pytest.mark.parametrize("text", ["5", "1d8+1d6-2", "8d6+1d4[cold]", *(text for text, _, _ in ROLLS)])
def test_sample_draws_as_roll_does(text):
    dice, one, other = parse(text), random.Random(3).random, random.Random(3).random
    for _ in range(50):
        assert dice.sample(one) == dice.roll(lambda sides: int(other() * sides) + 1).total


@pytest.mark.parametrize(
    "text", ["1d4*1d4", "2d6r3r4-1d4*3", "3d4!dl1", "3d4!1kl2", "2d4ro4min2", *(r[0] for r in ROLLS)]
)
def test_faces_are_found_for_just_the_possible_totals(text):
    dice, near, far = parse(text), odds(text, depth=2), odds(text)
    for total in range(near.minimum - 2, near.maximum + 3):
        if total in far.weights:
            assert scripted(text, dice.faces_for(total)).total == total
        else:
            with pytest.raises(Refusal, match="cannot come to"):
                dice.faces_for(total)


def test_faces_for_large_rolls():
    assert sum(parse("100000d6").faces_for(350_001)) == 350_001
    with pytest.raises(Refusal, match="runs from 6 to 25"):
        parse("1d20+5").faces_for(26)
    with pytest.raises(Refusal, match="Enter the faces"):
        parse("1d100000*1d100000").faces_for(77)


@pytest.mark.parametrize(("text", "total"), [("1d6!", 601), ("4d3e1e3kh2", 6)])
def test_a_possible_total_is_never_called_impossible(text, total):
    with pytest.raises(Refusal, match="Enter the faces"):
        parse(text).faces_for(total)
