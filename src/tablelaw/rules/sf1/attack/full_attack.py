"""A full attack is two attacks at -4 each, and an unwieldy weapon cannot make one.

A creature with a multiattack makes those attacks instead, at their printed bonuses.
"""

from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.rules.d20.attack.attacks import FULL_ATTACK, WIELD, Assault, Swing
from tablelaw.rules.d20.attack.weapons import Weapon, weapons

rule = Rule(
    "full-attack",
    __doc__,
    needs=["attacks"],
    rulings=[
        "The multiattack is the one that holds the chosen weapon, or the first if that is the first weapon listed.",
        "A weapon is unwieldy if its line or its `properties` say so. Both attacks are with the same weapon.",
    ],
)


def _multiattack(stats: Stats, chosen: Weapon) -> list[Weapon]:
    listed = weapons(stats)[len(stats.sheet.melee) + len(stats.sheet.ranged) :]
    like = [each for each in listed if each.name.removesuffix("s") == chosen.name.removesuffix("s")]
    lead = next(iter(like or (listed if chosen.index == 0 else ())), None)
    return [each for each in listed if lead and each.attack.routine == lead.attack.routine and each.held]


@rule.owns(FULL_ATTACK)
def two_attacks(stats: Stats, chosen: Weapon) -> list[Swing]:
    if stats.sheet.multiattack and (routine := _multiattack(stats, chosen)):
        return [Swing(each.index) for each in routine for _ in range(each.attack.count)]
    return [Swing(chosen.index, -4)] * (2 if chosen.bonuses else 1)


def _unwieldy(stats: Stats) -> list[Weapon]:
    return [each for each in weapons(stats) if "unwieldy" in (*each.attack.properties, *each.attack.riders)]


@rule.on(WIELD, when=_unwieldy)
def too_slow(table: Table, assault: Assault) -> None:
    if assault.full and assault.weapon in _unwieldy(assault.who.stats):
        table.forbid(f"{assault.who.name}'s {assault.weapon.name} is too unwieldy for a full attack", rule.name)
