import pytest

from tablelaw.errors import Refusal
from tablelaw.sheets.lines.attacks import write_attacks
from tablelaw.sheets.reading import read_sheets
from tablelaw.sheets.sheet import Reduction

FIELDS = """layout: Basic Pathfinder 1e Layout
Monster_CR: 1/2
name: Peat Warden
Monster_XP: 200
race: Bog troll
class: cleric 1
alignment: NE
size: Large
type: undead
subtype: (earth, evil)
INI: +6
perception: +7
senses: darkvision
AC: 16, touch 11, flat-footed 14 (armor +3, dex +2, natural +2, size -1)
HP: 26
HP_extra: regeneration 5; regeneration weakness fire
HD: 4d8+8
saves: Fort +3, Ref +3, Will +4
immune: cold
resist: acid 5
DR: 5/-
SR: 12
weak: vulnerable to fire
speed: 20 ft., swim 30 ft.
melee: 2 slams +6 (1d6+4 plus grab)
ranged: [[sling]] +4 (1d6+4)
special_attacks: sneak attack +1d6
tactics:
  - name: Base Statistics
    desc: Unblessed, it has Melee 2 slams +5 (1d6+4).
pf1e_stats: [18, 14, None, 8, 10, 14]
BAB: 3
CMB: 8
CMD: 20 (24 vs. trip)
feats: Improved Initiative, Toughness
skills:
racial_modifiers:
- Stealth 4
gear:
  - name: combat
    desc: potions of bless (2)
  - name: other
    desc: studded leather, sling
special_abilities:
  - name: Mire (Su)
    desc: The ground softens: feet sink.

It hardens again at dawn.
spells_prepared:
  - name:
    desc: (CL 1)
  - name: 1st
    desc: bane (DC11), doom
spell-like_abilities:
  - name:
    desc: (CL 4)
  - name: 2/day
    desc: fog cloud
sources:
  - name: Fen Tales No. 2: The Cut
    desc: 84
desc_short: "Old Turf" smells of turf.
"""
NOTE = f"---\nname: Peat Warden\nstatblock: inline\n---\n```statblock\n{FIELDS}```\n## Description\nIt waits.\n"


def test_a_note_is_read_whole():
    (reading,) = read_sheets(NOTE)
    s = reading.sheet
    assert reading.warnings == []
    assert (s.name, s.cr, s.xp_value, s.classes) == ("Peat Warden", "1/2", 200, {"cleric": 1})
    assert (s.alignment, s.size, s.type, s.subtypes) == ("NE", "large", "undead", ("earth", "evil"))
    assert (s.init, s.ac, s.touch, s.hp, s.hit_dice, s.speed) == (6, 16, 11, 26, ((4, 8),), 20)
    assert (s.saves, s.bab, s.cmb, s.cmd) == ({"fort": 3, "ref": 3, "will": 4}, 3, 8, 20)
    assert (s.regeneration, s.regeneration_stopped_by, s.dr, s.sr) == (5, ("fire",), (Reduction(5),), 12)
    assert (s.immune, s.resist, s.vulnerable) == (("cold",), {"acid": 5}, ("fire",))
    assert write_attacks(s.melee) == "2 slams +6 (1d6+4 plus grab)"
    assert (write_attacks(s.ranged), s.sneak_attack) == ("sling +4 (1d6+4)", 1)
    assert s.abilities == {"str": 18, "dex": 14, "con": None, "int": 8, "wis": 10, "cha": 14}
    assert (s.feats, s.skills) == (("Improved Initiative", "Toughness"), {"perception": 7})
    assert (s.armor, s.potions) == ("studded leather", {"bless": 2})
    assert (s.spells, s.slots, s.daily, s.caster_level) == (("bane", "doom"), {1: 2}, {"fog cloud": 2}, 1)
    assert all(words in " ".join(s.notes) for words in ("feet sink. It hardens", "smells of turf"))


@pytest.mark.parametrize("saved", [NOTE.replace("\n", "\r\n"), FIELDS, f"---\nstatblock: true\n{FIELDS}---\nIt waits."])
def test_other_forms_of_a_note(saved):
    assert read_sheets(saved) == read_sheets(NOTE)


def test_every_creature_of_a_note_is_read(blocks):
    text = f"{NOTE}```statblock\n{FIELDS.replace('Peat Warden', 'No')}```\n{blocks['moth']}"
    assert [reading.sheet.name for reading in read_sheets(text)] == ["Peat Warden", "No", "Lantern Moth"]


def aliases():
    return "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 40)}]\n" for n in range(6))


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (aliases(), "aliases"),
        ("loop: &a [*a]\n", "too deeply"),
        (f"deep: [ {'[' * 900}\n", "too deeply"),
        ("hp: 9\n", "'hp' twice"),
        ('aura: "open\n', "not valid YAML"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_yaml_is_refused(more, cause):
    with pytest.raises(Refusal, match=cause):
        read_sheets(f"```statblock\n{FIELDS}{more}```")
