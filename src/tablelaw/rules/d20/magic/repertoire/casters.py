"""A caster's level is its level in a class that casts, and its spells' DCs are 10 + spell level + its key modifier.

Paladins and rangers cast as if three levels lower. Each spell above level 0 spends a slot: one that the sheet
states, or else one of its class's, with a domain's or a specialist school's.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.phases import Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.state.stats import Stats, Sum, derived
from tablelaw.engine.table import Table
from tablelaw.rules.core.own_entries import among
from tablelaw.rules.core.steps import REST, Resting
from tablelaw.rules.d20.advancement.levelling import LEVEL_UP, Gain
from tablelaw.rules.d20.magic.repertoire.slots import SLOTS, slots_gained, usual_slots
from tablelaw.rules.d20.magic.spellbook import Spell, key_of
from tablelaw.sheets.sheet import ABILITIES, SpellList

rule = Rule(
    "spellcasters",
    __doc__,
    only_with=["abilities"],
    rulings=[
        "Slots are counted by level, those of two classes together, and a night's rest brings them all back.",
        "A creature with no casting class uses Charisma, unless its sheet names a casting ability.",
        "A new level moves the slots and the caster levels that a sheet states, as far as the class's table does.",
        "With two casting classes, a spell is cast by the higher one whose list has it.",
    ],
)


class Caster(Struct, frozen=True, forbid_unknown_fields=True):
    ability: str
    list: str = ""  # another class's spell list
    lag: int = 0  # levels before it casts
    spontaneous: bool = False
    slots: str = ""  # whose table of spells a day it uses
    extra_slot: str = ""  # one more of each level, for a "domain" or a "school" that is among its specials
    always_extra: bool = False  # it has that whether or not they name one
    book: bool = False  # it prepares only the spells on its sheet
    converts: tuple[str, ...] = ()  # spells cast in place of any other; on the cleric's list, cures and inflicts


CASTERS = Book("casters", Caster)
rule.fills(STATS, {"caster-level": "caster_level", "spell-dc": "spell_dc", "concentration": "concentration"})
rule.fills(SLOTS, {})
rule.fills(CASTERS, {})
_GRANTED = ("domain", "bloodline", "school")  # spell-like abilities that a class gives
_ALTERED = re.compile(r"^(?:(?:empowered|enlarged|extended|heightened|maximized|quickened|widened)-)+")


class Training(NamedTuple):
    name: str  # of the class
    list: str
    level: int  # 0 until it can cast
    ability: str
    spontaneous: bool = False

    def lists(self, spell: Spell) -> bool:
        return self.list in spell.levels or self.name in spell.levels or not spell.levels

    def level_of(self, spell: Spell) -> int:
        return spell.levels.get(self.name, spell.levels.get(self.list, spell.usual_level))


@CASTERS.checks
def check_caster(rules: Ruleset, name: str, caster: Caster) -> None:
    among(caster.ability, ABILITIES, "ability")
    if caster.slots:
        among(caster.slots, rules[SLOTS], "table of slots")


@derived
def trainings(stats: Stats) -> list[Training]:
    """Its classes that cast, highest first."""
    book, found = stats.rules[CASTERS], []
    for name, levels in stats.sheet.classes.items():
        if kind := book.get(name):
            found.append(Training(name, kind.list or name, max(0, levels - kind.lag), kind.ability, kind.spontaneous))
    return sorted(found, key=lambda each: -each.level)


def training_for(stats: Stats, spell: Spell, class_name: str = "") -> Training:
    """How it casts this spell. What the sheet states, and any effect, is worked in."""
    able = [each for each in trainings(stats) if each.level]
    best = able[0] if able else Training("", "", 0, "cha")
    fitting = [each for each in able if each.name == class_name] + [each for each in able if each.lists(spell)]
    chosen = fitting[0] if fitting else best
    level = stats["caster_level"] - (best.level - chosen.level)
    return chosen._replace(level=max(1, level), ability=stats.sheet.casting_ability or chosen.ability)


def is_caster(stats: Stats) -> bool:
    sheet = stats.sheet
    return bool(sheet.spells or sheet.slots or sheet.caster_level or any(each.level for each in trainings(stats)))


@derived
def known_spells(stats: Stats) -> dict[str, str]:
    """The sheet's spells by key. A stat block's `empowered fireball` is fireball."""
    return {_ALTERED.sub("", key_of(name)): name for name in stats.sheet.spells}


def _class_level(stats: Stats) -> int:
    return max((each.level for each in trainings(stats)), default=0)


@rule.derives("caster_level")
def caster_level(stats: Stats, total: Sum) -> None:
    by_class = _class_level(stats)
    if stats.sheet.caster_level is not None:
        total.add(stats.sheet.caster_level, "on the sheet")
    else:
        total.add(by_class or stats["level"], "class" if by_class else "hit dice")


def has_extra_slot(stats: Stats, kind: str) -> bool:
    return any(
        _has_extra(stats, each) for each in trainings(stats) if stats.rules[CASTERS][each.name].extra_slot == kind
    )


def _has_extra(stats: Stats, training: Training) -> bool:
    caster = stats.rules[CASTERS][training.name]
    named = [text for text in stats.sheet.special if caster.extra_slot and caster.extra_slot in text]
    return caster.always_extra or any("universal" not in text and "opposition" not in text for text in named)


def _usual(stats: Stats, name: str) -> dict[int, int]:
    caster = stats.rules[CASTERS][name]
    modifier = stats[f"mod.{stats.sheet.casting_ability or caster.ability}"]
    return usual_slots(stats.rules, caster.slots, stats.sheet.classes.get(name, 0), modifier)


def slots_of(stats: Stats) -> dict[int, int]:
    """By level, a day. Nothing is counted for a caster who has none at all."""
    return stats.sheet.slots or _class_slots(stats.base)


@derived
def _class_slots(stats: Stats) -> dict[int, int]:
    slots: dict[int, int] = {}
    for training in trainings(stats):
        for level, count in _usual(stats, training.name).items():
            slots[level] = slots.get(level, 0) + count + _has_extra(stats, training)
    return dict(sorted(slots.items()))


@rule.derives("slot")
def slots_a_day(stats: Stats, total: Sum) -> None:
    if total.detail.isdecimal():
        total.add(slots_of(stats).get(int(total.detail), 0), "on the sheet" if stats.sheet.slots else "class")


@rule.on(LEVEL_UP, order=Phase.LATE, when=lambda stats: stats.sheet.slots or stats.sheet.caster_level is not None)
def advance(table: Table, gain: Gain) -> None:
    before, after, sheet = gain.before, Stats(table.rules, gain.sheet, gain.before.pc), gain.sheet
    if sheet.caster_level is not None:
        sheet = replace(sheet, caster_level=sheet.caster_level + _class_level(after) - _class_level(before))
    for training in trainings(after) if sheet.slots else ():
        had, has = _usual(before, training.name), _usual(after, training.name)
        sheet = replace(sheet, slots=slots_gained(sheet.slots, had, has))
    gain.sheet = sheet


@rule.on(LEVEL_UP, order=Phase.LATE, when=lambda stats: stats.sheet.spell_lists)
def advance_printed_lists(table: Table, gain: Gain) -> None:
    """A list follows its own class's level. Its DCs and its concentration follow the key ability too."""
    before, after = gain.before, Stats(table.rules, gain.sheet, gain.before.pc)
    had, has = ({each.name: each.level for each in trainings(stats)} for stats in (before, after))

    def advanced(within: SpellList) -> SpellList:
        owner = next((name for name in before.sheet.classes if name in within.source), "")
        if not owner and (within.kind != "spell-like" or any(word in within.source for word in _GRANTED)):
            owner = next(iter(had), "")
        caster, ability = table.rules[CASTERS].get(owner), "cha"
        if caster and not (within.kind == "spell-like" and owner in within.source):
            ability = before.sheet.casting_ability or caster.ability
        levels = int(owner == gain.name) if within.kind == "spell-like" else has.get(owner, 0) - had.get(owner, 0)
        keener = after[f"mod.{ability}"] - before[f"mod.{ability}"]
        return replace(
            within,
            caster_level=within.caster_level and within.caster_level + levels,
            concentration=None if within.concentration is None else within.concentration + levels + keener,
            spells=tuple(replace(each, dc=each.dc and each.dc + keener) for each in within.spells),
        )

    gain.sheet = replace(gain.sheet, spell_lists=tuple(map(advanced, gain.sheet.spell_lists)))


@rule.on(REST, when=slots_of)
def sleep(table: Table, rest: Resting) -> None:
    for level in slots_of(rest.who.stats) if rest.nights else ():
        rest.who.tally.pop(f"slot.{level}", None)


@rule.shows(Section.RESOURCES)
def show(who: Creature) -> Iterator[Figure]:
    if is_caster(who.stats):
        yield figures.stat(who, "caster_level", "caster level", least=1)
    for level in filter(None, slots_of(who.stats)):
        yield figures.pool(who, f"slot.{level}", f"level {level} slots", key=f"slots.{level}")
    if who.sheet.spells:
        yield Figure("spells", "spells", list(who.sheet.spells))
