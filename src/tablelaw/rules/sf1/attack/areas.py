"""An attack with a grenade, a blast or a line names everyone in its area, the nearest first. Its damage is rolled once.

What explodes is aimed at the ground, which is AC 5, and each in the burst has a Reflex save for half. A blast is one
attack at -2 on each. A line is one roll against every AC, and stops at the first whom it hits and does not hurt. A
swarm or a troop hurts all who are named, with no roll.
"""

from msgspec.structs import replace

from tablelaw.dice import parse
from tablelaw.engine.abilities import Ability, Origin
from tablelaw.engine.rolls import Roll, attempt, make
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table, Void
from tablelaw.rules.abilities.language.tags import Facts
from tablelaw.rules.abilities.outcomes import unleash
from tablelaw.rules.abilities.powers import powers, read_ability
from tablelaw.rules.abilities.scene import Scene, origin_of
from tablelaw.rules.abilities.triggers import fire
from tablelaw.rules.d20.attack.attacks import ARRANGE, SPREAD, STRIKE, Assault, Strike
from tablelaw.rules.d20.attack.blow import CIRCUMSTANCES, DECLARE, Blow, aim, blow_at, land, miss
from tablelaw.rules.d20.attack.weapons import Weapon, weapons
from tablelaw.rules.map.ground import Area, ground
from tablelaw.rules.sf1.attack.weapon_kinds import AREAS, has_property
from tablelaw.text import slug

rule = Rule(
    "area-weapons",
    __doc__,
    only_with=["attacks", "sf1-library", "gates"],
    rulings=[
        "Those who are named stand where the grenade is aimed. A miss still catches them if it lands within its "
        "radius of that point.",
        "An explosion with no printed DC has 10, half the attacker's level and Dexterity.",
        "A critical with a blast or a line rolls all of its damage anew. An explosion's is against the first named.",
    ],
)
rule.rolls(scatter=8)
GROUND = 5
_DIRECTIONS = ("short", "short and left", "left", "long and left", "long", "long and right", "right", "short and right")


@rule.owns(STRIKE)
def task_for(weapon: Weapon) -> type[Strike]:
    if weapon.bonuses and not (weapon.attack.properties or weapon.attack.riders):
        return Strike
    if has_property(weapon, "explode"):
        return Lob
    return Sweep if not weapon.bonuses or has_property(weapon, "blast") or has_property(weapon, "line") else Strike


@rule.owns(SPREAD)
def area_of(who: Creature, weapon: Weapon) -> Area | None:
    """A blast and a line are as long as the weapon's range increment."""
    if has_property(weapon, "explode"):
        return Area(weapon.name, "burst", int(_explosion(who, weapon).values["feet"]))
    shapes = [shape for word, shape in (("blast", "cone"), ("line", "line")) if has_property(weapon, word)]
    return Area(weapon.name, shapes[0], 0) if shapes else None


@rule.on(ARRANGE, when=lambda stats: any(task_for(each) is not Strike for each in weapons(stats)))
def take_several_targets(table: Table, assault: Assault) -> None:
    if task_for(assault.weapon) is not Strike:
        assault.spread, assault.targets = True, tuple(dict.fromkeys(assault.targets))


def _blow_of(task: Strike, who: Creature, target: Creature) -> Blow:
    armory = weapons(who.stats)
    if task.weapon >= len(armory) or who.has("down"):
        raise Void(f"{who.name} can no longer strike, and loses a blow.")
    weapon = armory[task.weapon]
    weapon = replace(weapon, qualities=weapon.qualities | {kind for kind in AREAS if has_property(weapon, kind)})
    return blow_at(who, target, weapon, weapon.bonuses[0] + task.penalty if weapon.bonuses else 0, task.how)


