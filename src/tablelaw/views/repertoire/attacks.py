"""A creature's weapons and the options that go with them, and the blows that an attack would come to."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from tablelaw.campaign.storage.state import State
from tablelaw.engine.commands import Task
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import World
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.costs import paid_from, wants
from tablelaw.rules.d20.attack import attacks, options
from tablelaw.rules.d20.attack.command import Attack
from tablelaw.rules.d20.attack.weapons import by_name, weapons
from tablelaw.text import slug
from tablelaw.views.repertoire.asking import Asking, Lenient
from tablelaw.views.repertoire.deeds import ANY_NUMBER, Choice, Deed, action_words, capital, joined, uses_left

_STAND_INS = ("a stand-in", "another stand-in")


def attack(asking: Asking) -> Iterator[Deed]:
    yield Deed(
        "Attack",
        "attack",
        why=asking.lacks("standard"),
        asks=("weapon", "full", "charge", "flanking", "using", "targets", "on"),
        choices={"weapon": armory(asking.who), "using": attack_options(asking)},
        most=ANY_NUMBER,
        dice=("attack", "damage"),
    )


def armory(who: Creature) -> list[Choice]:
    lines = next(iter(attacks.show(who))).value
    found = []
    for name, weapon in by_name(who.stats).items():
        count = f"×{weapon.attack.count} " * (weapon.attack.count > 1)
        note = count + lines[weapon.index].partition(" ".join(weapon.name.split()))[2].strip()
        lost = "destroyed" if who.has(f"destroyed {weapon.name.lower()}") else "dropped"
        found.append(Choice(name, capital(name), note, "" if weapon.held else lost))
    return found


def attack_options(asking: Asking) -> list[Choice]:
    who, found = asking.who, []
    for name, cue in options.options_of(who).items() if asking.rules.has(options.rule.name) else ():
        cost = cue.ability.cost
        note = joined(action_words(cost.action), uses_left(who, paid_from(who, name, cost)))
        why = next(wants(cue.scene(asking.table, who, who), name, cost), "")
        found.append(Choice(name, capital(name), note, why and f"{who.name} {why}"))
    return found


def habits(who: Creature) -> set[str]:
    """The options that are used whenever they fit."""
    return {name for name in options.options_of(who) if (order := who.orders.get(slug(name))) and order.rule != "never"}


class Routine(NamedTuple):
    blows: list[str]
    objections: list[str]
    several: bool  # it can take more than one target


class _Sparring(Lenient):
    """The attacker alone with two likenesses of itself, so that nothing depends on a foe's secrets."""

    def __init__(self, state: State, who: Creature) -> None:
        creatures = {who.id: who.copy()} | {key: Creature(key, who.sheet, key) for key in _STAND_INS}
        creatures[who.id].square, creatures[who.id].used = None, {}
        for key in _STAND_INS:
            creatures[key].stats = who.stats.base
        super().__init__(State(World(creatures), state.rules))
        self.blows: list[attacks.Strike] = []

    def then(self, *tasks: Task) -> None:
        self.blows += [task for task in tasks if isinstance(task, attacks.Strike)]


def routine(state: State, who: Creature, fields: Mapping[str, Any]) -> Routine:
    kept = {name: fields[name] for name in ("weapon", "full", "using", "charge") if name in fields}
    table, blows = _Sparring(state, who), []
    try:
        Attack(who.id, _STAND_INS[:1], **kept).perform(table)
    except Refusal as refusal:
        return Routine([], [refusal.cause], False)
    for blow in table.blows:
        weapon = weapons(table.creature(who.id).stats)[blow.weapon]
        blows.append(capital(weapon.name) + (f" {weapon.bonuses[0] + blow.penalty:+}" if weapon.bonuses else ""))
    unfit = [reason for reason, rule in table.objections if rule == options.rule.name and "target" not in reason]
    try:
        Attack(who.id, _STAND_INS, **kept).perform(_Sparring(state, who))
    except Refusal:
        return Routine(blows, unfit, False)
    return Routine(blows, unfit, True)
