"""An option is declared with an attack, before any die is rolled. It can add blows, replace them, or bring an effect.

One that is left on as a habit is used whenever it fits the attack and can be paid for. One that is a standard or a
full-round action of its own goes with no full attack, no charge and no other of its kind.
"""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec.structs import replace

from tablelaw.engine.abilities import Ability
from tablelaw.engine.commands import Task, Word
from tablelaw.engine.orders import NEVER, Decision, Option
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.costs import act, pay, wants
from tablelaw.rules.abilities.language.fields import Number, Text
from tablelaw.rules.abilities.language.tags import TAGS, Facts, roll_facts
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, at_depth, play
from tablelaw.rules.abilities.powers import ABILITIES, parts_of, powers, read_ability
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.abilities.triggers import MOMENTS, Cue, Moment, cues, fire, heard, remind
from tablelaw.rules.core.time.actions import Kind
from tablelaw.rules.d20.attack.attacks import Assault, Swing
from tablelaw.rules.d20.attack.blow import blow_at
from tablelaw.rules.d20.attack.weapons import SHOOTING, Weapon, find_weapon, weapons
from tablelaw.text import counted, listed, pick, slug

rule = Rule(
    "attack-options",
    __doc__,
    only_with=["attacks"],
    rulings=[
        "An attack that names options and no weapon is made with the first weapon that they fit.",
        "A habit is the standing order `always` for the option. `--using none` attacks once without any habit.",
        "The targets of a cleave are struck in the order named. That they stand side by side is for the GM to judge.",
    ],
)
USING, ATTACK_END, NONE = "using", "attack-end", "none"
rule.defines(MOMENTS, USING)(Moment(at_once=True))
rule.defines(MOMENTS, ATTACK_END)(Moment())
rule.fills(TAGS, {"full": "it is a full attack", "using.": "the attack is made with this option"})
Using = Annotated[tuple[str, ...], Word("Options such as rapid shot, with commas between.", names="attack option")]
_ACTIONS: dict[str, Kind] = {"standard": "standard", "full": "full"}
MAX_BLOWS = 50


class Declared(Scene, eq=False, kw_only=True):
    """An option at work, while its attack's blows can still be changed."""

    assault: Assault


class Taken(NamedTuple):
    cue: Cue
    scene: Declared


def options_of(who: Creature) -> dict[str, Cue]:
    return {cue.name: cue for cue in cues(who) if USING in cue.ability.on}


def _habit(name: str) -> Decision:
    return Decision(slug(name), f"attacking with {name}", pcs=NEVER, others=NEVER)


rule.names("attack option")(options_of)
rule.own_decisions.append(lambda who: map(_habit, options_of(who)))


def usual_weapon(table: Table, assault: Assault, using: Sequence[str]) -> Weapon:
    """For an attack that names none: the first in hand, of those that its options and its circumstances allow."""
    who, own = assault.who, options_of(assault.who)
    shooting = SHOOTING in who.tally and not (assault.how.charge or assault.how.flanking)
    ready = sorted((each for each in weapons(who.stats) if each.held), key=lambda each: shooting and not each.ranged)
    typed = [slug(word) for text in using for word in text.split(",") if slug(word)]
    named = [cue for name, cue in own.items() if slug(name).startswith(tuple(typed))]

    def fits(weapon: Weapon) -> bool:
        trial = replace(assault, weapon=weapon)
        options = [_option(table, trial, cue, _facts(table, trial)) for cue in named]
        return all(scene.holds(tuple(each for each in cue.ability.if_ if "weapon." in each)) for cue, scene in options)

    return next(filter(fits, ready), assault.weapon)


def choose_options(table: Table, assault: Assault, using: Sequence[str], power_attack: bool = False) -> list[Taken]:
    """Those that were named, which must fit the attack, and then the habits that do."""
    who = assault.who
    if not (using or power_attack or (who.orders and USING in heard(who.stats))):
        return []
    typed = [word.strip() for text in using for word in text.split(",") if word.strip()]
    for wanted, needed in ((typed or power_attack, rule.name), (power_attack, "power-attack")):
        if wanted and not table.rules.has(needed):
            raise Refusal(f"That needs the rule {needed}, which is not among these rules.")
    if not table.rules.has(rule.name):
        return []
    typed += ["power attack"] * power_attack
    named = {cue.name: cue for word in typed if slug(word) != NONE for cue in _named(table, who, word)}
    facts = _facts(table, assault) | {f"using.{slug(name)}": True for name in named}
    taken: list[Taken] = []
    for cue in named.values():
        option = _option(table, assault, cue, facts)
        for reason in _objections(option, taken):
            table.forbid(reason, rule.name)
        taken.append(option)
    for name, cue in options_of(who).items() if NONE not in map(slug, typed) else ():
        if name not in named and table.order(who, _habit(name)).rule != "never":
            option, offer = _option(table, assault, cue, facts), Option(slug(name), _habit(name), f"use {name}")
            if not any(_objections(option, taken)) and table.choose(who, (offer,), f"Does {who.name} use {name}?"):
                facts[f"using.{slug(name)}"] = True
                taken.append(option)
    return taken


def _named(table: Table, who: Creature, typed: str) -> list[Cue]:
    """The option that a word names. A power that works by itself may be named too, and is no option."""
    own, book = options_of(who), table.rules[ABILITIES]
    known = [*powers(who.stats), *(() if any(slug(name).startswith(slug(typed)) for name in own) else book)]
    name = next((name for name in known if slug(name) == slug(typed)), "")
    name = name or pick(typed, own, f"attack option of {who.name}'s called")
    if name in own:
        return [own[name]]
    if name in powers(who.stats):
        power = powers(who.stats)[name]
        if power.played == "text" or (power.do and not power.on):
            raise Refusal(f"{who.name}'s {name} is no attack option. It is set off with `use`.")
        return []
    table.forbid(f"{who.name} does not have {name}", rule.name)
    return [Cue(name, part) for part in parts_of(read_ability(table.rules, name, {})) if USING in part.on]


