"""One blow, from its declaration to the harm that it does. Weapons, maneuvers and spells all strike through here."""

from collections.abc import Callable

from msgspec import Struct

from tablelaw.dice import Dice
from tablelaw.engine.beats import Beat
from tablelaw.engine.narration import veil
from tablelaw.engine.rolls import Roll, make
from tablelaw.engine.rulesets.parts import Slot, Step
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Part
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.standing import as_met
from tablelaw.rules.core.harm import Harm, inflict
from tablelaw.rules.d20.attack.weapons import Weapon
from tablelaw.rules.d20.scores import D20, D100
from tablelaw.rules.map.ground import ground


class How(Struct, frozen=True, omit_defaults=True, gc=False):
    """What the GM says of an attack. A map adds what it can see."""

    charge: bool = False
    touch: bool = False
    flanking: bool = False
    nonlethal: bool = False
    lethal: bool = False
    defensive: bool = False
    cover: bool = False
    concealment: bool = False
    higher: bool = False
    mounted: bool = False
    increments: int | None = None
    bonus: int = 0
    damage_bonus: int = 0
    bonus_for: str = ""
    square: str = ""  # that an area is aimed at


PLAIN = How()


class Blow(Roll, eq=False, kw_only=True):
    """The attack roll, and all that is known of the attack so far. `dc` is what it must reach."""

    target: Creature
    weapon: Weapon
    how: How = PLAIN
    touch: bool = False
    nonlethal: bool = False
    opportunity: bool = False
    maneuver: str = ""
    item: str = ""  # that a disarm or a sunder is aimed at
    cover: int = 0  # what the circumstances add to the target's AC
    miss_chance: int = 0
    exposed: bool = False  # the target is flat-footed against this blow alone
    reactions: tuple[Callable[[Table, "Blow"], None], ...] = ()
    stopped: str = ""  # how, if something other than AC stopped it
    usual_bonus: int = 0  # without what was spent on this one roll
    critical_dc: int = 0
    can_be_critical: bool = True
    critical: bool = False
    fortified: bool | None = None  # once the target's fortification has been rolled
    confirm_die: int = 0
    multiple: int = 1  # how often the weapon's damage is rolled
    more_dice: int = 0  # how often its dice are rolled besides, without any bonus
    doubled: bool = False
    maximized: bool = False
    damage_parts: tuple[Part, ...] = ()  # multiplied with the weapon's damage
    extra: tuple[tuple[Dice, str], ...] = ()  # dice that are added once, with their type of damage
    direct: int = 0
    dealt: int = 0  # after DR

    def react(self, reaction: Callable[[Table, "Blow"], None]) -> None:
        """In the OPPOSE step: answer the blow once its roll is final. Every reaction runs, in the order given."""
        self.reactions += (reaction,)

    @property
    def graded(self) -> bool:
        return bool(self.maneuver)

    @property
    def contested(self) -> bool:
        return bool(self.reactions)

    @property
    def chancy(self) -> bool:
        return self.miss_chance > 0

    @property
    def damage_bonus(self) -> int:
        return self.weapon.damage_bonus + sum(part.value for part in self.damage_parts)

    @property
    def least_damage(self) -> int:
        return max(1, (self.weapon.dice.minimum if self.weapon.dice else 0) + self.damage_bonus)


CIRCUMSTANCES = Step[Blow]("circumstances")  # the attacker's hooks, unless the blow is a plain one
DECLARE = Step[Blow]("declare")  # the attacker's hooks
OPPOSE = Step[Blow]("oppose")  # the target's, before the die is rolled
REACHED = Step[Blow]("about to hit")  # the target's; a hook may still say how it is `stopped`
HIT = Step[Blow]("hit")  # the attacker's, before damage is rolled
STRUCK = Step[Blow]("struck")  # the attacker's, once the damage has landed
MISS = Step[Blow]("miss")  # the attacker's
MISSED_BY = Step[Blow]("missed")  # the target's
# The target's stats that a blow must reach: to hit, and to be a critical.
REACH: Slot[Callable[[Blow], tuple[str, str]]] = Slot("what an attack must reach", lambda blow: ("ac", "ac"))
MANEUVER_DEFENSE = Slot("the name of what a maneuver must reach", "CMD")
_STAT_NAMES = {"touch": "touch AC", "defense": "Defense"}


