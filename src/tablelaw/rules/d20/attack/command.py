"""The `attack` command: who strikes whom, with what, and with which options."""

from functools import partial
from operator import attrgetter
from typing import Annotated

from msgspec.structs import replace

from tablelaw.engine.commands import Anyone, BonusFor, Command, Who, Word
from tablelaw.engine.orders import ALWAYS, NEVER
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.costs import paid_from
from tablelaw.rules.abilities.limited import USABLE, Usable, Usables, Use
from tablelaw.rules.abilities.triggers import Cue
from tablelaw.rules.abilities.using import is_chosen, usable_cues
from tablelaw.rules.core.creatures.naming import several, targets
from tablelaw.rules.core.time.actions import limited
from tablelaw.rules.d20.attack.attacks import (
    ARRANGE,
    FULL_ATTACK,
    PREPARE,
    SPREAD,
    STRIKE,
    WIELD,
    Assault,
    Swing,
    ready_to_attack,
    rule,
    target_named,
)
from tablelaw.rules.d20.attack.blow import PLAIN, How
from tablelaw.rules.d20.attack.opportunity import Provokers, nearby, provoke
from tablelaw.rules.d20.attack.options import (
    USING,
    Using,
    action_of,
    choose_options,
    finish_attack,
    options_of,
    take_options,
    usual_weapon,
)
from tablelaw.rules.d20.attack.weapons import SHOOTING, Weapon, by_name, find_weapon, is_weapon, weapons
from tablelaw.rules.map.ground import AimedAt, ground
from tablelaw.text import counted, slug

_CIRCUMSTANCES = attrgetter(*How.__struct_fields__)


@rule.command("attack", group="Fight", example="attack ayla brute --flanking --dice attack=14", for_players=True)
class Attack(Command, frozen=True):
    """Attack with a weapon. A full attack can take several targets, and moves on when one drops.

    Several attackers, with commas between, attack one after the other.
    """

    name: Who
    targets: Anyone = ()
    weapon: Annotated[str, Word("The weapon; otherwise the first listed.", flag="with", names="weapon")] = ""
    full: Annotated[bool, Word("Make a full attack.")] = False
    using: Using = ()
    on: Annotated[tuple[str, ...], Word("In a full attack: WEAPON=TARGET, or a blow's NUMBER=TARGET.")] = ()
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
    increments: Annotated[int | None, Word("How many range increments away the target is.")] = None
    bonus: Annotated[int, Word("Any other bonus or penalty on the attack.", overrules=True)] = 0
    damage_bonus: Annotated[int, Word("Any other bonus or penalty on the damage.", overrules=True)] = 0
    provokes: Provokers = ()
    square: AimedAt = ""
    bonus_for: BonusFor = ""

    def perform(self, table: Table) -> None:
        blows = 0
        for who in [table.find(self.name)] if self.name in table.world.creatures else several(table, self.name):
            blows += self._attack(table, who, blows + 1)

    def _attack(self, table: Table, who: Creature, first: int) -> int:
        """Queue one creature's blows, numbered from `first`, and say how many they are."""
        aimed_at = tuple(targets(table, self.targets))
        if not (aimed_at or self.square):
            raise Refusal("An attack needs a target.", "Fill in {TARGETS}.")
        typed, using, how = self.weapon, self.using, self._how()
        if cue := _in_place_of_a_weapon(who, typed):
            if USING not in cue.ability.on:
                self._use(table, who, cue.name, how)
                return 1
            typed, using = "", (*using, cue.name)
        weapon = find_weapon(who, typed)
        if not typed and aimed_at and (using or self.power_attack or SHOOTING in who.tally):
            trial = Assault(who, weapon, how, self.full, aimed_at)
            weapon = usual_weapon(table, trial, (*using, *["power attack"] * self.power_attack))
        if self.square:
            aimed_at, how = _in_the_area(table, who, weapon, how, aimed_at)
        assault = Assault(who, weapon, how, self.full, aimed_at)
        options = choose_options(table, assault, using, self.power_attack)
        whole_turn = self.full or (self.charge and not (limited(table, who) or who.has("quick-charge")))
        ready_to_attack(table, who, weapon, action_of(options) or ("full" if whole_turn else "standard"))
        WIELD.run(table, who, assault)
        if how is not PLAIN:
            if self.charge and not table.rules.has("charge"):
                raise Refusal("That needs the rule charge, which is not among these rules.")
            PREPARE.run(table, who, assault)
        assault.swings = tuple(table.rules[FULL_ATTACK](who.stats, weapon)) if self.full else (Swing(weapon.index),)
        take_options(table, assault, options)
        ARRANGE.run(table, who, assault)
        if len(aimed_at) > 1 and not (self.full or assault.spread):
            raise Refusal("One attack has one target. Use --full for several.")
        for split in self.on:
            _split(table, assault, split)
        if self.provokes or who.square:
            ground(table, who).approach(assault)
            provoke(table, who, (*self.provokes, *(nearby(table, who, "shoot") if weapon.ranged else ())))
        _queue(table, assault, first)
        finish_attack(table, assault)
        return len(assault.swings)

    def _use(self, table: Table, who: Creature, name: str, how: How) -> None:
        if self.full or self.using or self.on or self.power_attack or self.provokes or how is not PLAIN:
            raise Refusal(f"{who.name}'s {name} is no weapon, and takes none of an attack's options.")
        Use(who.id, name, self.targets).perform(table)

    def _how(self) -> How:
        """Most attacks are plain, and the hooks on circumstances are skipped for those."""
        how = How(*_CIRCUMSTANCES(self))
        if self.increments is not None and not 1 <= self.increments <= 10:
            raise Refusal("A target is from 1 to 10 range increments away.")
        return PLAIN if how == PLAIN else how


