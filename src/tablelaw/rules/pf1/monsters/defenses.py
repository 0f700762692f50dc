"""Hardness is DR that adamantine gets past, and what a hit's weapon damage leaves of it comes off its energy.

A creature with rock catching stops one rock a round with a Reflex save: DC 15 for a Small rock, 20 for a Medium one
and 25 for a Large one.
"""

from tablelaw.engine.effects import STATS
from tablelaw.engine.phases import Phase
from tablelaw.engine.rolls import attempt
from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import flagged
from tablelaw.engine.table import Table
from tablelaw.rules.core.harm import MITIGATE, Harm
from tablelaw.rules.core.own_entries import FLAGS
from tablelaw.rules.d20.attack.blow import OPPOSE, REACH, Blow
from tablelaw.rules.d20.checks import saving_throw
from tablelaw.rules.d20.scores import size_step

rule = Rule(
    "monster-defenses",
    __doc__,
    only_with=["attacks", "checks"],
    rulings=["A rock is two sizes smaller than its thrower. Hardness does not stop a bleed or untyped damage."],
)
rule.declares(stats=["hardness"])
rule.fills(STATS, {"hardness": "hardness"})
rule.fills(FLAGS, {"catches-rocks": "can catch a thrown rock"})
_CATCH = "rock catching"


@rule.on(MITIGATE, order=Phase.FIRST, when=lambda stats: stats["hardness"] > 0)
def harden(table: Table, harm: Harm) -> None:
    if "adamantine" in harm.qualities:
        return
    hardness, stopped = max(0, harm.who.stats["hardness"] - harm.physical), 0
    energy = harm.energy or {}
    for kind in [kind for kind in energy if kind not in ("", "bleed")]:
        share = min(hardness - stopped, energy[kind])
        energy[kind] -= share
        stopped += share
    if stopped and table.listening:
        harm.notes += (f"hardness stops {stopped}",)


@rule.on(OPPOSE, when=flagged("catches-rocks"))
def watch_for_rocks(table: Table, blow: Blow) -> None:
    if blow.weapon.ranged and "rock" in blow.weapon.name.lower().split():
        blow.react(_catch)


def _catch(table: Table, blow: Blow) -> None:
    who, size = blow.target, size_step(blow.who.stats) - 2
    unready = who.has("flat-footed") or who.has("no-actions") or blow.exposed or _CATCH in who.used
    if unready or size > 1 or blow.stopped or not blow.reaches(who.stats[table.rules[REACH](blow)[0]] + blow.cover):
        return
    table.use(who, _CATCH)
    roll = saving_throw(table, who, "ref", 20 + 5 * max(-1, size))
    if table.listening:
        roll.title += " to catch the rock"
    if attempt(table, roll):
        blow.stopped = "caught"
