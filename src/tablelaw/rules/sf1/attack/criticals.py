"""A natural 20 whose total also reaches the target's AC is a critical, with no roll to confirm.

All its damage is rolled twice, extra damage included. A natural 20 that falls short of AC is a normal hit.
The DC to survive a coup de grace is 10 plus the attacker's level.
"""

from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.table import Table
from tablelaw.rules.d20.attack.blow import HIT, Blow
from tablelaw.rules.d20.attack.coup_de_grace import COUP_DC
from tablelaw.rules.d20.kinds.traits import has_weak_spots, is_fortified

rule = Rule(
    "sf1-criticals",
    __doc__,
    needs=["attacks", "sf1-armor-class"],
    replaces=["criticals"],
)


@rule.owns(COUP_DC)
def by_level(blow: Blow) -> int:
    return 10 + blow.who.stats["level"]


@rule.on(HIT, order=Phase.EARLY)
def natural_twenty(table: Table, blow: Blow) -> None:
    if blow.can_be_critical and blow.die == 20 and blow.total >= blow.critical_dc and has_weak_spots(blow):
        if is_fortified(table, blow):
            return
        blow.critical = True
        table.tell("A critical hit.", blow.who, blow.target, kind="flourish", brief="a critical")


@rule.on(HIT, order=Phase.LAST)
def all_of_it_twice(table: Table, blow: Blow) -> None:
    if blow.critical:
        blow.multiple += 1
        blow.extra = tuple([(dice.times(2), kind) for dice, kind in blow.extra])