def blow_at(who: Creature, target: Creature, weapon: Weapon, bonus: int, how: How = PLAIN) -> Blow:
    attack = weapon.attack
    return Blow(
        who,
        kind="attack",
        label="attack",
        dice=D20,
        bonus=bonus,
        against=target,
        naturals=True,
        stat="attack.ranged" if weapon.ranged else "attack.melee",
        target=target,
        weapon=weapon,
        how=how,
        touch=how.touch or attack.touch,
        nonlethal=how.nonlethal or (attack.nonlethal and not how.lethal),
        extra=weapon.extra,
    )


def strike(table: Table, blow: Blow) -> None:
    if aim(table, blow):
        land(table, blow)
    else:
        miss(table, blow)


def aim(table: Table, blow: Blow) -> bool:
    """Whether the blow hits. A maneuver gives the stat that it must reach as `blow.maneuver`."""
    who, target = blow.who, blow.target
    if table.listening and not blow.title:
        what = "attack of opportunity on" if blow.opportunity else "charge at" if blow.how.charge else "attack on"
        blow.title = f"{who.name}'s {what} {target.name} ({blow.weapon.name})"
    if who.square:
        ground(table, who).survey(blow)
    if blow.how is not PLAIN:
        CIRCUMSTANCES.run(table, who, blow)
    DECLARE.run(table, who, blow)
    if not blow.weapon.bonuses:
        table.tell(f"{blow.title} needs no roll.", who, target, brief=f"{who.name} hits {target.name}.")
        blow.can_be_critical = False
        return True
    OPPOSE.run(table, target, blow)
    stats = as_met(table, target, blow, "" if blow.maneuver else "ac")
    reach, critical = (f"cmd.{blow.maneuver}", "ac") if blow.maneuver else table.rules[REACH](blow)
    figures = stats[reach] + blow.cover, stats[critical] + blow.cover, stats["dex_loss"], blow.bonus
    dc, critical_dc, dex_loss, blow.usual_bonus = table.freeze("blow", figures)
    blow.dc = dc
    make(table, blow)
    for reaction in blow.reactions:
        reaction(table, blow)
    if blow.exposed:
        dc, critical_dc = dc - dex_loss, critical_dc - dex_loss
    blow.dc, blow.critical_dc = dc, critical_dc
    hit = not blow.stopped and blow.reaches(dc)
    if hit and blow.miss_chance and not blow.sure:
        hit = _sees_through(table, blow) or (fights_blind(who, blow) and _sees_through(table, blow))
    if hit:
        REACHED.run(table, target, blow)
        hit = not blow.stopped
    blow.success = hit
    if table.listening:
        name = table.rules[MANEUVER_DEFENSE] if blow.maneuver else _STAT_NAMES.get(reach) or reach.upper()
        needed = veil(target, f" ({'flat-footed ' if blow.exposed else ''}{name} {dc})")
        outcomes = ("failure", "success") if blow.maneuver else ("miss", "hit")
        table.verdict(blow, blow.stopped or outcomes[hit] + needed, _beat(blow))
    return hit


def _beat(blow: Blow) -> Beat:
    who, stopped = blow.who.name, blow.stopped.removeprefix("miss (").removesuffix(")")
    actor = "" if blow.opportunity else who
    if blow.maneuver:
        outcome = "succeeds" if blow.success else "is parried" if stopped == "parried" else "fails"
        return Beat(words=f"{blow.title} {outcome}.", actor=actor)
    manner = "opportunity" if blow.opportunity else "charge" if blow.how.charge else ""
    weapon = blow.weapon.name if blow.weapon.spell else f"the {blow.weapon.name}"
    return Beat("hit" if blow.success else "miss", weapon, who, blow.target.name, manner, stopped, actor)


