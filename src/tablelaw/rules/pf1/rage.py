"""Rage gives a +4 morale bonus to Str and Con, a +2 morale bonus on Will saves, and -2 AC.

A barbarian has 4 + Con modifier rounds of it a day, and 2 more for each later level. It cannot begin one while
fatigued, or cast spells during one, and is fatigued afterwards for twice as long as it ran. The bonuses are +6 and +3
from level 11, and +8 and +4 at level 20. From level 17 there is no fatigue. Extra Rage adds 6 rounds.
"""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tablelaw.engine.creature import Creature
from tablelaw.engine.effects import CONDITIONS, Effect
from tablelaw.engine.figures import Figure
from tablelaw.engine.phases import Phase, Section
from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import Stats, Sum
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.uses import USABLE, Usable, Usables, Use
from tablelaw.rules.core.effects import afflict
from tablelaw.rules.core.steps import ENLIST, EXPIRED, Marked
from tablelaw.rules.d20.advancement.totals import rearmed, restated
from tablelaw.rules.d20.toggles import rounds_left, rounds_pool, switch, switched_on
from tablelaw.sheets.sheet import Toggle

rule = Rule(
    "rage",
    __doc__,
    needs=["toggles", "conditions"],
    rulings=[
        "A stat block whose AC lists rage joins in one. Its rounds start to run with its first `use` of rage.",
        "A sheet's own toggle called rage takes this one's place. Which skills a rage rules out is for the GM to say.",
    ],
)
rule.fills(CONDITIONS, {"raging": {"text": "Cannot cast spells.", "flags": ["no-spells"]}})
rule.names("ability")(lambda who: ["rage"] * bool(_level(who.stats)))
ROUNDS = rounds_pool("rage")
_AS_PRINTED = "raging as printed"


def _level(stats: Stats) -> int:
    return 0 if "rage" in stats.sheet.toggles else stats.sheet.classes.get("barbarian", 0)


@rule.derives("use")
def rounds_a_day(stats: Stats, total: Sum) -> None:
    if f"use.{total.detail}" == ROUNDS and (level := _level(stats)):
        total.add(2 + 2 * level, "barbarian")
        total.add(max(-4, stats.base["mod.con"]), "Con")
        total.add(6 * stats.sheet.has("extra rage"), "Extra Rage")


@rule.on(USABLE, when=_level)
def offer(table: Table, usables: Usables) -> None:
    usables.found["rage"] = Usable(ROUNDS, _rage)


def _bonuses(stats: Stats) -> tuple[str, ...]:
    will = 2 + (_level(stats) >= 11) + (_level(stats) >= 20)
    return f"+{2 * will} morale str", f"+{2 * will} morale con", f"+{will} morale will", "-2 ac"


def _rage(table: Table, who: Creature, use: Use) -> None:
    if not use.off:
        who.drop(lambda effect: _AS_PRINTED in effect.conditions)
    if not (use.off or switched_on(who, "rage")):
        if who.has("fatigued") or who.has("exhausted"):
            table.forbid(f"{who.name} is too tired to rage", rule.name)
        table.tell(f"{who.name} flies into a rage.", who)
    switch("rage", Toggle(_bonuses(who.stats), who.stats[ROUNDS]), table, who, use, "raging", by=rule)


@rule.on(ENLIST, order=Phase.EARLIER, when=lambda stats: _level(stats) and "rage" in stats.sheet.ac_parts)
def take_rage_off_the_sheet(table: Table, who: Creature) -> None:
    """The printed figures stand, as those of a calm barbarian under an effect that can end."""
    before, sheet = who.stats.base, who.sheet
    strength, con, will, _ = modifiers = tuple(map(table.rules.modifier, _bonuses(before)))
    lowered = {each.stat: score - each.value for each in (strength, con) if (score := sheet.abilities.get(each.stat))}
    sheet = rearmed(before, restated(before, replace(sheet, abilities=sheet.abilities | lowered)))
    armor: dict[str, Any] = {
        key: ac + 2 for key in ("ac", "touch", "flat_footed", "cmd") if (ac := getattr(sheet, key))
    }
    saves = {save: total - will.value * (save == "will") for save, total in sheet.saves.items()}
    parts = {part: bonus for part, bonus in sheet.ac_parts.items() if part != "rage"}
    who.sheet = replace(sheet, **armor, saves=saves, ac_parts=parts)
    who.bind(table.rules)
    if not switched_on(who, "rage"):
        who.add(Effect("rage", rule.name, modifiers, ("toggled", "raging", _AS_PRINTED)))


@rule.on(EXPIRED, when=_level)
def tire(table: Table, ended: Marked) -> None:
    who = ended.who
    if ended.effect.source == rule.name and _level(who.stats) < 17 and not who.has("dead"):
        afflict(table, who, Effect("fatigued", ends=table.world.after(2 * who.tally.pop("run.rage", 1))))


@rule.shows(Section.STANCES)
def show(who: Creature) -> Iterator[Figure]:
    if _level(who.stats):
        yield rounds_left(who, "rage")
