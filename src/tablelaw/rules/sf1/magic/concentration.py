"""A caster who takes damage while casting loses the spell. There is no check, and no casting defensively."""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.d20.magic.casting import KEEPS_SPELL, PLAN, Effort, Plan

rule = Rule("sf1-concentration", __doc__, only_with=["casting"])


@rule.on(PLAN)
def refuse_defensive_casting(table: Table, plan: Plan) -> None:
    if plan.aim.defensive:
        raise Refusal("Starfinder has no casting defensively.")


@rule.owns(KEEPS_SPELL)
def unhurt(table: Table, effort: Effort) -> bool:
    return not effort.damage