@rule.task("sweep")
class Sweep(Strike, frozen=True):
    """Strikes the first of its targets, and hands on to the next what has been rolled for all."""

    damage: int | None = None  # the weapon's dice
    die: int = 0  # a line's
    spent: int = 0  # what points added to it
    struck: bool = False  # a line has hit someone

    def perform(self, table: Table) -> None:
        who, target = table.creature(self.who), table.world.creatures.get(self.targets[0])
        rest = self if target is None or target.has("dead") else self._strike(table, _blow_of(self, who, target))
        if rest and len(self.targets) > 1:
            table.then(replace(rest, targets=self.targets[1:]))

    def _strike(self, table: Table, blow: Blow) -> "Sweep | None":
        weapon, rest, line = blow.weapon, self, has_property(blow.weapon, "line")
        if has_property(weapon, "blast"):
            blow.add(-2, "blast")
        if self.die:
            blow.kind, blow.die, blow.fixed, blow.can_be_critical = "take", self.die, True, not self.struck
            blow.bonus += self.spent
        hit = aim(table, blow)
        if line and not self.die and len(self.targets) > 1:
            rest = replace(rest, die=int(blow.die), spent=int(blow.bonus - blow.usual_bonus - blow.lasting))
        if not hit:
            miss(table, blow)
            return rest
        shared = self.damage is not None or len(self.targets) > 1
        if weapon.dice and shared and not (blow.can_be_critical and blow.die == 20):
            rest = rest if self.damage is not None else replace(rest, damage=_for_all(table, blow))
            blow.weapon = replace(blow.weapon, dice=parse(str(rest.damage)))
        land(table, blow)
        if line and weapon.dice and len(self.targets) > 1 and not blow.dealt:
            table.tell(f"The line stops at {blow.target.name}.", blow.who, blow.target)
            return None
        return replace(rest, struck=True)


def _for_all(table: Table, blow: Blow) -> int:
    assert blow.weapon.dice
    roll = Roll(blow.who, "damage", "damage", blow.weapon.dice, against=blow.target, title="Damage for all")
    return max(0, int(make(table, roll).total))


@rule.task("lob")
class Lob(Strike, frozen=True):
    def perform(self, table: Table) -> None:
        who, creatures = table.creature(self.who), table.world.creatures
        caught = [creatures[key] for key in self.targets if key in creatures and not creatures[key].has("dead")]
        if not caught:
            raise Void
        blow = _blow_of(self, who, caught[0])
        blow.dc, blow.against = GROUND, None
        if table.listening:
            blow.title = f"{who.name}'s {blow.weapon.name}, against AC {GROUND}"
        if not blow.how.square:
            ground(table, who).judge_range(blow)
        CIRCUMSTANCES.run(table, who, blow)
        DECLARE.run(table, who, blow)
        burst = _explosion(who, blow.weapon)
        if attempt(table, blow) or (caught := _astray(table, blow, caught)):
            critical = blow.die == 20 and blow.total >= GROUND
            for group, times in ((caught[:1], 2), (caught[1:], 1)) if critical else ((caught, 1),):
                if group:
                    unleash(Scene(table, who, group[0], _origin(table, blow, burst, times)), burst, group)
        fire(table, who, "attacks", blow.target, blow)


def _explosion(who: Creature, weapon: Weapon) -> Ability:
    bursts = [each for each in powers(who.stats).values() if each.like == "explode"]
    own = [each for each in bursts if slug(weapon.name) in map(slug, each.weapons)]
    return own[0] if own else read_ability(who.stats.rules, "explode", {})


def _origin(table: Table, blow: Blow, burst: Ability, times: int = 1) -> Origin:
    """The weapon's own damage serves where the explosion states none. Strength adds nothing to it."""
    weapon = blow.weapon
    given: Facts = {"nonlethal": 1} if blow.nonlethal else {}
    text = str(burst.values.get("dice") or (not burst.values.get("burn") and weapon.attack.damage) or "")
    if text:
        more = sum(part.value for part in (*weapon.damage_parts, *blow.damage_parts) if part.source != "Str")
        given |= {"dice": parse(text).plus(more).times(times).text}
        given["type"] = burst.values.get("type") or ", ".join(weapon.attack.types)
    return origin_of(table, blow.who, weapon.name, burst, given)


def _astray(table: Table, blow: Blow, named: list[Creature]) -> list[Creature]:
    """Those whom a miss catches."""
    who, area = blow.who, area_of(blow.who, blow.weapon)
    assert area
    turn = int(table.roll(parse("1d8"), "scatter", who)) - 1
    feet = 5 * int(table.roll(parse("1d4"), "scatter", who))
    lands = f"It lands {feet} feet {_DIRECTIONS[turn]}"
    if blow.how.square:
        table.tell(f"{lands}.", who)
        return ground(table, who).caught(who, area._replace(square=blow.how.square, drift=(turn, feet))) or []
    table.tell(f"{lands}, {'and still catches' if feet <= area.size else 'clear of'} its targets.", who)
    return named if feet <= area.size else []
