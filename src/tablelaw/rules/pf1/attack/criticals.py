"""A hit with a die in the weapon's threat range is a critical if a second attack roll also hits.

The weapon's dice and flat bonuses are rolled once for each multiple. Sneak attack and other extra dice are added once.
"""

from tablelaw.engine.beats import DETAIL, Beat
from tablelaw.engine.narration import veil
from tablelaw.engine.rolls import Roll, make
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.table import Table
from tablelaw.rules.d20.attack.blow import HIT, Blow
from tablelaw.rules.d20.kinds.traits import has_weak_spots, is_fortified
from tablelaw.rules.d20.scores import D20

rule = Rule(
    "criticals",
    __doc__,
    needs=["attacks"],
    rulings=[
        "Points spent on the attack roll do not carry over to its confirmation.",
    ],
)
rule.rolls(confirm=20)


@rule.on(HIT, order=Phase.EARLY)
def confirm(table: Table, blow: Blow) -> None:
    if not blow.critical and blow.can_be_critical and blow.die >= blow.weapon.threat and has_weak_spots(blow):
        bonus = blow.usual_bonus + blow.lasting
        roll = Roll(blow.who, "confirm", "confirm", D20, bonus, blow.critical_dc, blow.target, naturals=True)
        if table.listening:
            roll.title = f"{blow.who.name}'s roll to confirm the critical"
        blow.critical = roll.success = make(table, roll).reaches(blow.critical_dc)
        blow.confirm_die = roll.die
        if table.listening:
            needed = veil(blow.target, f" (AC {blow.critical_dc})")
            beat = Beat("flourish", "a critical") if blow.critical else DETAIL
            table.verdict(roll, ("a critical" if blow.critical else "no critical") + needed, beat)
    if blow.critical and is_fortified(table, blow):
        blow.critical = False
    if blow.critical:
        blow.multiple += blow.weapon.multiplier - 1
