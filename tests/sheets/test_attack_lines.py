import pytest

from tablelaw.errors import Refusal
from tablelaw.sheets.lines.armor import find_armor
from tablelaw.sheets.lines.attacks import parse_attacks, write_attacks
from tablelaw.sheets.sheet import ExtraDamage

LINES = {
    "longsword +9/+4 (1d8+4/19–20)": {"bonuses": (9, 4), "damage": "1d8+4", "threat": 19, "types": ("slashing",)},
    "+2 keen scythe -1 (2d4 - 1/19-20/×4)": {"bonuses": (-1,), "damage": "2d4-1", "multiplier": 4, "enhancement": 2},
    "greataxe +5 (1d12 x3)": {"multiplier": 3, "grip": "two-handed", "hardness": 5, "item_hp": 10},
    "Longsword +1 +9 (1d8+5, 19-20/x2)": {"bonuses": (9,), "enhancement": 1, "threat": 19, "riders": ()},
    "rapier: +6 to hit, 1d6+2, 18-20": {"name": "rapier", "damage": "1d6+2", "threat": 18},
    "2 claws +7 (1d6+3 plus disease, paralysis)": {"count": 2, "grip": "natural", "riders": ("disease", "paralysis")},
    "touch +7 (attach)": {"touch": True, "damage": None, "riders": ("attach",)},
    "tail +2 melee touch (1d6 electricity)": {"touch": True, "types": ("electricity",)},
    "+1 ghost touch mace +5 (1d8+1)": {"touch": False, "properties": ("magic", "ghost touch")},
    "incorporeal touch +4 (1d6 Strength damage)": {"damage": None, "riders": ("1d6 Strength damage",)},
    "swarm (2d6 plus distraction)": {"bonuses": (), "damage": "2d6"},
    "knife +6 (1d6+2 plus poison/19-20)": {"threat": 19, "riders": ("poison",)},
    "2 swords +6/+6 (1d6)": {"bonuses": (6, 6), "count": 1},
    "gore 12/7 (2d6+4)": {"bonuses": (12, 7)},
    "bite +9 (1d8+4 plus 2d6 fire and grab)": {"extra": (ExtraDamage("2d6", "fire"),), "riders": ("grab",)},
    "slam +9 (1d8+4+1d6 acid)": {"damage": "1d8+4", "extra": (ExtraDamage("1d6", "acid"),)},
    "sting +3 (1d4 plus 1d6 bleed and 1 Con)": {"extra": (), "riders": ("1d6 bleed", "1 Con")},
    "holy mace +5 (1d8 plus 2d6 vs. evil)": {"extra": (), "properties": ("good",)},
    "bite +1 (1d4 plus acid spit)": {"riders": ("acid spit",), "extra": ()},
    "sap +5 (1d6+2 nonlethal)": {"nonlethal": True, "grip": "light"},
    "bite +4 (1)": {"damage": "1"},
    "mwk cold iron dagger +3 (1d4)": {"properties": ("cold iron",), "enhancement": 0},
    "adamantine greatsword +9 (2d6+6)": {"properties": ("adamantine",), "hardness": 20, "item_hp": 13},
    "composite longbow (+2 Str) +7 (1d8+2/x3)": {"bonuses": (7,), "enhancement": 0, "grip": "projectile"},
    "+1/+1 urgrosh +9 (1d8+7/1d6+7/x3)": {"damage": "1d8+7", "multiplier": 3},
    "pistol, heavy +8 (2d6+8 C and P, critical bleed 1d6)": {"types": ("cold", "piercing"), "critical": "bleed 1d6"},
    "grenade II +8 (explode [15 ft., 2d6 So, DC 13])": {"damage": "2d6", "types": ("sonic",)},
}


@pytest.mark.parametrize("line", LINES)
def test_one_attack(line):
    (attack,) = parse_attacks(line)
    assert {field: getattr(attack, field) for field in LINES[line]} == LINES[line]
    assert parse_attacks(write_attacks([attack])) == (attack,)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("bite +8 (1d8) and 2 hooves +3 (1d4)", [("bite", 0, False), ("hooves", 0, True)]),
        ("bite +9 (1d8), 2 claws +8 (1d4)", [("bite", 0, False), ("claws", 0, False)]),
        ("axe +8 (1d8), bite +3 (1d6) or bite +8 (1d6)", [("axe", 0, False), ("bite", 0, True), ("bite", 1, False)]),
        ("+1 rapier +8 (1d6), +1 dagger +8 (1d4)", [("+1 rapier", 0, False), ("+1 dagger", 0, True)]),
        ("2 daggers +7 (1d4+4) and +7 (1d4+2)", [("daggers", 0, False), ("daggers", 0, True)]),
        ("axe +9 (3d6) vs. elves, or club +7 (1d6)", [("axe", 0, False), ("club", 1, False)]),
        ("net +4 touch or club +4 (1d6)", [("net", 0, False), ("club", 1, False)]),
        ("bite +4 (1d6) claw +4 (1d4)", [("bite", 0, False), ("claw", 0, False)]),
    ],
)
def test_routines(line, expected):
    assert [(attack.name, attack.routine, attack.secondary) for attack in parse_attacks(line)] == expected


def test_a_melee_weapon_on_the_ranged_line_is_thrown():
    assert parse_attacks("spear +3 (1d8)", ranged=True)[0].grip == "thrown"


@pytest.mark.parametrize(
    "line", ["longsword", "longsword (1d8)", "+5 (1d8)", "axe +1 (1d8), bow 1d6", "0 claws +1 (1)"]
)
def test_what_is_no_attack_is_refused(line):
    with pytest.raises(Refusal, match="Cannot read the attack"):
        parse_attacks(line)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Leather Armor", ("leather", "light", 2, 6, 0, 2, 10, 10)),
        ("mwk studded leather", ("studded leather", "light", 3, 5, 0, 2, 15, 15)),
        ("+1 full plate", ("full plate", "heavy", 10, 1, -5, 12, 55, 45)),
        ("+2 mithral breastplate", ("breastplate", "light", 8, 5, -1, 19, 50, 30)),
        ("adamantine chain mail +1", ("chainmail", "medium", 7, 2, -4, 22, 50, 40)),
        ("half plate", ("half-plate", "heavy", 8, 0, -7, 10, 40, 40)),
        ("light wooden shield", ("light wooden shield", "shield", 1, None, -1, 5, 7, 7)),
        ("+1 heavy shield", ("heavy steel shield", "shield", 3, None, -1, 12, 30, 20)),
        ("bracers of armor +3", ("bracers of armor", "force", 3, None, 0, 0, 0, 0)),
        ("mage armor", ("mage armor", "force", 4, None, 0, 0, 0, 0)),
    ],
)
def test_armor(text, expected):
    a = find_armor(text)
    assert (a.name, a.category, a.bonus, a.max_dex, a.check, a.hardness, a.hp, a.base_hp) == expected


@pytest.mark.parametrize("text", ["leather boots", "hide tent", "spiked chain", "brooch of shielding", ""])
def test_other_gear_is_no_armor(text):
    assert find_armor(text) is None
