"""The initiative modifier is Dexterity's, and everyone is flat-footed until their first regular turn.

Improved Initiative adds 4. Uncanny dodge keeps a creature from being flat-footed.
"""

from collections.abc import Iterator

from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.rolls import Roll, make
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS, Effect, Ends
from tablelaw.engine.state.stats import Stats, Sum
from tablelaw.engine.table import Table
from tablelaw.rules.core.immunities import immunities
from tablelaw.rules.core.steps import JOIN_FIGHT
from tablelaw.rules.d20.scores import D20, add_ability

rule = Rule("surprise", __doc__, needs=["abilities"])
rule.rolls(init=20)
rule.fills(STATS, {"init": "init", "initiative": "init"})


@rule.derives("init")
def initiative(stats: Stats, total: Sum) -> None:
    add_ability(stats, total, "dex", stats.sheet.init)
    if stats.sheet.init is None and stats.sheet.has("improved initiative"):
        total.add(4, "Improved Initiative")


def roll_initiative(table: Table, who: Creature) -> int:
    roll = Roll(who, "initiative", "init", D20, who.stats["init"], stat="init")
    if table.listening:
        roll.title = f"{who.name}'s initiative"
    return make(table, roll).total


def _can_be_caught(stats: Stats) -> bool:
    return "uncanny-dodge" not in stats.flags and "flat-footed" not in immunities(stats)


@rule.on(JOIN_FIGHT, when=_can_be_caught)
def caught_flat_footed(table: Table, who: Creature) -> None:
    world = table.world
    if world.fight and who.id not in world.whose_turn():
        who.add(Effect("flat-footed", ends=Ends(max(world.next_turn(who), world.fight.began), who.id, "turn")))


@rule.shows(Section.CHECKS)
def show(who: Creature) -> Iterator[Figure]:
    yield figures.stat(who, "init", "initiative", signed=True)
