"""A full attack is two attacks at -4 each, and an unwieldy weapon cannot make one.

A creature with a multiattack makes those attacks instead, at their printed bonuses. An operative's triple or quad
attack adds to the two, and flashing strikes and focus fire ease the penalty by 1.
An unwieldy weapon attacks once a round.
"""

from msgspec.structs import replace

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.powers import powers
from tablelaw.rules.d20.attack.attacks import ARRANGE, FULL_ATTACK, WIELD, Assault, Swing
from tablelaw.rules.d20.attack.weapons import Weapon, weapons
from tablelaw.rules.sf1.attack.weapon_kinds import WEAPON_KINDS, has_property, is_a

rule = Rule(
    "full-attack",
    __doc__,
    needs=["attacks"],
    rulings=[
        "The multiattack is the one that holds the chosen weapon, or the first if that is the first weapon listed.",
        "A weapon is unwieldy if its line or its `properties` say so. Both attacks are with the same weapon.",
    ],
)
rule.declares(flags=["focusing fire"])
rule.fills(WEAPON_KINDS, {})


def _multiattack(stats: Stats, chosen: Weapon) -> list[Weapon]:
    listed = weapons(stats)[len(stats.sheet.melee) + len(stats.sheet.ranged) :]
    like = [each for each in listed if each.name.removesuffix("s") == chosen.name.removesuffix("s")]
    lead = next(iter(like or (listed if chosen.index == 0 else ())), None)
    return [each for each in listed if lead and each.attack.routine == lead.attack.routine and each.held]


@rule.owns(FULL_ATTACK)
def two_attacks(stats: Stats, chosen: Weapon) -> list[Swing]:
    if stats.sheet.multiattack and (routine := _multiattack(stats, chosen)):
        return [Swing(each.index) for each in routine for _ in range(each.attack.count)]
    if not chosen.bonuses:
        return [Swing(chosen.index)]
    own, light = powers(stats), not is_a(stats.rules, chosen, "longarm") and chosen.attack.grip != "two-handed"
    return [Swing(chosen.index, -4)] * (
        4 if light and "quad attack" in own else 3 if light and "triple attack" in own else 2
    )


@rule.on(ARRANGE, when=lambda stats: not powers(stats).keys().isdisjoint(("flashing strikes", "focus fire")))
def ease(table: Table, assault: Assault) -> None:
    who, ranged = assault.who, assault.weapon.ranged
    easing = "focus fire" * (len(assault.targets) == 1) if ranged else "flashing strikes"
    if assault.full and easing in powers(who.stats):
        assault.swings = tuple(replace(each, penalty=min(0, each.penalty + 1)) for each in assault.swings)
        if ranged:
            who.add(Effect("focusing fire", until=("attack-end",), quiet=True))


def _unwieldy(stats: Stats) -> list[Weapon]:
    return [each for each in weapons(stats) if has_property(each, "unwieldy")]


@rule.on(WIELD, when=_unwieldy)
def too_slow(table: Table, assault: Assault) -> None:
    who, weapon = assault.who, assault.weapon
    if has_property(weapon, "unwieldy"):
        if assault.full or (table.world.fight and f"swung {weapon.name}" in who.used):
            table.forbid(f"{who.name}'s {weapon.name} is too unwieldy for a full attack, or a second one", rule.name)
        table.use(who, f"swung {weapon.name}")
