"""Nonlethal damage is a tally of its own: equal to current HP it staggers, and above that it knocks out.

Past maximum HP it turns lethal. It heals at 1 point a level each hour, and a cure removes as much of it as it heals.
"""

from collections.abc import Iterator

from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.phases import Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.core.harm import HEAL, SOAK, Harm, Healing
from tablelaw.rules.core.steps import SETTLE, TIME, Passing

rule = Rule("nonlethal", __doc__, needs=["hit-points", "conditions"])


@rule.on(SOAK)
def bruise(table: Table, harm: Harm) -> None:
    who = harm.who
    if harm.nonlethal and (taken := min(harm.amount, max(0, who.stats["hp"] - who["nonlethal"]))):
        who["nonlethal"] += taken
        harm.amount -= taken
        if table.listening:
            harm.notes += (f"{taken} to the nonlethal tally",)


@rule.on(SETTLE, order=Phase.LATE)
def judge(table: Table, who: Creature) -> None:
    bruises = who.tally.get("nonlethal", 0)
    if bruises and bruises >= who["hp"] and not who.has("dead"):
        who.keep(rule.name, "staggered" if bruises == who["hp"] else "unconscious")
    elif who.effects:
        who.keep(rule.name)


@rule.on(HEAL, order=Phase.EARLY)
def soothe(table: Table, healing: Healing) -> None:
    if (eased := healing.who.lose("nonlethal", healing.amount)) and table.listening:
        healing.notes += (f"{eased} nonlethal damage removed",)


@rule.on(TIME)
def fade(table: Table, passing: Passing) -> None:
    passing.who.lose("nonlethal", passing.hours * passing.who.stats["level"])


@rule.shows(Section.HEALTH)
def show(who: Creature) -> Iterator[Figure]:
    yield Figure("nonlethal", "nonlethal" if who["nonlethal"] else "", who["nonlethal"], pool="nonlethal", brief=True)
