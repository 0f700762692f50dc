"""A critical deals its ordinary damage, and also takes the attack's minimum damage plus its critical modifier from WP.

That passes all DR. The minimum of 1d6+4 is 5, and Power Attack and the like raise it.

A natural 20 confirmed by a natural 20 doubles the HP damage, and earns a third d20. Only another natural 20 counts
there, for a catastrophic critical: the HP damage is twice the maximum, and the WP damage is doubled.
"""

from tablelaw.engine.beats import Beat
from tablelaw.engine.rolls import Roll, make
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.table import Table
from tablelaw.rules.d20.attack.blow import HIT, Blow
from tablelaw.rules.d20.scores import D20

rule = Rule(
    "wounding-criticals",
    __doc__,
    needs=["wounds", "criticals"],
    rulings=[
        "The critical modifier is the weapon's multiplier, so at x2 an attack of 1d6+4 costs 7 WP.",
        "The ordinary damage goes where any hit's would: to vigor, if it is nonlethal.",
        "Doubling doubles the rolled total.",
        "Sneak attack and other extra dice are added once, and stay out of the minimum, which is at least 1.",
        "Only a reroll can help the third d20, since only its face counts.",
    ],
)
rule.rolls(third=20)
HP_DAMAGE = rule.setting(
    "hp_damage",
    "once",
    "Whether HP damage is multiplied as in the stock rules, a doubling being one more.",
    "multiplied",
)


@rule.on(HIT, order=Phase.LATE)
def wound(table: Table, blow: Blow) -> None:
    if not blow.critical or blow.weapon.dice is None:
        return
    blow.direct = blow.least_damage + blow.weapon.multiplier
    twice = blow.die == 20 and blow.confirm_die == 20
    if table.rules[HP_DAMAGE] == "once":
        blow.multiple -= blow.weapon.multiplier - 1
        blow.doubled = twice
    else:
        blow.multiple += twice
    if twice:
        third = Roll(blow.who, "third", "third", D20, against=blow.target, title="Two natural 20s. The third die")
        blow.maximized = third.success = make(table, third).die == 20
        blow.direct *= 2 if blow.maximized else 1
        if table.listening:
            table.verdict(
                third,
                "a catastrophic critical!" if blow.maximized else "the damage is doubled",
                Beat("flourish", "catastrophic" if blow.maximized else "doubled"),
            )
