"""A charge is a full-round action for one melee attack at +2, and -2 AC until the next turn.

One who has only a standard action may still charge, and one with pounce makes a full attack. A mounted lance, and
a weapon that was set against the charge, deal double damage.
"""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.effects import CONDITIONS, Effect
from tablelaw.engine.state.stats import flagged
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.time.actions import because
from tablelaw.rules.d20.attack.attacks import PREPARE, Assault
from tablelaw.rules.d20.attack.blow import CIRCUMSTANCES, OPPOSE, Blow

rule = Rule("charge", __doc__, needs=["attacks"])
rule.fills(CONDITIONS, {"charging": {"modifiers": ["-2 ac"]}})


@rule.on(PREPARE)
def run_in(table: Table, assault: Assault) -> None:
    who = assault.who
    if not assault.how.charge:
        return
    if assault.weapon.ranged:
        raise Refusal("A charge ends in a melee attack.")
    if who.has("no-charge"):
        table.forbid(f"{who.name} cannot charge ({because(who, 'no-charge')})", rule.name)
    if assault.full and not (who.sheet.has("pounce") or "pouncing" in who.stats.flags):
        table.forbid(f"{who.name} needs pounce for a full attack on a charge", rule.name)
    who.add(Effect("charging", rule.name, ends=table.world.until_next_turn(who)))


@rule.on(CIRCUMSTANCES)
def momentum(table: Table, blow: Blow) -> None:
    if blow.how.charge:
        blow.add(2, "charge")
        blow.multiple += blow.how.mounted and "lance" in blow.weapon.name.lower()


@rule.on(OPPOSE, when=flagged("charging"))
def onto_a_set_weapon(table: Table, blow: Blow) -> None:
    blow.multiple += blow.who.used.pop("braced", 0)
