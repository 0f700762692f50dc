"""An attack is a d20 and a bonus. A natural 1 misses, and a natural 20 hits.

One attack is a standard action. A full attack is a full-round action, and goes from the highest bonus to the
lowest. Damage that penalties push under 1 becomes 1 nonlethal.
"""

from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from tablelaw.engine.commands import Task
from tablelaw.engine.figures import Figure
from tablelaw.engine.narration import veil
from tablelaw.engine.rulesets.parts import Slot, Step
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.state.stats import Part, Stats, Sum, derived
from tablelaw.engine.table import Table, Void
from tablelaw.errors import Refusal
from tablelaw.rules.core.time.actions import Kind, because, take_action
from tablelaw.rules.d20.attack.blow import PLAIN, How, blow_at, strike
from tablelaw.rules.d20.attack.weapons import Weapon, by_name, melee_ability, weapons
from tablelaw.rules.d20.scores import shift
from tablelaw.rules.map.ground import Area, ground
from tablelaw.text import pick, slug

rule = Rule(
    "attacks",
    __doc__,
    needs=["abilities", "armor-class", "hit-points"],
    rulings=[
        "A full attack stops when its last target drops, unless all its targets were down to begin with.",
    ],
)
rule.declares(flags=["extra-attack", "dropped", "dropped *", "broken *", "destroyed *"])
rule.rolls(attack=20, extra=None, miss=100)
rule.fills(STATS, dict.fromkeys(("attack", "attacks", "attack-rolls", "hit"), "attack") | {"damage": "damage"})
rule.fills(
    STATS, {f"{reach}-{stat}": f"{stat}.{reach}" for reach in ("melee", "ranged") for stat in ("attack", "damage")}
)
rule.fills(STATS, {"melee": "attack.melee", "ranged": "attack.ranged"})
rule.names("weapon")(lambda who: by_name(who.stats))


class Swing(Struct, frozen=True, gc=False):
    weapon: int  # its index
    penalty: int = 0  # from its best bonus
    target: str = ""  # if it has one of its own
    onward: tuple[str, ...] = ()  # those who are struck next, for as long as it hits
    off_hand: int | None = None  # for a weapon whose line is not the off hand's: what that does to its damage
    added: bool = False  # by an option, so it stays when another replaces the routine


class Assault(Struct, eq=False):
    """One attack action, before any of its blows."""

    who: Creature
    weapon: Weapon
    how: How
    full: bool
    targets: tuple[Creature, ...] = ()
    swings: tuple[Swing, ...] = ()
    spread: bool = False  # it takes several targets, though it is no full attack
    maneuver: str = ""  # in place of any blow


def _whole_routine(stats: Stats, chosen: Weapon) -> list[Swing]:
    return _routines(stats)[chosen.index]


@derived
def _routines(stats: Stats) -> list[list[Swing]]:
    return [_routine_with(stats, weapon) for weapon in weapons(stats)]


def _routine_with(stats: Stats, chosen: Weapon) -> list[Swing]:
    joined = (chosen.ranged, chosen.attack.routine)
    routine = [each for each in weapons(stats) if (each.ranged, each.attack.routine) == joined and each.held]
    blows = [(bonus, each) for each in routine for bonus in (each.bonuses or (0,)) * each.attack.count]
    blows.sort(key=lambda blow: -blow[0])
    swings = [Swing(each.index, bonus - each.bonuses[0] if each.bonuses else 0) for bonus, each in blows]
    return swings[:1] + swings if "extra-attack" in stats.flags else swings


WIELD = Step[Assault]("wield")  # a rule may forbid the weapon
PREPARE = Step[Assault]("prepare to attack")  # once for all its blows, unless it is a plain attack
ARRANGE = Step[Assault]("arrange the blows")  # a rule may change its swings
FULL_ATTACK: Slot[Callable[[Stats, Weapon], list[Swing]]] = Slot("what a full attack holds", _whole_routine)


@rule.derives("attack")
def ability_shift(stats: Stats, total: Sum) -> None:
    """The sheet's bonuses are totals, so `attack` holds only what has changed."""
    ability = "dex" if total.detail == "ranged" else melee_ability(stats)
    total.add(shift(stats, ability), ability.capitalize())


