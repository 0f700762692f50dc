"""The target of a melee attack may spend an attack of opportunity to parry it, before knowing whether it hits.

It must not be flat-footed, must hold a weapon or have a natural one, and may parry only one attack from each opponent.
It makes an attack roll, and beating the attacker's total stops the attack. On a failure it is flat-footed against
that attack, and no other.

The roll is at -4. It is at -6 against a charge (not while also set against it), or a disarm or sunder aimed at a worn
item other than the weapon; and at -10, with Dex in place of Str, against a melee touch attack. Ranged attacks, magic,
other maneuvers, and a disarm or sunder of the weapon normally cannot be parried.

A natural 1 on the parry fails. An attacker's natural 20 cannot be parried; if the parry is a natural 20 too, the attack
hits but cannot become a critical. A player may leave a standing order to parry all first attacks in a round.
"""

from tablelaw.engine.beats import DETAIL
from tablelaw.engine.orders import NEVER, Decision, Option
from tablelaw.engine.rolls import Roll, make
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.rules.d20.attack.blow import OPPOSE, Blow
from tablelaw.rules.d20.attack.opportunity import spends_opportunity
from tablelaw.rules.d20.attack.weapons import best_melee, melee_ability
from tablelaw.rules.d20.scores import D20

rule = Rule(
    "parry",
    __doc__,
    needs=["opportunity"],
    rulings=[
        "The question is put before the attack die is rolled.",
        "The roll uses the best melee bonus, and a natural 20 must still beat the total.",
        "The order `first` takes the round's first chance, and `always` every chance.",
        "The modifiers replace one another, and the worst applies. A spell's melee touch attack is a touch attack.",
        "One attack from each opponent means one a round.",
        "Flat-footed lasts through that attack's confirmation, and allows sneak attack.",
        "Combat Reflexes gives more parries, but never one while flat-footed.",
        "A natural 20 against a natural 20 is no failure, so it leaves nobody flat-footed.",
    ],
)
rule.declares(flags=["no-parry"])
rule.rolls(parry=20)
PARRY = Option(
    "parry", rule.decision(Decision("parry", "parrying melee attacks", others=NEVER)), "roll to stop the blow"
)


class Parry(Roll, eq=False, kw_only=True):
    """Its goal is the total that was shown. That the attacker's die was a natural 20 may be a secret."""

    blow: Blow

    @property
    def goal(self) -> int:
        return self.blow.total + 1

    def reaches(self, dc: int) -> bool:
        return bool(self.sure or (self.die != 1 and self.total >= dc))


def _able(stats: Stats) -> bool:
    return stats["aoo"] > 0 and stats.flags.isdisjoint(("flat-footed", "no-parry"))


@rule.on(OPPOSE, when=_able)
def offer(table: Table, blow: Blow) -> None:
    who, attacker = blow.target, blow.who
    if blow.weapon.ranged or blow.exposed or (blow.how.charge and who.has("braced")):
        return
    if (blow.maneuver and blow.item not in ("armor", "shield")) or "parried " + attacker.id in who.used:
        return
    if spends_opportunity(table, who, PARRY, f"{blow.title} is coming. Parry it?" if table.listening else ""):
        table.use(who, "parried " + attacker.id)
        blow.react(parry)


def parry(table: Table, blow: Blow) -> None:
    who, stats = blow.target, blow.target.stats
    weapon = best_melee(stats)
    bonus = weapon.bonuses[0] if weapon else 0
    roll = Parry(who, "parry", "parry", D20, bonus, against=blow.who, stat="attack.melee", open_goal=True, blow=blow)
    if blow.touch:
        roll.add(-10, "parrying a touch")
        if gain := stats["mod.dex"] - stats[f"mod.{melee_ability(stats)}"]:
            roll.add(gain, "Dex for Str")
    elif blow.how.charge or blow.maneuver:
        roll.add(-6, f"parrying a {blow.maneuver or 'charge'}")
    else:
        roll.add(-4, "parrying")
    make(table, roll)
    if blow.die == 20 and roll.die == 20:
        roll.success, blow.can_be_critical, outcome = False, False, "the blow lands, but cannot be a critical"
    elif blow.die != 20 and not blow.sure and roll.reaches(roll.goal):
        roll.success, blow.stopped, outcome = True, "parried", "success"
    else:
        roll.success, blow.exposed, outcome = False, True, "failure, and flat-footed against the blow"
    table.verdict(roll, outcome, DETAIL)
