"""Profiles, sheets and pages as people type and save them."""

import pytest

from tablelaw.errors import Refusal
from tablelaw.sheets.blocks.cleaning.markup import plain_text
from tablelaw.sheets.lines.classes import read_classes
from tablelaw.sheets.reading import read_sheets
from tablelaw.text import decode

PROFILE = {
    "top": "Tamsin\nFemale human fighter 3",
    "identity": "NG Medium humanoid (human)\nInit +1\nAC 15, touch 11, flat-footed 14",
    "hp": "hp 26 (3d10+6)",
    "saves": "Fort +4, Ref +2, Will +1",
    "melee": "Melee longsword +6 (1d8+3)",
    "scores": "Str 16, Dex 12, Con 12, Int 10, Wis 10, Cha 10\nBase Atk +3; CMB +6; CMD 17",
    "rest": "",
}


def read(**lines):
    (reading,) = read_sheets("\n".join((PROFILE | lines).values()))
    return reading.sheet


@pytest.mark.parametrize(
    ("line", "classes"),
    [
        ("Technomancer 4 ; SP 24", {"technomancer": 4}),
        ("fighter 4 / HP 24", {"fighter": 4}),
        ("Wizard 3, Hero Points 2, age 19", {"wizard": 3}),
        ("fighter 4; Luck 3", {"fighter": 4}),
        ("fighter 5/pit warden 2/tide caller 1", {"fighter": 5, "pit warden": 2, "tide caller": 1}),
    ],
)
def test_only_classes_count_as_levels(line, classes):
    assert read_classes(line) == classes


@pytest.mark.parametrize(
    ("line", "saves"),
    [
        ("Fort +4+1, Ref +2 + 1, Will +1-2", (5, 3, -1)),
        ("Fort 4+1 = 5, Ref +2, Will +1+1 (cloak)", (5, 2, 2)),
        ("Fort +4, Ref +2, Will +1 +2 vs. fear", (4, 2, 1)),
        ("Fort +4, Ref +2, Will +1 +2 (vs. fear)", (4, 2, 1)),
        ("F 7 R 2 W 9", (7, 2, 9)),
        ("F: 7 | R: 2 | W: 9", (7, 2, 9)),
        ("F +4+1 R +2+1 W +1+1", (5, 3, 2)),
    ],
)
def test_saves(line, saves):
    assert tuple(read(saves=line).saves.values()) == saves


def test_a_tagline_with_bare_saves():
    (reading,) = read_sheets("Vex\nMale Ysoki Mystic 4 | SP 24 HP 26 RP 5 | EAC 15 KAC 16 | F 7 R 2 W 9 | Init 2")
    sheet = reading.sheet
    assert (sheet.name, sheet.classes, sheet.saves) == ("Vex", {"mystic": 4}, {"fort": 7, "ref": 2, "will": 9})


def test_a_tagline_alone_gives_no_name():
    assert read(top="Female human fighter 3").name == "Unnamed"


def test_a_skill_s_ability_is_no_part_of_its_name():
    skills = read(rest="Skills Climb (Str) +9, Knowledge (arcana) (Int) +4, Swim [Strength] +2").skills
    assert skills == {"climb": 9, "knowledge (arcana)": 4, "swim": 2}


@pytest.mark.parametrize(
    "feats",
    [
        "Feats\nDodge: +1 AC, always.\nWeapon Focus (longsword): +1 to hit.\nPower Attack: Trade accuracy for damage.",
        "Feats:\n- Dodge - AC +1\n\n- Weapon Focus (longsword) - aim, well\n\n- Power Attack - Melee -1 for +2",
        "FEATS\nLevel 1: Dodge\nHuman bonus: Weapon Focus (longsword)\n3rd - Power Attack: hit harder",
    ],
)
def test_feats_one_to_a_line(feats):
    sheet = read(saves=f"{PROFILE['saves']}\n{feats}", rest="Skills: Climb +9")
    assert sheet.feats == ("Dodge", "Weapon Focus (longsword)", "Power Attack")
    assert (sheet.ac, len(sheet.melee), sheet.skills) == (15, 1, {"climb": 9})


@pytest.mark.parametrize(
    "top",
    [
        "Name Tamsin\nFemale human fighter 3",
        "Character Name: Tamsin\nPlayer: Sam\nRace Human\nClass Fighter 3",
        "Player: Sam\nName - Tamsin\nClass: Fighter 3\nHometown Brack",
    ],
)
def test_a_name_line(top):
    sheet = read(top=top)
    assert (sheet.name, sheet.classes) == ("Tamsin", {"fighter": 3})


def test_energies_as_people_spell_them():
    sheet = read(rest="Immune electric, acid damage; Resist lightning 5\nWeaknesses fire, cold iron, light blindness")
    assert (sheet.immune, sheet.resist, sheet.vulnerable) == (("electricity", "acid"), {"electricity": 5}, ("fire",))
    sheet = read_sheets('name = "A"\nimmune = "Electric"\nresist = { electrical = 5 }')[0].sheet
    assert (sheet.immune, sheet.resist) == (("electricity",), {"electricity": 5})


@pytest.mark.parametrize("line", ["hp 26 (currently 14) (3d10+6)", "hp 26 (3d10+6) (currently 14)"])
def test_a_wounded_hero_lab_character(line):
    sheet = read(hp=line)
    assert (sheet.hp, sheet.hit_dice) == (26, ((3, 10),))


def test_a_hundred_claws_are_counted_and_more_are_refused():
    assert read(melee="Melee 100 claws +6 (1d4)").melee[0].count == 100
    with pytest.raises(Refusal, match="number of attacks"):
        read(melee="Melee 1000 claws +6 (1d4)")


@pytest.mark.parametrize(
    "twice", ["hp = 5\nHP = 9", "abilities = { str = 8, Strength = 18 }", "skills = { climb = 1, Climb = 2 }"]
)
def test_a_key_given_twice_is_refused(twice):
    with pytest.raises(Refusal, match="gives both"):
        read_sheets(f'name = "A"\n{twice}')


@pytest.mark.parametrize("title", ["Tamsin, level 3\n", "My character\n=====\n\n", "**Tamsin**\nby Sam\n\n"])
def test_a_sheet_under_a_title(title):
    sheet = 'name = "Tamsin"\nhp = 26\n[saves]\nfort = 4\n'
    assert read_sheets(title + sheet) == read_sheets(sheet)


def test_a_mistyped_first_line_is_no_title():
    with pytest.raises(Refusal, match="line 1"):
        read_sheets('hp: 26\nname = "Tamsin"')


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ('<b><a title="AC > 10" href="x">AC</a></b> 15', "AC 15"),
        ('<a title="AC > 10" href="x">AC</a> 15', "AC 15"),
        (
            "<p>Run<sup>B</sup>,\nCleave<!-- <b> --></p><script>1 < 2</script>R&D &amp;lt;",
            "\nRun, Cleave\nR&D &lt;",
        ),
        ("<![x]><b>hp</b> <sup>5 <i", "hp 5 <i"),
    ],
)
def test_html(page, shown):
    assert plain_text(page) == shown


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", ['name = "Zoë"\n', "hp × 2 —\n", "\x1b[1mAC\x1b[0m 15 – é"])
def test_even_a_short_text_is_decoded(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text