def _in_place_of_a_weapon(who: Creature, typed: str) -> Cue | None:
    """The one power that `--with` names, if it names no weapon: a flask to throw, or special arrows."""
    if not slug(typed) or typed in by_name(who.stats) or is_weapon(who, typed):
        return None
    own = usable_cues(who) | options_of(who)
    found = [cue for name, cue in own.items() if f"-{slug(typed)}" in f"-{slug(name)}" and cue.ability.do]
    fit = [
        cue
        for cue in found
        if USING in cue.ability.on or (is_chosen(cue.ability) and cue.ability.targets.who == "others")
    ]
    return fit[0] if len(fit) == 1 else None


def _in_the_area(
    table: Table, who: Creature, weapon: Weapon, how: How, named: tuple[Creature, ...]
) -> tuple[tuple[Creature, ...], How]:
    if (area := table.rules[SPREAD](who, weapon)) is None:
        raise Refusal(f"{who.name}'s {weapon.name} has no area, so it is aimed at a creature and not at a square.")
    caught, increments = ground(table, who).aimed_at(who, weapon, area._replace(square=how.square))
    return tuple(dict.fromkeys((*caught, *named))), how if how.increments else replace(how, increments=increments)


def _split(table: Table, assault: Assault, typed: str) -> None:
    """Send one blow, or all of one weapon's, at a target of their own."""
    key, _, name = (part.strip() for part in typed.partition("="))
    who, swings = assault.who, assault.swings
    if not (key and name):
        raise Refusal(f"Write --on as WEAPON=TARGET or NUMBER=TARGET, not '{typed[:80]}'.")
    if not assault.full and len(swings) < 2:
        raise Refusal("--on splits a full attack, so it needs --full.")
    if key.isdecimal():
        meant = [str(number) == key for number in range(1, len(swings) + 1)]
    else:
        meant = [weapons(who.stats)[each.weapon].name == find_weapon(who, key).name for each in swings]
    if not any(meant):
        raise Refusal(f"This attack of {who.name}'s has {counted(len(swings), 'blow')}, and none is '{key[:80]}'.")
    target = target_named(table, name).id
    assault.swings = tuple(
        replace(each, target=target) if sent else each for each, sent in zip(swings, meant, strict=True)
    )


def _queue(table: Table, assault: Assault, first: int) -> None:
    who, how, creatures = assault.who, assault.how, table.world.creatures
    if table.listening:
        table.expect("damage", *[dice for each in assault.swings if (dice := weapons(who.stats)[each.weapon].dice)])
    for number, swing in enumerate(assault.swings, first):
        aimed_at = (creatures[swing.target],) if swing.target else assault.targets
        keys, finish = tuple([each.id for each in aimed_at]), all(each.has("down") for each in aimed_at)
        task = table.rules[STRIKE](weapons(who.stats)[swing.weapon])
        table.then(task(who.id, keys, swing.weapon, swing.penalty, how, number, finish, swing.onward, swing.off_hand))


@rule.on(USABLE)
def offer_options(table: Table, usables: Usables) -> None:
    for name, cue in usable_cues(usables.who).items():
        if USING in cue.ability.on and not is_chosen(cue.ability):
            usables.found[name] = Usable(paid_from(usables.who, name, cue.ability.cost), partial(_use_option, cue))


def _use_option(cue: Cue, table: Table, who: Creature, use: Use) -> None:
    """With a target it is an attack, and without one a habit."""
    if use.targets and not use.off:
        Attack(who.id, use.targets, full="full" in cue.ability.if_, using=(cue.name,)).perform(table)
        return
    if who.has("dead"):
        raise Refusal(f"{who.name} is dead.")
    who.orders[slug(cue.name)] = NEVER if use.off else ALWAYS
    habit = f"uses {cue.name} {'only when told to' if use.off else 'whenever it fits an attack'}"
    table.tell(f"{who.name} {habit}.", who, secret=who.player is None, kind="books")
