"""A weapon belongs to the groups that its name puts it in. At close range a firearm needs only to touch."""

from functools import lru_cache

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats, derived
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.tags import DESCRIBE, TAGS, Described, Facts
from tablelaw.rules.abilities.powers import GRANTS, Entry
from tablelaw.rules.d20.attack.blow import Blow
from tablelaw.rules.pf1.classes.choices import chosen
from tablelaw.sheets.sheet import Attack, Sheet
from tablelaw.text import slug
from tablelaw.toml_text import shipped

rule = Rule("weapon-groups", __doc__, only_with=["class-choices"], rulings=["Loading and misfires are for the GM."])
rule.fills(
    TAGS,
    {
        "weapon.firearm": "the weapon is a firearm",
        "weapon.monk": "the weapon is a monk's",
        "weapon.flurry": "the weapon's line is a flurry of blows",
        "weapon.flurry-line": "the sheet has a flurry of blows with this weapon",
        "weapon.mastered": "its weapon mastery names the weapon",
        "weapon.focused": "it has Weapon Focus with the weapon",
        "weapon.claw": "the weapon is a claw",
        "hobbled": "Scorpion Style has slowed it",
        "weapon.threat": "the least die that threatens",
        "weapon.widened": "the weapon is keen, or has Improved Critical",
    },
)


@lru_cache(maxsize=512)
def groups_of(weapon: str) -> frozenset[str]:
    name, groups = f"-{slug(weapon)}-", shipped("pf1/weapon-groups")
    words = [(group, slug(word)) for group, listed in groups.items() for word in listed]
    return frozenset(group for group, word in words if f"-{word}-" in name or f"-{word}s-" in name)


def is_flurry(attack: Attack) -> bool:
    return "flurry" in attack.name.lower()


def flurry_line(sheet: Sheet, index: int) -> int | None:
    """The line of a flurry with the weapon on this one."""
    lines = (*sheet.melee, *sheet.ranged, *sheet.multiattack)
    weapon = lines[index]

    def fits(other: int) -> bool:
        same_reach = (other < len(sheet.melee)) == (index < len(sheet.melee))
        bare_hands = weapon.grip == "unarmed" and lines[other].name.lower().startswith(("flurry", "unarmed"))
        return same_reach and (weapon.name.lower() in lines[other].name.lower() or bare_hands)

    return next((other for other in (index, *range(len(lines))) if is_flurry(lines[other]) and fits(other)), None)


@rule.defines(GRANTS, "firearms")
def of_its_guns(stats: Stats) -> list[tuple[str, Entry]]:
    return [("firearms", {})] if any("firearms" in groups_of(attack.name) for attack in stats.sheet.ranged) else []


@rule.on(DESCRIBE)
def describe(table: Table, described: Described) -> None:
    blow, facts = described
    if not isinstance(blow, Blow) or blow.weapon.origin:
        return
    facts |= _of_a_weapon(blow.who.stats.base).get(blow.weapon.index, {})
    facts["weapon.threat"] = blow.weapon.threat


@derived
def _of_a_weapon(base: Stats) -> dict[int, Facts]:
    sheet, found = base.sheet, dict[int, Facts]()
    mastered, improved = chosen(sheet, "weapon mastery"), chosen(sheet, "improved critical")
    for index, attack in enumerate((*sheet.melee, *sheet.ranged, *sheet.multiattack)):
        name, groups = attack.name.lower(), groups_of(attack.name)
        found[index] = {
            "weapon.firearm": "firearms" in groups and index >= len(sheet.melee),
            "weapon.monk": "monk" in groups or attack.grip == "unarmed",
            "weapon.flurry": is_flurry(attack),
            "weapon.flurry-line": flurry_line(sheet, index) is not None,
            "weapon.mastered": any(each in name for each in mastered),
            "weapon.focused": any(each in name for each in chosen(sheet, "weapon focus")),
            "weapon.claw": attack.grip == "natural" and "claw" in name,
            "weapon.widened": any(each in name for each in (*improved, "keen")),
        }
    return found
