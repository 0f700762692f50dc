"""A stat block's spells are cast as it prints them: each has its own DC, level, caster level, metamagic and uses.

A prepared spell can be cast as often as it is prepared. A constant spell-like ability is always in force.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import to_builtins

from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import Stats, Sum, derived
from tablelaw.engine.state.world import DAY, HOUR
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.costs import pool_of
from tablelaw.rules.abilities.language.formulas import work_out
from tablelaw.rules.abilities.lasting import interval
from tablelaw.rules.abilities.powers import GRANTS, Entry
from tablelaw.rules.core.steps import EXPIRED, REST, Marked, Resting
from tablelaw.rules.d20.magic.casting import PAID, Plan
from tablelaw.rules.d20.magic.spellbook import key_of, look_up
from tablelaw.sheets.sheet import ListedSpell, SpellList
from tablelaw.text import slug

rule = Rule(
    "spell-lists",
    __doc__,
    only_with=["casting", "uses"],
    rulings=[
        "A printed DC moves with the caster's key ability. The printed totals already hold a constant spell's bonuses.",
        "A use that is counted by the hour, week, month or year comes back that long after it was spent.",
    ],
)
rule.declares(flags=["regaining *"])

_PERIODS = {"hour": HOUR, "week": 7 * DAY, "month": 30 * DAY, "year": 365 * DAY}
_REGAINING = "regaining "


class Listing(NamedTuple):
    spell: ListedSpell
    within: SpellList
    pool: str  # of its own uses, if it has any

    @property
    def title(self) -> str:
        return title_of(self.spell)

    @property
    def is_power(self) -> bool:
        return self.within.kind == "spell-like"

    @property
    def caster_level(self) -> int | None:
        return self.spell.caster_level or self.within.caster_level


def title_of(spell: ListedSpell) -> str:
    return " ".join((*spell.metamagic, spell.name))


def _pool(stats: Stats, spell: ListedSpell, within: SpellList) -> str:
    title = title_of(spell)
    if spell.uses is None:
        return ""
    if within.kind != "spell-like":
        return f"prepared.{slug(title)}-{spell.level}"
    daily = spell.per == "day" and stats.sheet.daily.get(title) == spell.uses
    return pool_of(title) if daily else f"spell-like.{slug(title)}-{slug(spell.per)}"


@derived
def listings(stats: Stats) -> list[Listing]:
    """In the order printed."""
    lists = stats.sheet.spell_lists if stats.rules.has(rule.name) else ()
    return [Listing(spell, within, _pool(stats, spell, within)) for within in lists for spell in within.spells]


def listings_of(stats: Stats, name: str) -> list[Listing]:
    key = key_of(name)
    return [each for each in listings(stats.base) if key in (key_of(each.spell.name), key_of(each.title))]


@rule.derives("prepared", "spell-like")
def printed_uses(stats: Stats, total: Sum) -> None:
    for each in listings(stats.base):
        if each.pool.partition(".")[2] == total.detail:
            total.add(each.spell.uses or 0, each.within.kind)


@rule.on(PAID, when=lambda stats: stats.sheet.spell_lists)
def start_regaining(table: Table, plan: Plan) -> None:
    spent = next((each for each in listings(plan.who.stats.base) if each.pool == plan.pool), None)
    if spent and plan.pool and spent.spell.per in _PERIODS:
        ends = table.world.after(_PERIODS[spent.spell.per])
        plan.who.add(Effect(_REGAINING + plan.pool, rule.name, ends=ends, quiet=True))


@rule.on(EXPIRED, when=lambda stats: stats.sheet.spell_lists)
def regain(table: Table, ended: Marked) -> None:
    if ended.effect.source == rule.name:
        ended.who.regain(ended.effect.name.removeprefix(_REGAINING), 1)


@rule.on(REST, when=lambda stats: stats.sheet.spell_lists)
def sleep(table: Table, rest: Resting) -> None:
    for each in listings(rest.who.stats.base) if rest.nights else ():
        if each.spell.per not in _PERIODS:
            rest.who.tally.pop(each.pool, None)


def _is_printed_part(stats: Stats, modifier: str) -> bool:
    """The `+4 armor` among the parts of a printed AC is the constant spell itself."""
    return modifier.endswith(tuple(f" {kind} ac" for kind in stats.sheet.ac_parts))


def _worked_out(note: str, values: Entry, stats: Stats) -> str:
    """A spell's note has formulas, and an ability's text has none."""
    known = values | {"name": stats.sheet.name, "target": stats.sheet.name}
    return work_out(note, lambda word: stats["level"] if known.get(word) == "{level}" else known.get(word, 0))


@rule.defines(GRANTS, "constant spells")
def constant_spells(stats: Stats) -> Iterator[tuple[str, Entry]]:
    for each in listings(stats):
        if each.spell.constant and (spell := look_up(stats, each.spell.name)) and spell.harmless:
            level, modifier = spell.usual_level, (stats.sheet.abilities.get("cha") or 10) // 2 - 5
            values = {
                "cl": each.caster_level or "{level}",
                "spell_level": level,
                "mod": modifier,
                "dc": each.spell.dc or 10 + level + modifier,
                "at": next((choice for choice in spell.choices if choice in each.spell.variant), ""),
            }
            untimed = [part for part in spell.triggers if not any(map(interval, part.on)) and not spell.counts]
            whole = len(untimed) == len(spell.triggers) and not spell.do
            entry = {
                "like": "",
                "kind": "sp",
                "text": _worked_out(spell.note, values, stats),
                "played": spell.played if whole else "partly",
                "values": values,
                "modifiers": [text for text in spell.modifiers if not _is_printed_part(stats, text)],
                "flags": (*spell.flags, *spell.conditions),
                "immune": spell.immune,
                "triggers": to_builtins(untimed),
            }
            if values["at"] or not spell.choices:
                yield f"constant {each.spell.name}", entry


@rule.shows(Section.RESOURCES)
def show(who: Creature) -> Iterator[Figure]:
    for each in listings(who.stats.base):
        kind, _, name = each.pool.partition(".")
        if kind == "prepared":
            yield figures.pool(who, each.pool, f"{each.title} (level {each.spell.level})")
        elif kind == "spell-like":
            yield figures.pool(who, each.pool, f"{each.title} (a {each.spell.per})", key=f"uses.{name}")
