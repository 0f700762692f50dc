"""An ability can change a weapon's damage dice, deal its damage without a blow, or stop a blow that would hit."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.state.stats import Part, Stats
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.fields import Amount, Do, Number, Text
from tablelaw.rules.abilities.language.tags import DESCRIBE, KINDS, TAGS, Described
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play
from tablelaw.rules.abilities.powers import powers
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.abilities.triggers import MOMENTS, Moment, fire, hears
from tablelaw.rules.d20.attack.blow import DECLARE, REACHED, Blow, How, blow_at, wound
from tablelaw.rules.d20.attack.weapons import Weapon, strength_share, weapons
from tablelaw.text import slug

rule = Rule("weapon-dice", __doc__, only_with=["attacks"])
rule.declares(stats=["grip_damage"])
rule.fills(STATS, {"grip-damage": "grip_damage"})
rule.fills(
    TAGS,
    {
        "has.": "it has this feat or power",
        "carried": "the ability names the weapons that carry it",
        "weapon.secondary": "the weapon is in the off hand, or is a secondary natural one",
        "weapon.bow": "the weapon is a bow",
        "weapon.rock": "the weapon is a thrown rock",
        "increments": "how many range increments away the target is",
        "cover": "the target has cover",
        "mounted": "the attacker rides",
        "moving": "the target provoked the blow by moving",
    },
)
rule.defines(MOMENTS, "about-to-be-hit")(Moment(at_once=True))
MAX_REPEATS = 20


@rule.defines(KINDS, "powers")
def its_powers(stats: Stats) -> Iterator[str]:
    return (f"has {name}" for name in powers(stats))


@rule.on(DESCRIBE)
def describe(table: Table, described: Described) -> None:
    blow, facts = described
    if isinstance(blow, Blow):
        name, how = blow.weapon.name.lower(), blow.how
        facts["weapon.secondary"] = blow.weapon.attack.secondary
        facts["weapon.bow"] = "bow" in name and "crossbow" not in name
        facts["weapon.rock"] = blow.weapon.ranged and ("rock" in name or "boulder" in name)
        facts["moving"] = blow.opportunity and f"moved past {blow.who.id}" in blow.target.used
        facts |= {"increments": how.increments or 1, "cover": how.cover, "mounted": how.mounted}


@rule.on(DECLARE, when=lambda stats: stats["grip_damage"])
def by_the_grip(table: Table, blow: Blow) -> None:
    """`grip damage` counts as Strength does: half as much again with both hands, and half with an off hand."""
    if not (blow.weapon.ranged or blow.touch):
        share = strength_share(blow.who.stats, blow.weapon.attack)
        blow.damage_parts += tuple(
            Part(int(each.value * share), each.source) for each in blow.who.stats.parts("grip_damage")
        )


@rule.on(REACHED, when=hears("about-to-be-hit"))
def about_to_be_hit(table: Table, blow: Blow) -> None:
    if not blow.maneuver:
        fire(table, blow.target, "about-to-be-hit", blow.who, blow)


@rule.defines(VERBS, "stop")
class Stop(Outcome, frozen=True):
    """On `about-to-be-hit`: the blow comes to nothing, and this word says how."""

    stop: Text

    def befall(self, scene: Scene, who: Creature) -> None:
        if isinstance(scene.roll, Blow):
            scene.roll.stopped = scene.text(self.stop)


@rule.defines(VERBS, "more_dice")
class MoreDice(Outcome, frozen=True):
    """On `hitting`: the weapon's dice are rolled so many more times, without bonuses, critical or not."""

    more_dice: Number

    def befall(self, scene: Scene, who: Creature) -> None:
        if isinstance(scene.roll, Blow):
            scene.roll.more_dice += min(MAX_REPEATS, scene.number(self.more_dice))


@rule.defines(VERBS, "weapon_dice")
class WeaponDice(Outcome, frozen=True):
    """On `hitting`: these stand in for the damage on the weapon's line."""

    weapon_dice: Amount

    def befall(self, scene: Scene, who: Creature) -> None:
        if isinstance(scene.roll, Blow):
            scene.roll.weapon = replace(scene.roll.weapon, dice=scene.dice(self.weapon_dice))


def deal_with(table: Table, who: Creature, target: Creature, weapon: Weapon, how: How) -> int:
    """A weapon's damage, with no roll to hit, no critical and no riders. It gives what was dealt."""
    blow = blow_at(who, target, weapon, 0, how)
    DECLARE.run(table, who, blow)
    wound(table, blow)
    return blow.dealt


@rule.defines(VERBS, "weapon_damage")
class WeaponDamage(Outcome, frozen=True):
    """Of the weapons that are named, the first that it has; or else its first."""

    weapon_damage: tuple[str, ...]

    def befall(self, scene: Scene, who: Creature) -> None:
        armory = weapons(scene.who.stats)
        named = [each for name in self.weapon_damage for each in armory if slug(scene.text(name)) in slug(each.name)]
        if armory and not who.has("dead"):
            scene.dealt += deal_with(scene.table, scene.who, who, (named or armory)[0], How())


@rule.defines(VERBS, "repeat")
class Repeat(Outcome, frozen=True):
    repeat: Number
    do: Do = ()

    def befall(self, scene: Scene, who: Creature) -> None:
        for _ in range(min(MAX_REPEATS, scene.number(self.repeat))):
            play(scene, who, self.do)


@rule.defines(VERBS, "nth")
class Nth(Outcome, frozen=True):
    """`then` follows the nth time in a round that this is reached for one target, and no more than once a round."""

    nth: Number
    then: Do = ()
    of: str = ""  # tells one ability's counts apart

    def befall(self, scene: Scene, who: Creature) -> None:
        owner, done = scene.who, f"{scene.origin.name} {self.of} done"
        count = f"{scene.origin.name} {self.of} on {who.id}"
        if done not in owner.used:
            scene.table.use(owner, count)
            if owner.used[count] >= scene.number(self.nth):
                scene.table.use(owner, done)
                play(scene, who, self.then)
