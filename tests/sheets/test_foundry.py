import pytest

from tablelaw.errors import Refusal
from tablelaw.sheets.foundry.formulas import Unreadable, damage, evaluate
from tablelaw.sheets.lines.attacks import write_attacks
from tablelaw.sheets.reading import read_sheets
from tablelaw.sheets.sheet import Reduction
from tablelaw.sheets.writing import write_sheet


def read(text):
    (reading,) = read_sheets(text)
    assert reading.warnings == []
    assert read_sheets(write_sheet(reading.sheet))[0].sheet == reading.sheet
    return reading.sheet


def test_a_pathfinder_character_s_totals_come_from_its_items(actors):
    sheet = read(actors["pf1-character"])
    assert (sheet.classes, sheet.abilities["str"], sheet.hp, sheet.bab) == ({"fighter": 6}, 18, 40 + 2 + 12 + 6, 6)
    assert (sheet.ac, sheet.touch, sheet.flat_footed, sheet.armor) == (21, 14, 17, "+1 breastplate")
    assert (sheet.saves, sheet.cmb, sheet.cmd) == ({"fort": 9, "ref": 8, "will": 5}, 10, 25)
    assert write_attacks(sheet.melee) == "Greatsword +11/+6 (2d6+7/19-20 plus 1d6 fire)"
    assert (sheet.melee[0].properties, sheet.feats) == (("magic",), ("Toughness", "Dodge"))
    assert (sheet.skills["climb"], sheet.wands, sheet.resist) == (8, {"shield": 7}, {"electricity": 5})
    assert sheet.dr == (Reduction(2, (("magic",), ("cold iron",))),)


def test_a_creature_in_the_old_schema(actors):
    sheet = read(actors["pf1-old-creature"])
    assert (sheet.cr, sheet.size, sheet.type, sheet.classes, sheet.hit_dice) == (
        "1/2",
        "large",
        "vermin",
        {},
        ((2, 8),),
    )
    assert (sheet.hp, sheet.ac, sheet.touch, sheet.abilities["int"], sheet.abilities["dex"]) == (11, 12, 9, None, 10)
    assert write_attacks(sheet.melee) == "2 Claw +4 (1d6+4 slashing), Tail -1 (1d8+2)"
    assert (sheet.dr, sheet.regeneration_stopped_by) == ((Reduction(5, (("slashing",),)),), ("fire",))


def test_a_starfinder_character(actors):
    sheet = read(actors["sfrpg-character"])
    assert (sheet.game, sheet.hp, sheet.stamina, sheet.resolve, sheet.eac, sheet.kac) == ("sf1", 25, 24, 4, 14, 16)
    assert (sheet.saves, sheet.skills) == ({"fort": 4, "ref": 4, "will": 3}, {"acrobatics": 8})
    assert write_attacks(sheet.ranged) == "Rivet Rifle +6 (1d8+3 piercing)"


def test_a_starfinder_creature(actors):
    sheet = read(actors["sfrpg-creature"])
    assert (sheet.hp, sheet.eac, sheet.kac, sheet.saves["ref"], sheet.abilities["dex"]) == (20, 12, 13, 5, 16)
    assert (sheet.subtypes, write_attacks(sheet.melee)) == (("swarm",), "Swarm Attack (1d6+2 acid)")


def test_a_formula_that_cannot_be_worked_out_is_reported(actors):
    (reading,) = read_sheets(actors["pf1-character"].replace("@attributes.hd.total", "@resources.grit.value"))
    assert reading.sheet.hp == 54
    assert "Toughness" in reading.warnings[0] and "@resources.grit.value" in reading.warnings[0]


def test_a_block_in_the_notes_is_compared(actors):
    noted = actors["pf1-character"].replace('"alignment"', '"notes": {"value": "<b>hp</b> 51"}, "alignment"')
    assert "print hp 51, but its items add up to 60" in read_sheets(noted)[0].warnings[0]


@pytest.mark.parametrize(
    ("formula", "value"),
    [("", 0), ("-7 / 2", -4), ("ifelse(gte(@a, 10), 6, 3)", 6), ("@a > 20 ? 1 : 2", 2), ("clamped(@a, 0, 4)[cap]", 4)],
)
def test_formulas(formula, value):
    assert evaluate(formula, {"a": 12}) == value


@pytest.mark.parametrize("formula", ["9**9**9", "open('x')", "1/0", "1d6", "(" * 200, "'a' * 9", "@b"])
def test_only_arithmetic_is_worked_out(formula):
    with pytest.raises(Unreadable):
        evaluate(formula, {})


@pytest.mark.parametrize(("size", "dice"), [(2, "1d4"), (3, "1d6"), (4, "1d8"), (5, "2d6"), (6, "3d6")])
def test_damage_dice_follow_size(size, dice):
    assert damage("sizeRoll(1, 8, @size) + max(1, 3 - 1) - 1", {"size": size}) == ([dice], 1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"name": ', "not valid JSON"),
        ('{"a":' * 100_000, "too deep"),
        ('{"name": "Rope", "type": "loot"}', "no Foundry VTT actor"),
        ('{"name": "A", "_stats": {"systemId": "dnd5e"}, "system": {"abilities": {"str": {}}}, "items": []}', "dnd5e"),
    ],
    ids=lambda value: value[:20],
)
def test_other_json_is_refused(text, words):
    with pytest.raises(Refusal, match=words):
        read_sheets(text)
