"""Armor and shields lose 1 item HP for each point of damage that they absorb.

Items have ten times their core-rulebook HP. Hardness counts only against sunder.
"""

from tablelaw.engine.rulesets.phases import Layer
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, Sum
from tablelaw.engine.table import Table
from tablelaw.rules.cinematic.armor.reduction import BEAR
from tablelaw.rules.d20.attack.blow import MISSED_BY, Blow, roll_damage
from tablelaw.rules.pf1.gear.items import breakable, damage_item, wear, worn, worn_bonus

rule = Rule(
    "armor-wear",
    __doc__,
    needs=["armor-dr"],
    rulings=[
        "At half HP or less an item is broken, and its bonus is halved; the level bonus is not. At 0 it gives nothing.",
        "An item absorbs no more than the HP it has left. Natural armor does not wear. The GM repairs items.",
        "A shield absorbs a weapon blow that would have hit without its bonus. Damage is rolled and goes to the "
        "shield alone, and any excess is lost. A natural 1 or a parried blow strikes nothing.",
    ],
)
SHIELD_BLOCKS = rule.setting("shield_blocks", True, "Whether a shield takes the blows that it turns.")


@rule.derives("item", order=Layer.ADJUSTED)
def ten_times(stats: Stats, total: Sum) -> None:
    total.become(total.total * 10, "ten times as many")


@rule.owns(BEAR)
def wear_armor(table: Table, who: Creature, amount: int) -> int:
    return wear(table, who, "item.armor", amount)


def _blocks(stats: Stats) -> bool:
    bonus = worn_bonus(stats, "shield")
    return stats.rules[SHIELD_BLOCKS] and "item.shield" in breakable(stats) and 0 < bonus == stats["ac_from.shield"]


@rule.on(MISSED_BY, when=_blocks)
def strike_the_shield(table: Table, blow: Blow) -> None:
    target, weapon = blow.target, blow.weapon
    if blow.dc is None or blow.stopped or blow.touch or blow.maneuver or weapon.spell or not weapon.dice:
        return
    if blow.reaches(blow.dc - target.stats["ac_from.shield"]):
        damage_item(table, target, "item.shield", max(1, roll_damage(table, blow)), worn(target.stats)["shield"].name)
