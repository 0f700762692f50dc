"""The helpless have a Dexterity of 0 and are +4 to hit in melee. The prone are -4 AC in melee, and +4 at range.

The blinded, and those who attack the invisible, miss half the time, unless another sense serves. The stunned and the
panicked drop what they hold. A night's rest ends fatigue, and a shorter one turns exhaustion into fatigue.
"""

from tablelaw.engine.rulesets.phases import Layer, Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.effects import CONDITIONS, Effect
from tablelaw.engine.state.stats import Stats, Sum, flagged
from tablelaw.engine.table import Table
from tablelaw.rules.core.own_entries import FLAGS
from tablelaw.rules.core.steps import AFFLICTED, REST, Marked, Resting
from tablelaw.rules.d20.attack.blow import DECLARE, OPPOSE, Blow, fights_blind
from tablelaw.rules.d20.attack.weapons import drop_weapon, in_hand

rule = Rule("handicaps", __doc__, needs=["attacks", "conditions"])
rule.fills(
    FLAGS,
    {
        "blind-fight": "rolls a miss chance twice in melee",
        "outlined": "glows, so that invisibility and blurring do not hide it",
        "sees-truly": "sees through illusions",
    },
)


@rule.derives("dex", order=Layer.AFTER_EFFECTS)
def helpless(stats: Stats, total: Sum) -> None:
    if "helpless" in stats.flags:
        total.become(0, "helpless")


@rule.on(AFFLICTED, when=flagged("drops-items"))
def drop_everything(table: Table, marked: Marked) -> None:
    condition = table.rules[CONDITIONS].get(marked.effect.name)
    for weapon in in_hand(marked.who) if condition and "drops-items" in condition.flags else ():
        drop_weapon(table, marked.who, weapon)


@rule.on(DECLARE, when=flagged("blinded", "invisible"))
def unseeing_or_unseen(table: Table, blow: Blow) -> None:
    who, target = blow.who, blow.target
    if who.has("blinded") and not who.has("blindsight"):
        blow.miss_chance = 50
    seen = who.has("outlined") or target.has("sees-invisible")
    if who.has("invisible") and not (seen or target.has("uncanny-dodge") or fights_blind(target, blow)):
        blow.exposed = True


@rule.on(OPPOSE, order=Phase.EARLIER, when=flagged("prone", "helpless", "invisible", "concealed"))
def easy_or_hard_to_hit(table: Table, blow: Blow) -> None:
    flags, ranged = blow.target.stats.flags, blow.weapon.ranged
    if "prone" in flags:
        blow.cover += 4 if ranged else -4
    if "helpless" in flags and not ranged:
        blow.add(4, "helpless target")
    if "outlined" in flags:
        return
    if "invisible" in flags and not blow.who.has("sees-invisible"):
        blow.miss_chance = max(blow.miss_chance, 50)
    if "concealed" in flags and not blow.who.has("blindsight"):
        blow.miss_chance = max(blow.miss_chance, 20)


@rule.on(REST, when=flagged("fatigued", "exhausted"))
def recover(table: Table, rest: Resting) -> None:
    """What another rule keeps on the creature is that rule's to lift."""
    tired = rest.who.drop(lambda effect: effect.name in ("fatigued", "exhausted") and not effect.source)
    if tired and not rest.nights:
        rest.who.add(Effect("fatigued"))
