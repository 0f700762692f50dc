"""HP are the species' own, once, and the class's for each level. Constitution adds none.

Each level also brings the class's Stamina Points, plus the Constitution modifier, and never fewer than 0. Resolve
Points are half the level (at least 1), plus the key ability modifier, and at least 1. NPCs have no Stamina, and
those that need Resolve have a fifth of their CR, plus 3.
"""

from itertools import pairwise

from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.phases import Layer
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.state.stats import Stats, Sum, modifiers
from tablelaw.engine.table import Table
from tablelaw.rules.core.steps import ENLIST
from tablelaw.rules.d20.checks import SKILLS
from tablelaw.rules.d20.scores import CLASSES, class_levels
from tablelaw.text import slug, suggestion
from tablelaw.toml_text import CONTENT

rule = Rule(
    "sf1-classes",
    __doc__,
    needs=["abilities"],
    replaces=["hit-dice"],
    rulings=[
        "A figure that the sheet states stands. A species that Tablelaw does not know gives 4 HP, with a warning.",
        "With no `key_ability` on the sheet, the best that its classes allow is used.",
        "A sheet with a CR is an NPC's. It needs Resolve if a player runs it, or if `resolve` is among its `special`.",
    ],
)
rule.fills(CLASSES, CONTENT / "sf1/classes.toml")

USUAL_HP = 4
SPECIES = Book("species", int)  # and the HP of each
rule.fills(SPECIES, CONTENT / "sf1" / "species.toml")

_SKILLS = {
    "str": "athletics",
    "dex": "acrobatics piloting sleight-of-hand stealth",
    "int": "computers culture engineering life-science medicine physical-science",
    "wis": "mysticism perception profession sense-motive survival",
    "cha": "bluff diplomacy disguise intimidate",
}
rule.fills(SKILLS, {skill: ability for ability, names in _SKILLS.items() for skill in names.split()})
rule.fills(STATS, {skill: f"skill.{skill}" for names in _SKILLS.values() for skill in names.split()})


def lasting_modifier(stats: Stats, ability: str) -> int:
    """Pools follow changes to a score, but not the Dexterity of 0 that lying helpless brings."""
    if stats.sheet.abilities.get(ability, 10) is None:
        return 0
    return (stats.base[ability] + sum(each.value for _, each in modifiers(stats) if each.stat == ability)) // 2 - 5


def _species_hp(stats: Stats) -> int | None:
    sheet, book = stats.sheet, stats.rules[SPECIES]
    if sheet.species_hp is not None:
        return sheet.species_hp
    words = slug(sheet.species).split("-")  # `damaya lashunta` is a lashunta, and `Apostae half-orc` a half-orc
    names = ("-".join(words), *map("-".join, pairwise(words)), *words)
    return next((book[name] for name in names if name in book), None)


@rule.on(ENLIST, when=lambda stats: stats.sheet.species and stats.sheet.hp is None and _species_hp(stats) is None)
def warn_of_species(table: Table, who: Creature) -> None:
    species = who.sheet.species
    table.note(
        f"{who.name}: the species '{species}' is not known, so it gives {USUAL_HP} HP."
        f"{suggestion(species, table.rules[SPECIES])} State `species_hp`, or add it under [species] in a rules file."
    )


@rule.derives("hp", order=Layer.BASE)
def hit_points(stats: Stats, total: Sum) -> None:
    if stats.sheet.hp is not None:
        total.add(stats.sheet.hp, "on the sheet")
        return
    species_hp = _species_hp(stats)
    total.add(USUAL_HP if species_hp is None else species_hp, stats.sheet.species or "species")
    for name, kind, levels in class_levels(stats):
        total.add(kind.die * levels, name)
    total.add(int(not total.total), "the least")


@rule.derives("stamina", order=Layer.BASE)
def stamina_points(stats: Stats, total: Sum) -> None:
    sheet, con = stats.sheet, lasting_modifier(stats, "con")
    if sheet.stamina is not None:
        total.add(sheet.stamina, "on the sheet")
        total.add(max(-sheet.stamina, (con - stats.base["mod.con"]) * sum(sheet.classes.values())), "changed Con")
    elif sheet.cr is None:
        for name, kind, levels in class_levels(stats):
            total.add(levels * max(0, kind.die + con), f"{name} and Con")
        total.add(stats["level"] * sheet.has("toughness"), "Toughness")


@rule.derives("resolve", order=Layer.BASE)
def resolve_points(stats: Stats, total: Sum) -> None:
    sheet = stats.sheet
    if sheet.resolve is not None:
        total.add(sheet.resolve, "on the sheet")
    elif sheet.cr is None and (sheet.classes or stats.pc):
        keys = [sheet.key_ability] if sheet.key_ability else [k for _, kind, _ in class_levels(stats) for k in kind.key]
        total.add(max(1, stats["level"] // 2), "half the level")
        if key := max(keys, key=lambda ability: lasting_modifier(stats, ability), default=""):
            total.add(lasting_modifier(stats, key), key.capitalize())
        total.become(max(1, total.total), "the least")
        total.add(2 * sheet.has("extra resolve"), "Extra Resolve")
    elif stats.pc or sheet.has("resolve"):
        total.add((int(sheet.cr) if sheet.cr and sheet.cr.isdecimal() else 0) // 5 + 3, "for its CR")
