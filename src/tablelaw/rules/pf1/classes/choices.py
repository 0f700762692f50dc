"""What a sheet says that class features go by: its armor, its stated totals, and the choices in its `special`."""

import re
from collections.abc import Iterator

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, derived
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.tags import KINDS, NUMBERS, TAGS
from tablelaw.rules.abilities.powers import FEATURES, GRANTS, Entry
from tablelaw.rules.abilities.scene import RELATIONS
from tablelaw.rules.d20.scores import shift
from tablelaw.rules.pf1.gear.items import worn
from tablelaw.sheets.lines.phrases import split
from tablelaw.sheets.sheet import Sheet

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
    if sheet.classes.get("paladin", 0) >= 4 and "cleric" not in sheet.classes:
        yield "channel positive energy", {"like": "paladin's channel"}
    due = {name: stats.rules[FEATURES].get(name, {}).get("uncanny dodge") for name in sheet.classes}
    if sum(sheet.classes[name] >= level for name, level in due.items() if level) > 1:
        yield "improved uncanny dodge", {}
    if "ranger" in sheet.classes and not _favored(stats):
        yield "favored enemy", {"played": "text"}
