"""What a sheet says that class features go by: its armor, its stated totals, and the choices in its `special`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tablelaw.engine.creature import Creature
from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import Stats, derived
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.powers import GRANTS, Entry
from tablelaw.rules.abilities.scene import RELATIONS
from tablelaw.rules.abilities.tags import DESCRIBE, KINDS, NUMBERS, TAGS, Described, Facts
from tablelaw.rules.d20.attack.blow import Blow
from tablelaw.rules.d20.scores import shift
from tablelaw.rules.pf1.classes.flurry import flurry_line, is_flurry
from tablelaw.rules.pf1.gear.items import worn
from tablelaw.sheets.phrases import split
from tablelaw.sheets.sheet import Sheet
from tablelaw.text import slug
from tablelaw.toml_text import shipped

rule = Rule(
    "class-choices",
    __doc__,
    only_with=["class-features", "items"],
    rulings=[
        "A block that prints a bonus against fear, traps, spells or enchantments after its saves holds its class's.",
        "A favored enemy with no figure is +2. Its bonus on skills is for the GM.",
        "A divine bond or an inquisitor's bane is on whichever weapon its owner strikes with.",
    ],
)
rule.fills(
    TAGS,
    {
        "wears.": "it wears `armor`, which is `light`, `medium` or `heavy`, or a `shield`",
        "unarmored": "it has neither armor nor a shield",
        "stated.": "its sheet states this total (`ac`, `cmd`, `sr`), or a bonus on saves against this",
        "kind.": "it has this type or subtype, or both, as in `kind.evil outsider`",
        "subtype.": "it has this subtype",
        "mercy.": "it has this mercy",
        "bond.": "its divine bond is with a `mount`, or its hunter's bond with an `animal`",
        "favored": "the bonus against it as a favored enemy",
        "judging": "it has pronounced a judgment",
        "talent named": "its attack names a sneak attack talent",
        "talent spent": "this sneak attack has taken a talent",
        "talent.": "its attack names this talent",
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
rule.defines(NUMBERS, "wisdom_gained")(lambda who: max(0, shift(who.stats, "wis")))
_ARMOR = ("light", "medium", "heavy")
_BRACKETS = re.compile(r"[(\[:]")
_PLURALS = {"elves": "elf", "dwarves": "dwarf", "faeries": "fey"}


def chosen(sheet: Sheet, feature: str) -> list[str]:
    """What stands in brackets after each entry whose name fits this pattern."""
    entries = [(*_BRACKETS.split(text.lower(), maxsplit=1), "") for text in (*sheet.special, *sheet.feats)]
    details = [entry[1] for entry in entries if re.fullmatch(rf"(?:{feature})[ +\d]*", entry[0])]
    return [each.strip() for detail in details for each in split(detail.removesuffix(")")) if each.strip()]


@lru_cache(maxsize=512)
def groups_of(weapon: str) -> frozenset[str]:
    name, groups = f"-{slug(weapon)}-", shipped("pf1/weapon-groups")
    words = [(group, slug(word)) for group, listed in groups.items() for word in listed]
    return frozenset(group for group, word in words if f"-{word}-" in name or f"-{word}s-" in name)


@rule.defines(KINDS, "armor")
def what_it_wears(stats: Stats) -> list[str]:
    """An armor bonus with no suit named is taken for a spell's."""
    sheet, items = stats.sheet, worn(stats)
    suit = items.get("armor") if sheet.armor else None
    tags = ["wears armor", f"wears {suit.category}"] if suit and suit.category in _ARMOR else []
    return tags + ["wears shield"] * bool(sheet.shield) or ["unarmored"]


@rule.defines(KINDS, "stated")
def what_it_states(stats: Stats) -> Iterator[str]:
    sheet = stats.sheet
    yield from (f"stated {total}" for total in ("ac", "cmd", "sr") if getattr(sheet, total) is not None)
    if not sheet.ac_parts.keys().isdisjoint(("wis", "wisdom", "monk")):
        yield "stated ac"
    printed = sheet.powers.get("save bonuses", {}).get("text", "")
    yield from (f"stated {peril}" for peril in ("fear", "trap", "spell", "enchantment") if peril in printed)


def _kinds(sheet: Sheet) -> list[str]:
    return [sheet.type, *sheet.subtypes, *(f"{subtype} {sheet.type}" for subtype in sheet.subtypes)]


@rule.defines(KINDS, "choices")
def what_it_chose(stats: Stats) -> Iterator[str]:
    sheet = stats.sheet
    yield from (f"kind {kind}" for kind in _kinds(sheet))
    yield from (f"subtype {subtype}" for subtype in sheet.subtypes)
    if not sheet.classes:
        return
    yield from (f"mercy {name}" for name in chosen(sheet, "mercy|mercies"))
    if (bond := chosen(sheet, "divine bond")) and "weapon" not in bond[0] and "+" not in bond[0]:
        yield "bond mount"
    if (bond := chosen(sheet, "hunter['’]s bond")) and not re.match("(?:hunting )?companions|allies", bond[0]):
        yield "bond animal"


@derived
def _favored(base: Stats) -> list[tuple[set[str], int]]:
    """The words of each kind, with its bonus: `humanoids [elves] +4`, `evil outsiders +2`."""
    found = []
    for text in chosen(base.sheet, "favou?red enem(?:y|ies)"):
        words = [_PLURALS.get(word, word) for word in re.findall("[a-z]+", text)]
        bonus = re.search(r"\+(\d{1,2})", text)
        found.append(({word.removesuffix("s") for word in words}, int(bonus[1]) if bonus else 2))
    return [(words, bonus) for words, bonus in found if words]


@rule.defines(RELATIONS, "favored")
def favored(table: Table, who: Creature, other: Creature) -> int:
    kind = {word.removesuffix("s") for word in other.sheet.type.split()}
    subtypes = {word.removesuffix("s") for word in other.sheet.subtypes}

    def fits(words: set[str]) -> bool:
        return words == kind or (words - kind <= subtypes and not words <= kind)

    return max((bonus for words, bonus in _favored(who.stats.base) if fits(words)), default=0)


@rule.defines(GRANTS, "class choices")
def of_its_choices(stats: Stats) -> Iterator[tuple[str, Entry]]:
    sheet = stats.sheet
    if any("firearms" in groups_of(attack.name) for attack in sheet.ranged):
        yield "firearms", {}
    if sheet.classes.get("paladin", 0) >= 4 and "cleric" not in sheet.classes:
        yield "channel positive energy", {"like": "paladin's channel"}
    if "ranger" in sheet.classes and not _favored(stats):
        yield "favored enemy", {"played": "text"}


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
