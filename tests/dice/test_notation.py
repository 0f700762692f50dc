import pickle
import random
import subprocess
import sys

import pytest

from tablelaw.dice import parse, parse_all
from tablelaw.errors import Refusal

SPELLINGS = {
    "1d20": [
        "d20",
        "D20",
        " 1 d 20 ",
        "+1d20",
        "((d20))",
        "/roll 1d20",
        "!r 1d20",
        "[[1d20]]",
        "1d20,",
        "\ufeff1d20\r\n",
    ],
    "1d100": ["d%", "1D%"],
    "4dF": ["4df", "4 DF", "4 d f"],
    "1d20-5": ["1d20+-5", "1d20 − 5", "1d20–5", "1d20\u00a0—\u00a05", "1d20-+5", "1d20+(-5)"],
    "1d20+5": ["1d20--5", "1d20\t+ 5"],
    "2d6*3": ["2d6x3", "2d6 × 3", "2D6 X 3"],
    "2*1d6": ["2xd6", "2x1d6", "2 x d6", "2 x (d6)"],
    "(1d8+2)/2": ["( 1d8 + 2 ) / 2", "(1d8+2)÷2"],
    "1d6-(1d4+1)": ["1d6 - (d4+1)"],
    "1d6-1d4": ["1d6 - d4"],
    "1d6[cold iron]*2": ["1d6 cold iron x2", "1d6 cold iron × 2"],
    "4d6kh3": ["4d6k3", "4d6 KH 3", "4d6 k3"],
    "2d20kl1": ["2d20kl", "2d20 kl"],
    "2d20kh1+5": ["2d20kh+5", "2d20k + 5"],
    "4d6dl1": ["4d6pl1", "4d6d1", "4d6 dl 1"],
    "4d6dh1": ["4d6ph1"],
    "1d6r1": ["1d6rr1", "1d6r", "1d6r=1", "1d6 r 1"],
    "1d6r<3": ["1d6rr<3", "1d6 r < 3"],
    "1d6ro<=2": ["1d6RO≤2"],
    "1d6!": ["1d6e6", "1d6!6", "1d6 !"],
    "1d6!>4": ["1d6e>4", "1d6e>=5", "1d6 ! > 4"],
    "1d6!>=5": ["(1d6!) >= 5"],
    "1d6!!>=5": ["1d6!! >= 5"],
    "(1d6!)>4": ["(1d6e6)>4"],
    "1d6min2max5": ["1d6mi2ma5", "1d6 max 5 min 2"],
    "4d6r1kh3": ["4d6kh3r1"],
    "1d20+5>=15": ["1d20 + 5 >= 15", "1d20+5≥15", "1d20+5 >= DC 15"],
    "1d6[Fire]+2": ["1d6 [Fire] + 2", "1d6 Fire + 2"],
    "2d6[slashing]+1d6": ["2d6 slashing + 1d6", "2d6 slashing plus 1d6"],
    "1d8+3+1d6": ["1d8+3 plus 1d6", "1d8 plus 3 plus d6"],
    "1d8[piercing]+1d6": ["1d8 piercing + 1d6"],
}


@pytest.mark.parametrize("canonical", SPELLINGS)
def test_spellings(canonical):
    for typed in [canonical, *SPELLINGS[canonical]]:
        assert (parse(typed).text, parse(typed).label) == (canonical, ""), typed


@pytest.mark.parametrize(
    "label",
    [
        "for the Door",
        "kick",
        "dexterity",
        "max damage",
        "reflex",
        "Xorn's bite",
        "Perception",
        "vs DC 15",
        "sword +1",
        "(flanking)",
        "drow",
        "2nd attack",
        "d'Artagnan",
        "Épée — ñ",
        "quickly, quietly",
        "🎲",
    ],
)
def test_trailing_words_are_a_label(label):
    for text in ("1d20", "1d20+5", "7"):
        for joint in (" ", " # ", "#", ": "):
            dice = parse(f"{text}{joint}{label}")
            assert (dice.text, dice.label) == (text, label)


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("1d20+3, 1d8+2", [("1d20+3", ""), ("1d8+2", "")]),
        ("1d20 to hit, d8 damage;2d4\n\n1d6", [("1d20", "to hit"), ("1d8", "damage"), ("2d4", ""), ("1d6", "")]),
        ("Attack: 1d20+3, Damage: 1d8", [("1d20+3", "Attack"), ("1d8", "Damage")]),
        ("1d20 # one, 1d6", [("1d20", "one, 1d6")]),
        ("1d20+5 - Perception", [("1d20+5", "Perception")]),
        ("1d6[a, b]", [("1d6[a, b]", "")]),
        ("Hi! [dice=To hit]1d20+7[/dice] [DICE]1d6[fire][/DICE]", [("1d20+7", "To hit"), ("1d6[fire]", "")]),
        ('[dice="Bite"]1d20; 1d6[/dice]', [("1d20", "Bite"), ("1d6", "Bite")]),
        ("1d20 a\x1b[31mb", [("1d20", "a[31mb")]),
    ],
)
def test_several_rolls(text, rolls):
    assert [(dice.text, dice.label) for dice in parse_all(text)] == rolls


