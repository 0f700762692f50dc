"""Massive damage: a hit of 50 or more, and half of maximum HP, kills unless a DC 15 Fortitude save is made."""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.table import Table
from tablelaw.rules.core.harm import HARMED, Harm
from tablelaw.rules.d20.attack.coup_de_grace import SaveOrDie

rule = Rule("sudden-death", __doc__, needs=["coup-de-grace"])


@rule.on(HARMED)
def massive_damage(table: Table, harm: Harm) -> None:
    if harm.dealt >= 50 and 2 * harm.dealt >= harm.who.stats["hp"] and not harm.nonlethal:
        table.then(SaveOrDie(harm.who.id, 15))
