"""An attack is a d20 and a bonus. A natural 1 misses, and a natural 20 hits.

One attack is a standard action. A full attack is a full-round action, and goes from the highest bonus to the
lowest. Damage that penalties push under 1 becomes 1 nonlethal.
"""

from collections.abc import Callable, Iterator
from typing import Annotated

from msgspec import Struct

from tablelaw.engine.commands import Command, Several, Task, Who, Word
from tablelaw.engine.creature import Creature
from tablelaw.engine.effects import STATS
from tablelaw.engine.figures import Figure
from tablelaw.engine.parts import Slot, Step
from tablelaw.engine.phases import Section
from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import Stats, Sum, derived
from tablelaw.engine.table import Table, Void
from tablelaw.errors import Refusal
from tablelaw.rules.core.naming import targets
from tablelaw.rules.core.time.actions import Kind, because, limited, take_action
from tablelaw.rules.d20.attack.blow import PLAIN, How, blow_at, strike
from tablelaw.rules.d20.attack.opportunity import Provokers, provoke
from tablelaw.rules.d20.attack.weapons import Weapon, by_name, find_weapon, melee_ability, weapons
from tablelaw.rules.d20.scores import shift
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


class Assault(Struct, frozen=True):
    who: Creature
    weapon: Weapon
    how: How
    full: bool


class Swing(Struct, frozen=True, gc=False):
    weapon: int  # its index
    penalty: int = 0  # from its best bonus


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


@rule.command("attack", group="Fight", example="attack ayla brute --flanking --dice attack=14", for_players=True)
class Attack(Command, frozen=True):
    """Attack with a weapon. A full attack can take several targets, and moves on when one drops."""

    name: Who
    targets: Several
    weapon: Annotated[str, Word("The weapon; otherwise the first listed.", flag="with", names="weapon")] = ""
    full: Annotated[bool, Word("Make a full attack.")] = False
    charge: Annotated[bool, Word("Charge.")] = False
    touch: Annotated[bool, Word("It only needs to touch.", overrules=True)] = False
    flanking: Annotated[bool, Word("The attacker flanks the target.")] = False
    power_attack: Annotated[bool, Word("Use Power Attack until the next turn.")] = False
    nonlethal: Annotated[bool, Word("Deal nonlethal damage.")] = False
    lethal: Annotated[bool, Word("Deal lethal damage with a nonlethal weapon.")] = False
    defensive: Annotated[bool, Word("Fight defensively.")] = False
    cover: Annotated[bool, Word("The target has cover.")] = False
    concealment: Annotated[bool, Word("The target has concealment.")] = False
    higher: Annotated[bool, Word("The attacker is on higher ground.")] = False
    mounted: Annotated[bool, Word("The attacker rides, which doubles a charging lance.")] = False
    increments: Annotated[int, Word("How many range increments away the target is.")] = 1
    bonus: Annotated[int, Word("Any other bonus or penalty on the attack.", overrules=True)] = 0
    damage_bonus: Annotated[int, Word("Any other bonus or penalty on the damage.", overrules=True)] = 0
    provokes: Provokers = ()

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        aimed_at = targets(table, self.targets)
        keys, finish = tuple(each.id for each in aimed_at), all(each.has("down") for each in aimed_at)
        if len(keys) != 1 and not (keys and self.full):
            raise Refusal("One attack has one target. Use --full for several.")
        weapon, how = find_weapon(who, self.weapon), self._how(table)
        whole_turn = self.full or (self.charge and not limited(table, who))
        ready_to_attack(table, who, weapon, "full" if whole_turn else "standard")
        assault = Assault(who, weapon, how, self.full)
        WIELD.run(table, who, assault)
        if how is not PLAIN:
            PREPARE.run(table, who, assault)
        swings = table.rules[FULL_ATTACK](who.stats, weapon) if self.full else [Swing(weapon.index)]
        if table.listening:
            _expect_damage(table, who, swings)
        if self.provokes:
            provoke(table, who, self.provokes)
        for number, swing in enumerate(swings, 1):
            table.then(Strike(who.id, keys, swing.weapon, swing.penalty, how, number, finish))

    def _how(self, table: Table) -> How:
        """Most attacks are plain, and the hooks on circumstances are skipped for those."""
        how = How(**{field: getattr(self, field) for field in How.__struct_fields__})
        if how == PLAIN:
            return PLAIN
        for wanted, needed in ((self.charge, "charge"), (self.power_attack, "power-attack")):
            if wanted and not table.rules.has(needed):
                raise Refusal(f"That needs the rule {needed}, which is not among these rules.")
        if not 1 <= self.increments <= 10:
            raise Refusal("A target is from 1 to 10 range increments away.")
        return how


def _expect_damage(table: Table, who: Creature, swings: list[Swing]) -> None:
    table.expect("damage", *[dice for swing in swings if (dice := weapons(who.stats)[swing.weapon].dice)])


@rule.task("strike")
class Strike(Task, frozen=True):
    who: str
    targets: tuple[str, ...]
    weapon: int
    penalty: int = 0
    how: How = PLAIN
    number: int = 1
    finish: bool = False  # strike those who are down

    def dice_suffix(self) -> str:
        return str(self.number)

    def perform(self, table: Table) -> None:
        who, spared = table.creature(self.who), "dead" if self.finish else "down"
        creatures = table.world.creatures
        standing = next((key for key in self.targets if key in creatures and not creatures[key].has(spared)), None)
        target = creatures.get(table.freeze("target", standing) or "")
        if target is None or "dead" in target.stats.flags:
            raise Void(f"{who.name}'s blow has no target left." if standing or target or self.number == 1 else "")
        armory = weapons(who.stats)
        weapon = armory[self.weapon] if self.weapon < len(armory) else None
        if weapon is None or not (table.forced or (weapon.held and who.stats.flags.isdisjoint(_UNABLE))):
            raise Void(f"{who.name} can no longer strike, and loses a blow.")
        strike(table, blow_at(who, target, weapon, weapon.bonuses[0] + self.penalty if weapon.bonuses else 0, self.how))


_UNABLE = frozenset(("no-actions", "no-attacks"))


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
