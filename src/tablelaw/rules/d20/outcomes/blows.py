"""An attack sets off its maker's abilities and its target's: before the roll, on a hit, on a critical and on a miss."""

from msgspec.structs import replace

from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Part
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.fields import Amount, Number, Text
from tablelaw.rules.abilities.language.tags import DESCRIBE, TAGS, Described
from tablelaw.rules.abilities.outcomes import VERBS, Outcome
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.abilities.standing import as_met, sways
from tablelaw.rules.abilities.triggers import MOMENTS, Moment, fire, heard, hears, listeners, overhear
from tablelaw.rules.abilities.verbs.amounts import DamageType
from tablelaw.rules.d20.attack.blow import DECLARE, HIT, MISS, OPPOSE, STRUCK, Blow, automatic_critical, blow_at, strike
from tablelaw.rules.d20.attack.weapons import Weapon, best_melee, drop_weapon, in_hand, weapons
from tablelaw.rules.d20.scores import formless
from tablelaw.text import slug
from tablelaw.toml_text import CONTENT

rule = Rule("blows", __doc__, only_with=["attacks"])
rule.fills(TAGS, CONTENT / "d20/tags.toml")
for _name in ("attack", "attacked", "hitting"):
    rule.defines(MOMENTS, _name)(Moment(at_once=True))
for _name in ("hit", "critical", "miss", "hit-by", "missed-by"):
    rule.defines(MOMENTS, _name)(Moment(overheard=True))
_AFTER = frozenset(("hit", "critical", "miss", "hit-by", "missed-by", "attacks"))


@rule.on(DESCRIBE)
def describe(table: Table, described: Described) -> None:
    blow, facts = described
    if not isinstance(blow, Blow):
        return
    weapon, how, reach = blow.weapon, blow.how, "ranged" if blow.weapon.ranged else "melee"
    words = [reach, weapon.attack.grip, *weapon.qualities, *["made"] * weapon.made, *["touch"] * blow.touch]
    facts |= {f"weapon.{slug(word)}": True for word in words}
    facts |= {
        "weapon.name": weapon.name,
        "weapon.dice": weapon.dice.text if weapon.dice else "",
        f"against.{reach}": True,
    }
    facts |= {"weapon.types": ", ".join(weapon.attack.types), "weapon.power": weapon.origin is not None}
    facts |= {"charge": how.charge, "flanking": how.flanking, "opportunity": blow.opportunity, "exposed": blow.exposed}
    facts |= {"critical": blow.critical, "dealt": blow.dealt, "maneuver": blow.maneuver}
    facts["margin"] = blow.total - blow.dc if blow.dc is not None else 0


@rule.on(DECLARE, when=lambda stats: sways(stats, "damage"))
def settle_provisos_on_damage(table: Table, blow: Blow) -> None:
    stats = as_met(table, blow.who, blow)
    if stats is blow.who.stats:
        return
    if blow.weapon.origin is None:
        parts: list[Part] = stats.changes(f"damage.{'ranged' if blow.weapon.ranged else 'melee'}", since=blow.who.stats)
        blow.damage_parts += tuple(parts)
    given = {flag.removeprefix("strikes as ") for flag in stats.flags - blow.who.stats.flags if "strikes as " in flag}
    if given:
        blow.weapon = replace(blow.weapon, qualities=blow.weapon.qualities | given)


@rule.on(DECLARE, when=hears("attack"))
def attack(table: Table, blow: Blow) -> None:
    fire(table, blow.who, "attack", blow.target, blow)


@rule.on(OPPOSE, order=Phase.EARLY, when=hears("attacked"))
def attacked(table: Table, blow: Blow) -> None:
    fire(table, blow.target, "attacked", blow.who, blow)


@rule.on(HIT, when=hears("hitting"))
def hitting(table: Table, blow: Blow) -> None:
    fire(table, blow.who, "hitting", blow.target, blow)


@rule.on(STRUCK, order=Phase.LATE)
@rule.on(MISS, order=Phase.EARLY)
def follow_through(table: Table, blow: Blow) -> None:
    who, target = blow.who, blow.target
    if heard(who.stats).isdisjoint(_AFTER) and heard(target.stats).isdisjoint(_AFTER) and not listeners(table):
        return
    own, theirs = ("miss", "missed-by") if blow.success is False else ("hit", "hit-by")
    moments = [(who, own, target), *[(who, "critical", target)] * blow.critical, (target, theirs, who)]
    for first, moment, second in moments if not blow.maneuver else ():
        fire(table, first, moment, second, blow)
        overhear(table, first, moment, second, blow)
    fire(table, who, "attacks", target, blow)


@rule.defines(VERBS, "extra_damage")
class ExtraDamage(Outcome, frozen=True):
    """On `hitting`: dice that are added to the blow once, whether or not it is a critical."""

    extra_damage: Amount
    type: DamageType = ""

    def befall(self, scene: Scene, who: Creature) -> None:
        if isinstance(scene.roll, Blow):
            scene.roll.extra += ((scene.dice(self.extra_damage), scene.text(self.type)),)


@rule.defines(VERBS, "miss_chance")
class MissChance(Outcome, frozen=True):
    """On `attack` or `attacked`. Of several chances the worst counts."""

    miss_chance: Number

    def befall(self, scene: Scene, who: Creature) -> None:
        if isinstance(scene.roll, Blow):
            scene.roll.miss_chance = max(scene.roll.miss_chance, scene.number(self.miss_chance))


def _named(who: Creature, name: str) -> list[Weapon]:
    return [each for each in weapons(who.stats) if slug(each.name) == slug(name)]


@rule.defines(VERBS, "strike")
class Strike(Outcome, frozen=True):
    """One blow with the weapon that is named, or with `best`."""

    strike: Text
    bonus: Number = 0
    critical: bool = False  # it needs no roll, and is a critical

    def befall(self, scene: Scene, who: Creature) -> None:
        striker, name = scene.who if who is not scene.who else scene.target, scene.text(self.strike)
        weapon = best_melee(striker.stats) if name == "best" else next(iter(_named(striker, name)), None)
        if weapon is None or not weapon.held or striker.has("no-actions") or who.has("dead"):
            return
        if self.critical:
            scene.dealt += automatic_critical(scene.table, striker, who, weapon, not formless(who.stats)).dealt
            return
        blow = blow_at(striker, who, weapon, weapon.bonuses[0] if weapon.bonuses else 0)
        if bonus := scene.number(self.bonus):
            blow.add(bonus, scene.origin.name)
        strike(scene.table, blow)
        scene.dealt += blow.dealt


@rule.defines(VERBS, "drop")
class Drop(Outcome, frozen=True):
    """The weapon that is named, or `all` that is in hand."""

    drop: Text

    def befall(self, scene: Scene, who: Creature) -> None:
        name = scene.text(self.drop)
        for weapon in in_hand(who) if name == "all" else _named(who, name):
            drop_weapon(scene.table, who, weapon)