def _facts(table: Table, assault: Assault) -> Facts:
    blow = blow_at(assault.who, assault.targets[0], assault.weapon, 0, assault.how)
    return roll_facts(table, blow) | {"full": assault.full, "maneuver": assault.maneuver}


def _option(table: Table, assault: Assault, cue: Cue, facts: Facts) -> Taken:
    who, target = assault.who, assault.targets[0]
    scene = cue.scene(table, who, target, facts)
    return Taken(cue, Declared(table, who, target, scene.origin, cue.effect, scene.facts, assault=assault))


def _objections(option: Taken, others: list[Taken]) -> Iterator[str]:
    (name, ability, _), scene = option
    who, assault = scene.who, scene.assault
    for clause in [clause for clause in ability.if_ if not scene.holds((clause,))]:
        yield f"{who.name}'s {name} does not fit this attack, as it needs: {clause.replace('.', ' ')}"
    if ability.cost.action in _ACTIONS:
        rivals = ["a maneuver"] * bool(assault.maneuver)
        rivals += [each.cue.name for each in others if each.cue.ability.cost.action in _ACTIONS]
        for rival in ["a full attack"] * assault.full + ["a charge"] * assault.how.charge + rivals:
            yield f"{who.name}'s {name} is an action of its own, and does not go with {rival}"
    if ability.cost.action == "swift" and not _swift_is_free(who, others, scene.table):
        yield f"{who.name} has no swift action left for {name}"
    for reason in wants(scene, name, ability.cost):
        yield f"{who.name} {reason}"


def _swift_is_free(who: Creature, others: list[Taken], table: Table) -> bool:
    taken = "swift" in who.used or any(each.cue.ability.cost.action == "swift" for each in others)
    return not (taken and table.world.fight)


def action_of(options: list[Taken]) -> Kind | None:
    """The action that one of them makes of the attack."""
    for cue, _ in options:
        if cue.ability.cost.action in _ACTIONS:
            return _ACTIONS[cue.ability.cost.action]
    return None


def take_options(table: Table, assault: Assault, options: list[Taken]) -> None:
    if options and table.listening:
        table.tell(f"{assault.who.name} uses {listed(each.cue.name for each in options)}.", assault.who)
    for (name, ability, _), scene in options:
        if ability.cost.action not in _ACTIONS:
            act(table, assault.who, ability.cost.action, openly=False)
        pay(scene, name, ability.cost)
        remind(scene, name, ability)
        with at_depth(table, scene.origin):
            play(scene, _subject(scene, ability), ability.do)


def _subject(scene: Scene, ability: Ability) -> Creature:
    return scene.who if ability.targets.who == "self" else scene.target


def finish_attack(table: Table, assault: Assault) -> None:
    """Call this once its blows are queued."""
    if ATTACK_END in heard(assault.who.stats):
        table.then(AttackEnd(assault.who.id, assault.targets[0].id, assault.full, assault.how.charge))


@rule.task("attack-end")
class AttackEnd(Task, frozen=True):
    who: str
    target: str
    full: bool
    charge: bool

    def perform(self, table: Table) -> None:
        target = table.world.creatures.get(self.target)
        fire(table, table.creature(self.who), ATTACK_END, target, {"full": self.full, "charge": self.charge})


def rearrange(assault: Assault, swings: Sequence[Swing]) -> None:
    """Put more blows among an attack's, each before the first that has a greater penalty."""
    for swing in swings:
        place = next((index for index, each in enumerate(assault.swings) if each.penalty < swing.penalty), MAX_BLOWS)
        assault.swings = (*assault.swings[:place], swing, *assault.swings[place:])


@rule.defines(VERBS, "blows")
class Blows(Outcome, frozen=True):
    """In an option: so many more blows, at the weapon's best bonus and `bonus`."""

    blows: Number
    bonus: Number = 0
    weapon: Text = ""  # otherwise the attack's
    instead: bool = False  # of the usual ones. Those that haste and other options add are kept

    def befall(self, scene: Scene, who: Creature) -> None:
        if not isinstance(scene, Declared):
            return
        assault, count = scene.assault, min(MAX_BLOWS, scene.number(self.blows))
        weapon = find_weapon(scene.who, scene.text(self.weapon)) if self.weapon else assault.weapon
        if self.instead:
            assault.swings = tuple(each for each in assault.swings if each.added)
            count += assault.full and scene.who.has("extra-attack")
        rearrange(assault, [Swing(weapon.index, scene.number(self.bonus), added=True)] * count)


@rule.defines(VERBS, "spread")
class Spread(Outcome, frozen=True):
    """In an option: one blow at `each` target that was named, or at the next one `on-hit`."""

    spread: Literal["each", "on-hit"]
    most: Number = 0  # targets; 0 is any number

    def befall(self, scene: Scene, who: Creature) -> None:
        if not isinstance(scene, Declared):
            return
        assault, most = scene.assault, scene.number(self.most)
        swings = [Swing(assault.weapon.index, target=each.id) for each in dict.fromkeys(assault.targets)]
        if most and len(swings) > most:
            scene.table.forbid(f"{scene.who.name}'s {scene.origin.name} has {counted(most, 'target')}", rule.name)
        if self.spread == "on-hit":
            swings = [replace(swings[0], onward=tuple(each.target for each in swings[1:]))]
        assault.swings, assault.spread = tuple(swings), True
