"""What the sfrpg system keeps in modifiers, names and formulas."""

import json

import pytest

from tablelaw.sheets.foundry.formulas import damage, evaluate
from tablelaw.sheets.lines.attacks import write_attacks
from tablelaw.sheets.reading import read_sheets
from tablelaw.sheets.sheet import Reduction


def modifier(effect, affected, amount, **more):
    stated = {"effectType": effect, "valueAffected": affected, "modifier": amount}
    return {"enabled": True, "modifierType": "constant"} | stated | more


def part(formula, kind, **more):
    return {"formula": formula, "types": {kind: True, "acid": False}} | more


def weapon(name, *parts, **more):
    stated = {"actionType": "mwak", "attackBonus": 9, "damage": {"parts": parts or [part("1d6+2", "piercing")]}}
    return {"name": name, "type": "weapon", "system": stated | more}


def feat(name, *modifiers):
    return {"name": name, "type": "feat", "system": {"modifiers": modifiers}}


def read(*items, kind="npc2", **more):
    system = {"abilities": {"str": {"base": 10}}, "attributes": {"hp": {"max": 30}, "eac": {"base": 14}}} | more
    (reading,) = read_sheets(json.dumps({"name": "Hull Tick", "type": kind, "system": system, "items": items}))
    assert reading.warnings == []
    return reading.sheet


def test_defenses_kept_as_modifiers():
    sheet = read(
        feat("Plates", modifier("damage-reduction", "", "2"), modifier("energy-resistance", "fire", "@details.cr")),
        details={"cr": 4, "type": "Outsider (evil)", "subtype": "Evil, Extraplanar"},
        modifiers=[
            modifier("damage-reduction", "custom", "10", notes="Good and silver"),
            modifier("damage-reduction", "", "5"),
            modifier("energy-resistance", "cold", "5"),
            modifier("energy-resistance", "acid", "5", enabled=False),
        ],
    )
    assert set(sheet.dr) == {Reduction(5), Reduction(10, (("good", "silver"),))}
    assert (sheet.resist, sheet.subtypes) == ({"cold": 5, "fire": 4}, ("evil", "extraplanar"))


def test_healing_kept_in_names():
    sheet = read(feat("Fast Healing (Ex) 5"), feat("Regeneration 10 (acid or fire)"))
    assert (sheet.fast_healing, sheet.regeneration, sheet.regeneration_stopped_by) == (5, 10, ("acid", "fire"))


@pytest.mark.parametrize("name", ["3 Hooks", "3x Hooks", "Hooks (x3)", "Hooks x3", "Hooks (3)"])
def test_a_multiattack_s_count(name):
    (attack,) = read(weapon(f"[MultiATK] {name}")).multiattack
    assert (attack.name, attack.count) == ("Hooks", 3)


@pytest.mark.parametrize(
    ("item", "line"),
    [
        (weapon("Bite", part("1d8", "piercing"), part("1d6", "sonic")), "Bite +9 (1d8 piercing plus 1d6 sonic)"),
        (weapon("Rod", part("1d8", "fire", group=0), part("1d6", "cold", group=0)), "Rod +9 (1d8 fire)"),
        (weapon("Gore (plus 1d6 C And Grab)"), "Gore +9 (1d6+2 plus 1d6 cold, grab)"),
        (weapon("Gore", critical={"effect": "Bleed", "parts": [{"formula": "2d6"}]}), "critical bleed 2d6)"),
        (weapon("Gore", critical={"effect": "Burn 1d4", "parts": [{"formula": "1d4"}]}), "critical burn 1d4)"),
        (weapon("Swarm Attack", actionType="other", attackBonus=0), "Swarm Attack (1d6+2 piercing)"),
    ],
)
def test_weapons(item, line):
    assert write_attacks(read(item).melee).endswith(line)


@pytest.mark.parametrize("flag", [True, {"value": True}])
def test_unwieldy(flag):
    assert read(weapon("Maul", properties={"unwieldy": flag})).melee[0].properties == ("unwieldy",)


def test_a_bonus_may_depend_on_the_weapon_in_use():
    formula = "floor(@details.level.value / (@item.properties.operative ? 2 : 1))"
    sheet = read(
        {"name": "Soldier", "type": "class", "system": {"levels": 5, "hp": {"value": 7}}},
        feat("Practice", modifier("all-damage", "", formula)),
        weapon("Knife", properties={"operative": True}),
        weapon("Pike"),
        kind="character",
    )
    assert [attack.damage for attack in sheet.melee] == ["1d6+4", "1d6+7"]


@pytest.mark.parametrize(
    ("formula", "figure"),
    [
        ("lookupRange(@level, 0, 5, 1, 9, 2, 17, 3)", 2),
        ("lookupRange(4, 7, 5, 1)", 7),
        ("if(gte(@level, 9), 3) + if(0, 5) + if(0, 1, 2)", 5),
        ("1 + (@level > 5 ? 2 : 0) * 2", 5),
        ("max(1, @level < 5 ? 1 : @level < 10 ? 4 : 6)", 4),
        ("@level === 9 ? (0 ? 1 : 2) : 3", 2),
    ],
)
def test_formulas(formula, figure):
    assert evaluate(formula, {"level": 9}) == figure


def test_dice_that_are_worked_out():
    formula = "(@level > 5 ? 2 : 1)d(ternary(gte(@level, 13), 8, 6)) + (@level > 5 ? 1 : -1)"
    assert damage(formula, {"level": 9}) == (["2d6"], 1)
