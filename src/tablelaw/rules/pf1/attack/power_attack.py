"""Power Attack is -1 on melee attacks and maneuvers for +2 damage, and again for every 4 points of BAB.

The damage is half as much again with both hands, and half with an off hand or a secondary natural weapon. It needs
Strength 13 and BAB +1, lasts until the next turn, and adds nothing to a touch attack.
"""

from tablelaw.engine.effects import Effect, Modifier
from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import Part, Stats, derived, flagged
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.d20.attack.attacks import PREPARE, Assault
from tablelaw.rules.d20.attack.blow import DECLARE, Blow
from tablelaw.rules.d20.attack.weapons import strength_share

rule = Rule("power-attack", __doc__, needs=["attacks"])


@derived
def _qualifies(stats: Stats) -> bool:
    return stats.sheet.has("power attack") and stats["str"] >= 13 and stats["bab"] >= 1


@rule.on(PREPARE)
def put_weight_behind_it(table: Table, assault: Assault) -> None:
    who = assault.who
    if not assault.how.power_attack or who.has("power attack"):
        return
    if assault.weapon.ranged:
        raise Refusal("Power Attack is for melee attacks.")
    if not _qualifies(who.stats):
        table.forbid(f"{who.name} needs the feat Power Attack, Strength 13 and BAB +1", rule.name)
    penalty = (Modifier("attack.melee", -1 - who.stats["bab"] // 4),)
    who.add(Effect("power attack", rule.name, penalty, ends=table.world.until_next_turn(who)))


@rule.on(DECLARE, when=flagged("power attack"))
def hit_harder(table: Table, blow: Blow) -> None:
    if not (blow.weapon.ranged or blow.touch):
        steps, share = 1 + blow.who.stats["bab"] // 4, strength_share(blow.who.stats, blow.weapon.attack)
        blow.damage_parts += (Part(int(2 * share) * steps, "Power Attack"),)
