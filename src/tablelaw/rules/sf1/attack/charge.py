"""A charge is a full action for one melee attack at -2, and -2 AC until the next turn."""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.effects import CONDITIONS
from tablelaw.engine.table import Table
from tablelaw.rules.core.own_entries import FLAGS
from tablelaw.rules.d20.attack.attacks import PREPARE, Assault
from tablelaw.rules.d20.attack.blow import CIRCUMSTANCES, Blow
from tablelaw.rules.d20.attack.charge import run_in

rule = Rule("sf1-charge", __doc__, needs=["attacks"], replaces=["charge"])
rule.fills(CONDITIONS, {"charging": {"modifiers": ["-2 ac"]}})
rule.fills(FLAGS, {"sure-charge": "charges with no penalties", "quick-charge": "charges as a standard action"})


@rule.on(PREPARE)
def charge(table: Table, assault: Assault) -> None:
    run_in(table, assault)
    if assault.who.has("sure-charge"):
        assault.who.remove("charging")


@rule.on(CIRCUMSTANCES)
def off_balance(table: Table, blow: Blow) -> None:
    if blow.how.charge and not blow.who.has("sure-charge"):
        blow.add(-2, "charge")