REFUSED = {
    "never end": ["d1!", "1d6r<7", "1d6!>0", "1d6r<6!", "1d2r1r2", "dFr<2"],
    "100,000": ["999999999d6", "60000d6+60000d6", "60000d6, 60000d6"],
    "by zero": ["1d6/0", "1d6/(2-2)", "1d6/(1d2-1)", "1d6/0d6", "1d6/(1d6!-8)", "1/(1/2)"],
    "too often": ["1000d1000000r<1000000", "100000d100!>1", "d600000r>1, d600000r>1"],
    "sides": ["1d0", "1d1000001"],
    "deep": ["(" * 200 + "1" + ")" * 200, "1*" * 200 + "1"],
    "characters": ["1+" * 600 + "1", "9" * 5000, "1" * 100_000],
    "at most 1,000,000,000": ["1d6+" + "9" * 30],
    "total could pass": ["999999999*999999999"],
    "100 rolls": ["d6," * 101],
    "no dice": ["", " \n", "[dice][/dice]"],
    "One roll": ["1d6, 1d8"],
    "above its cap": ["1d6min5max2"],
    "whole numbers": ["1d6*1.5"],
    "without commas": ["1d1,000"],
    "closing bracket": ["(1d6"],
    "Cannot read": [
        "d",
        "1d",
        "door",
        "1d6+",
        "1d6 2d6",
        "1d6 d8",
        "4d6kq3",
        "1d20cs>19",
        "1d6)",
        "1d6>",
        "1d6x",
        "٣d٦",
    ],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_name_the_cause(cause):
    for text in REFUSED[cause]:
        with pytest.raises(Refusal, match=cause):
            parse(text)


def test_any_text_is_read_or_refused():
    pieces = "d d 1d6 2d4 d20 dF % 0 1 2 3 17 9999999 + - * / x ( ) [ ] [a] k kh dl ph r ro rr e ! !! min ma < > >= ="
    pieces = [*pieces.split(), " ", " ", ",", "#", ":", "\n", "–", "İ", "²", "\0", "\ud800", "[dice]", "[/dice]", "of"]
    chance, read = random.Random(1), 0
    for _ in range(15_000):
        text = chance.choice(["", "3d6", "d8"]) + "".join(chance.choices(pieces, k=chance.randint(1, 6)))
        try:
            rolls = parse_all(text)
        except Refusal:
            continue
        for dice in (dice for dice in rolls if dice.draws < 200):
            read += 1
            assert parse(dice.text).text == dice.text, text
            result = dice.roll(lambda sides: chance.randint(1, sides))
            assert f"= {result.total}" in result.show()
    assert read > 1000


def test_facts():
    dice = parse("2d6+1d8-1d6+3")
    assert (dice.minimum, dice.maximum, dice.mean, dice.count, dice.sides) == (0, 22, 11, 4, (6, 8))
    assert (parse("1d6!").maximum, parse("1d6!").mean, parse("1d6!").fate) == (6, 4.2, False)
    assert (parse("4dF").minimum, parse("4dF").sides, parse("4dF").fate) == (-4, (3,), True)
    assert parse("5000d6kh2500").mean == pytest.approx(12_500, rel=0.01)


@pytest.mark.parametrize(
    ("text", "times", "bonus", "expected"),
    [
        ("1d8+4", 3, 0, "3d8+12"),
        ("1d8+4", 1, -4, "1d8"),
        ("1d8-1", 2, -1, "2d8-3"),
        ("1d8", 0, 0, "0"),
        ("3", 1, -5, "-2"),
        ("2d20kh1+1d6[fire]", 2, 1, "2d20kh1+2d20kh1+2d6[fire]+1"),
        ("5-1d6/2", 2, 0, "10-(1d6/2+1d6/2)"),
    ],
)
def test_times_and_plus(text, times, bonus, expected):
    assert parse(text).times(times).plus(bonus) == parse(expected)


def test_times_keeps_to_the_limits():
    for text, times in (("1000d6", 101), ("1d6", -1), ("2d6kh1", 10**9)):
        with pytest.raises(Refusal):
            parse(text).times(times)


def test_dice_are_values():
    dice = parse("1d8+4 axe")
    assert dice.sample(lambda: 0.0) == 5
    assert {dice: 1}[pickle.loads(pickle.dumps(dice))] == 1
    assert dice != parse("1d8+4")


def test_a_roll_loads_no_odds():
    script = (
        "import sys, tablelaw.dice as d; d.roll('4d6kh3'); print('fractions' in sys.modules, d.Distribution.__name__)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"False", b"Distribution"]