def ready_to_attack(table: Table, who: Creature, weapon: Weapon, kind: Kind) -> None:
    take_action(table, who, kind, openly=True)
    if "no-attacks" in who.stats.flags:
        table.forbid(f"{who.name} cannot attack ({because(who, 'no-attacks')})", rule.name)
    if not weapon.held:
        state = "destroyed" if who.has(f"destroyed {weapon.name.lower()}") else "dropped, and needs `move --pick-up`"
        table.forbid(f"{who.name}'s {weapon.name} is {state}", rule.name)


def target_named(table: Table, name: str) -> Creature:
    target = table.find(name)
    if "dead" in target.stats.flags:
        raise Refusal(f"{target.name} is already dead.")
    return target


def target_and_maneuver(table: Table, first: str, second: str, kinds: tuple[str, ...]) -> tuple[Creature, str]:
    """They may be typed in either order."""
    name, typed = (second, first) if slug(first) in kinds else (first, second)
    return target_named(table, name), pick(typed, kinds, "maneuver")


@rule.task("strike")
class Strike(Task, frozen=True):
    who: str
    targets: tuple[str, ...]
    weapon: int
    penalty: int = 0
    how: How = PLAIN
    number: int = 1
    finish: bool = False  # strike those who are down
    onward: tuple[str, ...] = ()
    off_hand: int | None = None

    def dice_suffix(self) -> str:
        return str(self.number)

    def perform(self, table: Table) -> None:
        who, spared = table.creature(self.who), "dead" if self.finish else "down"
        creatures = table.world.creatures
        standing = None
        for key in self.targets:
            if key in creatures and spared not in creatures[key].stats.flags:
                standing = key
                break
        target = creatures.get(table.freeze("target", standing) or "")
        if target is None or "dead" in target.stats.flags:
            raise Void(f"{who.name}'s blow has no target left." if standing or target or self.number == 1 else "")
        armory = weapons(who.stats)
        weapon = armory[self.weapon] if self.weapon < len(armory) else None
        if weapon is None or not (table.forced or (weapon.held and who.stats.flags.isdisjoint(_UNABLE))):
            raise Void(f"{who.name} can no longer strike, and loses a blow.")
        if who.square and not table.forced and (reason := ground(table, who).out_of_reach(who, target, weapon)):
            raise Void(f"{who.name} loses a blow.{veil(who, f' {reason}.')}")
        if self.off_hand is not None:
            weapon = replace(weapon, attack=replace(weapon.attack, secondary=True))
        blow = blow_at(who, target, weapon, weapon.bonuses[0] + self.penalty if weapon.bonuses else 0, self.how)
        if self.off_hand:
            blow.damage_parts += (Part(self.off_hand, "off hand"),)
        strike(table, blow)
        if self.onward and blow.success:
            table.then(replace(self, targets=self.onward[:1], onward=self.onward[1:], number=self.number + 1))


_UNABLE = frozenset(("no-actions", "no-attacks"))
STRIKE: Slot[Callable[[Weapon], type[Strike]]] = Slot("the task of a weapon's blow", lambda weapon: Strike)
SPREAD: Slot[Callable[[Creature, Weapon], Area | None]] = Slot("a weapon's area", lambda who, weapon: None)


@rule.shows(Section.ATTACKS)
def show(who: Creature) -> Iterator[Figure]:
    yield Figure("attacks", "attacks", [_line(weapon) for weapon in weapons(who.stats)])


def _line(weapon: Weapon) -> str:
    count = f"{weapon.attack.count} " if weapon.attack.count > 1 else ""
    bonuses = "/".join(f"{bonus:+}" for bonus in weapon.bonuses) + (" touch" if weapon.attack.touch else "")
    damage = weapon.dice.plus(weapon.damage_bonus).text if weapon.dice else ""
    damage += f" {' and '.join(weapon.energy)}" if weapon.energy else ""
    damage += f"/{weapon.threat}-20" if weapon.threat < 20 else ""
    damage += f"/x{weapon.multiplier}" if weapon.multiplier != 2 else ""
    critical = f"; critical {weapon.attack.critical}" if weapon.attack.critical else ""
    more = [f"{dice.text} {kind}".strip() for dice, kind in weapon.extra] + list(weapon.attack.riders)
    return " ".join(
        f"{count}{weapon.name} {bonuses} ({' plus '.join(filter(None, [damage, *more]))}{critical})".split()
    )