def _sees_through(table: Table, blow: Blow) -> bool:
    hidden = table.roll(D100, "miss", blow.who) <= blow.miss_chance
    if table.listening:
        table.tell(f"Miss chance {blow.miss_chance}%: {table.shown()}", blow.who, blow.target)
    blow.stopped = "miss (concealment)" if hidden else ""
    return not hidden


def fights_blind(who: Creature, blow: Blow) -> bool:
    return who.has("blind-fight") and not blow.weapon.ranged


def miss(table: Table, blow: Blow) -> None:
    MISSED_BY.run(table, blow.target, blow)
    MISS.run(table, blow.who, blow)


def land(table: Table, blow: Blow) -> None:
    """The blow has hit: see whether it is a critical, and deal its damage."""
    HIT.run(table, blow.who, blow)
    wound(table, blow)
    STRUCK.run(table, blow.who, blow)


def wound(table: Table, blow: Blow) -> None:
    """Its damage alone, which sets off nothing that a hit would."""
    who, weapon = blow.who, blow.weapon
    if weapon.dice or blow.extra:
        harm = Harm(
            blow.target,
            qualities=weapon.qualities,
            source=who,
            nonlethal=blow.nonlethal,
            touch=blow.touch,
            critical=blow.critical,
            direct=blow.direct,
            origin=weapon.origin,
        )
        amount = roll_damage(table, blow)
        for dice, kind in blow.extra:
            if kind:
                _add(harm, weapon, _roll_extra(table, blow, dice, kind), (kind,))
            else:
                amount += _roll_extra(table, blow, dice, kind)
        if amount > 0:
            _add(harm, weapon, amount, weapon.energy)
        elif weapon.dice and not any(kind for _, kind in blow.extra):
            harm.nonlethal = True
            _add(harm, weapon, 1, weapon.energy)
        inflict(table, harm)
        blow.dealt = harm.dealt


def _add(harm: Harm, weapon: Weapon, amount: int, kinds: tuple[str, ...]) -> None:
    if kinds or weapon.spell:
        harm.add(amount, kinds or ("",), past_dr=weapon.spell)
    else:
        harm.physical += amount


def roll_damage(table: Table, blow: Blow) -> int:
    """The weapon's own damage, without extra dice."""
    dice, times = blow.weapon.dice, blow.multiple
    if dice is None:
        return 0
    if blow.more_dice:
        dice = dice.times(times + blow.more_dice).plus((dice.count - dice.minimum) * blow.more_dice)
    elif times > 1:
        dice = dice.times(times)
    bonus = blow.damage_bonus
    roll = Roll(blow.who, "damage", "damage", dice, bonus * times, against=blow.target)
    if table.listening:
        _explain_damage(blow, roll)
    if blow.maximized:
        roll.die, roll.fixed = roll.dice.maximum, True
    total = make(table, roll).total
    return total + total if blow.doubled else total


def _explain_damage(blow: Blow, roll: Roll) -> None:
    parts = (*blow.weapon.damage_parts, *blow.damage_parts)
    roll.parts = tuple(Part(part.value * blow.multiple, part.source) for part in parts if part.value)
    roll.title = "Maximum damage" if blow.maximized else "Damage"
    roll.title += ", to be doubled" if blow.doubled else ""


def _roll_extra(table: Table, blow: Blow, dice: Dice, kind: str) -> int:
    roll = Roll(blow.who, "extra", "extra", dice, against=blow.target)
    if table.listening:
        roll.title = f"Extra {kind} damage" if kind else "Extra damage"
    total = make(table, roll).total
    return total if total > 0 else 0


def automatic_critical(table: Table, who: Creature, target: Creature, weapon: Weapon, critical: bool = True) -> Blow:
    """A blow that needs no roll to hit."""
    blow = blow_at(who, target, weapon, 0)
    blow.critical, blow.can_be_critical = critical, False
    DECLARE.run(table, who, blow)
    land(table, blow)
    return blow
