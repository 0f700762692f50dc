import random

import pytest

from tablelaw.dice import Pasted, parse, read_pasted


@pytest.mark.parametrize(
    "text",
    [
        "Attack: 1d20 + 7 ⇒ (11) + 7 = 18",
        "Attack: 1d20+7 => (11)+7 = 18",
        "Attack: 1D20\u00a0+ 7 -> (11) + 7 = 18.",
        "Ayla swings. [b]Attack:[/b] 1d20 + 7 ⇒ (11) + 7 = 18 and hopes",
        "Attack:\r\n1d20 + 7 ⇒ (11) + 7 = 18",
        "Attack - (1d20+7)\n( 11 ) + 7 = 18",
        "Attack: 1d20+7\n\n( 11 ) + 7 = 18",
        "**Attack**: 1d20 (11) + 7 = `18`",
        "@ayla 🎲\n**Attack**: 1d20 (**11**) + 7\n**Total**: 18",
        "Attack: 1d20+7 = 18",
        "Attack: 1d20+7: [11]+7 = 18",
    ],
)
def test_shapes(text):
    assert read_pasted(text) == [Pasted("Attack", "1d20+7", (11,), (20,), 18, 7)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1d20 ⇒ 11", ("", "1d20", (11,), (20,), 11, 0)),
        ("1d4 – 3 ⇒ (1) – 3 = –2", ("", "1d4-3", (1,), (4,), -2, -3)),
        ("2d6 + 1d8 + 3 - 1 ⇒ (2, 5) + (8) + 3 - 1 = 17", ("", "2d6+1d8+3-1", (2, 5, 8), (6, 6, 8), 17, 2)),
        ("Result: 4d6kh3 (~~1~~, 5, 3, **6**)\nTotal: 14", ("", "4d6kh3", (1, 5, 3, 6), (6,) * 4, 14, 0)),
        ("Damage: 1d8 (4) + 2 [slashing] = 6", ("Damage", "1d8+2[slashing]", (4,), (8,), 6, 2)),
        ("2d6mi2 (1 -> 2, 4) = 6", ("", "2d6min2", (1, 4), (6, 6), 6, 0)),
        ("2d6+1 ⇒ 9", ("", "2d6+1", (), (), 9, 1)),
        ("Will vs. fear (+2): 1d20 ⇒ 3", ("Will vs. fear (+2)", "1d20", (3,), (20,), 3, 0)),
        ("Attack 2 - 1d20+1 ⇒ (3) + 1 = 4", ("Attack 2", "1d20+1", (3,), (20,), 4, 1)),
    ],
)
def test_fields(text, expected):
    assert read_pasted(text) == [expected]


@pytest.mark.parametrize("joint", ["\n", " ", ", ", ""])
def test_several_rolls_in_a_post(joint):
    rolls = ["Luck: 1d20 ⇒ 4", "Hit: 1d20 + 7 ⇒ (11) + 7 = 18", "Damage: 1d8 ⇒ 5"]
    found = read_pasted("I have 2d6 left.\n" + joint.join(rolls))
    assert [(each.label, each.total) for each in found] == [("Luck", 4), ("Hit", 18), ("Damage", 5)]


def test_unlabelled_rolls_stay_apart():
    assert [each.total for each in read_pasted("1d20 ⇒ 4 1d6 + 1 ⇒ (2) + 1 = 3\n1d4 ⇒ 2\n1d4 = 1")] == [4, 3, 2, 1]


@pytest.mark.parametrize("text", ["[dice]1d20+7[/dice]", "Melee bite +4 (1d6+1)", "3 + 4 = 7", "1d0 ⇒ 1", ""])
def test_other_text_holds_no_roll(text):
    assert read_pasted(text) == []


@pytest.mark.parametrize(
    "text", ["4d6kh3", "2d6!+1d4r1-2", "4dF+1", "(1d8+2)*2", "2d6min3[fire]", "d20+5>=15", "2d4!!"]
)
def test_our_own_rolls_read_back(text):
    chance = random.Random(5)
    for _ in range(20):
        result = parse(text).roll(lambda sides: chance.randint(1, sides))
        (found,) = read_pasted(result.show())
        assert (found.expression, list(found.faces), found.total) == (result.dice.text, result.faces, result.total)


def test_any_text_can_be_searched():
    pieces = ["1d20", "4dF", "d6!", "0d6", " ", "+", "-", "(", ")", "3", "⇒", "=", "\n", "Total:", "[", "]", ",", "x"]
    chance = random.Random(2)
    found = [roll for _ in range(5000) for roll in read_pasted("".join(chance.choices(pieces, k=14)))]
    assert len(found) > 20
    assert all(len(roll.faces) == len(roll.sides) for roll in found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hit: 1d20 + 8 ⇒ (9) + 8 = 171d8 + 2 ⇒ (5) + 2 = 7", [("Hit", (9,), 17), ("", (5,), 7)]),
        ("1d20 ⇒ 41d6 ⇒ 3", [("", (4,), 4), ("", (3,), 3)]),
        ("1d20 + 1 ⇒ (1) + 1 = 210d6 ⇒ 30", [("", (1,), 2), ("", (), 30)]),
        ("Damage - (2d6+6)\n(35) + 6 = 14", [("Damage", (3, 5), 14)]),
        ("Axe (Str +3) - (2d12+6)\n\n(112) + 6 = 19", [("Axe (Str +3)", (1, 12), 19)]),
        ("Fortune - (2d20h1+2)\n(115) + 2 = 13", [("Fortune", (11, 5), 13)]),
        ("Bow - (1d20+9, 1d6)\n1d20+9 : (15) + 9 = 24\n1d6 : (4) = 4", [("Bow", (15,), 24), ("", (4,), 4)]),
        ("20 `sword` ⟵ [12]1d20 + 8; 7 ⟵ [2,3]2d4 + 2", [("sword", (12,), 20), ("", (2, 3), 7)]),
        (":success: 22 sword ⟵ [12]1d20 + 8 + 2 flank vs 15", [("sword flank", (12,), 22)]),
        ("'sword', ` 20 ` ⟵ [12] 1d20 + 8", [("sword", (12,), 20)]),
        ("Theo Request: `[3d6]` Roll: `[6, 4, 1]` Result: `11` Reason: `sneak`", [("sneak", (6, 4, 1), 11)]),
        ("🎲 Theo Request: 1d20+5 Roll: [12] + 5 = 17 Reason: bow", [("bow", (12,), 17)]),
        ("Attack: (1d20+12)[15]\nDamage: (2d6+15)[24]", [("Attack", (3,), 15), ("Damage", (), 24)]),
        ("Kn. Arcana: 1d20 ⇒ 7", [("Kn. Arcana", (7,), 7)]),
    ],
)
def test_each_rollers_own_way(text, expected):
    assert [(each.label, each.faces, each.total) for each in read_pasted(text)] == expected
