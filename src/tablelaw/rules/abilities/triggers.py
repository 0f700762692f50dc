"""A power or an effect is set off at the moment that it names, if its condition holds and its cost can be paid.

One that is optional is a question, with a standing order of its name. What a hit sets off is settled before the next
blow. A chain of triggers stops after 8, and says so.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tablelaw.dice import parse
from tablelaw.engine.abilities import Ability, Origin
from tablelaw.engine.commands import Task
from tablelaw.engine.orders import ALWAYS, ASK, Decision, Option
from tablelaw.engine.rolls import Offer, Roll
from tablelaw.engine.rulesets.parts import Glossary
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Condition, Effect
from tablelaw.engine.state.stats import Stats, derived
from tablelaw.engine.table import Table, Void
from tablelaw.rules.abilities.costs import act, paid_from, pay, wants
from tablelaw.rules.abilities.language.tags import Facts, harm_facts, roll_facts
from tablelaw.rules.abilities.lasting import TIMER, end
from tablelaw.rules.abilities.outcomes import Branch, at_depth, branch_of, play, tell_the_gm, unleash
from tablelaw.rules.abilities.powers import parts_of, powers
from tablelaw.rules.abilities.scene import Scene, origin_of
from tablelaw.rules.abilities.standing import LISTENS
from tablelaw.rules.core.creatures.naming import in_sight
from tablelaw.rules.core.harm import Harm
from tablelaw.rules.map.ground import Area, ground
from tablelaw.text import slug

rule = Rule(
    "triggers",
    __doc__,
    rulings=[
        "Where nothing says who is in the area of a power that is set off, the GM is told, and names them with `use`.",
        "Other triggers can set off one power 50 times between two of its owner's turns.",
    ],
)
MAX_DEPTH = 8
MAX_ECHOES = 50
USUAL_FEET = 30  # of a gaze that states no range
_ALWAYS_KEPT = ("weapon.name", "charge")  # a free maneuver or another ability may go by these


class Moment(NamedTuple):
    at_once: bool = False  # its outcomes can change what is under way; otherwise they follow it
    overheard: bool = False  # as `ally:` or `foe:`


MOMENTS = Glossary[Moment]("triggers")


class Cue(NamedTuple):
    """An ability that a creature has, by itself or through an effect."""

    name: str
    ability: Ability
    effect: Effect | None = None

    def scene(self, table: Table, who: Creature, target: Creature, facts: Facts | None = None) -> Scene:
        effect, ability = self.effect, self.ability
        caused = effect and (effect.origin or Origin(who.id, effect.name))
        given = caused.values | {"amount": effect.amount} if effect and caused else None
        origin = origin_of(table, who, self.name, ability, given)
        if caused:
            origin = replace(
                origin, who=caused.who, kind=caused.kind, descriptors=origin.descriptors or caused.descriptors
            )
        facts = facts or {}
        if "weapon.name" in facts:
            carried = slug(str(facts["weapon.name"])) in map(slug, ability.weapons) and not facts["weapon.power"]
            facts = facts | {"weapon.rider": carried, "carried": bool(ability.weapons)}
        return Scene(table, who, target, replace(origin, depth=table.depth), effect, facts)


@derived
def _own(base: Stats) -> list[Cue]:
    return [Cue(name, part) for name, ability in powers(base).items() for part in parts_of(ability)]


def cues(who: Creature) -> Iterator[Cue]:
    yield from _own(who.stats.base)
    for effect in who.effects:
        for trigger in effect.triggers if effect.name != TIMER else ():
            yield Cue(effect.origin.name if effect.origin else effect.name, trigger, effect)
    book = who.stats.rules[CONDITIONS]
    for name in who.stats.conditions:
        for trigger in book[name].triggers if name in book else ():
            yield Cue(name, trigger, _as_one(who, name))


def _as_one(who: Creature, name: str) -> Effect:
    """A condition works once, however many effects give it."""
    condition = who.stats.rules[CONDITIONS][name]
    given = [replace(each, amount=each.amount or condition.amount) for each in who.effects if each.name == name]
    if not condition.amount or not given:
        return given[0] if given else Effect(name, amount=condition.amount)
    if condition.adds:
        return replace(given[0], amount="+".join(each.amount for each in given))
    return max(given, key=lambda each: parse(each.amount).mean)


@derived
def heard(stats: Stats) -> frozenset[str]:
    """The moments that set off or end something of a creature's."""
    book = stats.rules[CONDITIONS]
    lasting: list[Effect | Condition] = [*stats.effects, *(book[name] for name in stats.conditions if name in book)]
    abilities = [
        *(cue.ability for cue in _own(stats.base)),
        *(trigger for each in lasting for trigger in each.triggers),
    ]
    return frozenset().union(*(each.on for each in abilities), *(each.until for each in lasting))


def hears(*moments: str) -> Callable[[Stats], bool]:
    """For `when=`."""
    return lambda stats: not heard(stats).isdisjoint(moments)


def fire(
    table: Table, who: Creature, moment: str, other: Creature | None = None, subject: Roll | Harm | Facts | None = None
) -> None:
    """Set off what a creature has for this moment, and end what lasts until it. `other` is the target."""
    if moment not in heard(who.stats):
        return
    facts = _facts(table, subject)
    for cue in [cue for cue in cues(who) if moment in cue.ability.on]:
        scene = cue.scene(table, who, other or who, facts)
        scene.roll = subject if isinstance(subject, Roll) else None
        scene.harm = subject if isinstance(subject, Harm) else None
        set_off(scene, cue, table.rules[MOMENTS].get(moment, Moment()).at_once)
    book = table.rules[CONDITIONS]
    end(table, who, lambda each: moment in each.until or (each.name in book and moment in book[each.name].until))


def listeners(table: Table, besides: Creature | None = None) -> list[Creature]:
    creatures = table.world.creatures.values()
    return [who for who in creatures if LISTENS in who.stats.flags and who is not besides]


def overhear(
    table: Table, who: Creature, moment: str, other: Creature | None = None, subject: Roll | Harm | None = None
) -> None:
    """For those who hear it, the target is the one that it happened to, and `opponent` is the other."""
    for listener in listeners(table, who):
        if in_sight(table.world, listener) or listener.hidden:
            facts = _facts(table, subject) | {"opponent": other.id if other else ""}
            fire(table, listener, f"{'ally' if listener.side == who.side else 'foe'}:{moment}", who, facts)


def _facts(table: Table, subject: Roll | Harm | Facts | None) -> Facts:
    if isinstance(subject, Roll):
        return roll_facts(table, subject)
    return harm_facts(subject) if isinstance(subject, Harm) else subject or {}


def _is_due(scene: Scene, cue: Cue) -> bool:
    return scene.holds(cue.ability.if_) and not any(wants(scene, cue.name, cue.ability.cost))


def set_off(scene: Scene, cue: Cue, at_once: bool = False) -> None:
    table, who, ability = scene.table, scene.who, cue.ability
    if not _is_due(scene, cue):
        return
    if table.depth:
        table.use(who, f"set off {cue.name}")
    if table.depth >= MAX_DEPTH or who.used.get(f"set off {cue.name}", 0) > MAX_ECHOES:
        table.tell(f"{who.name}'s {cue.name} is set off again and again, so the chain stops here.", who, secret=True)
    elif at_once and ability.targets.who not in ("allies", "mark") and not ability.targets.shape:
        if _goes_ahead(scene, cue.name, ability):
            with at_depth(table, scene.origin):
                play(scene, who if ability.targets.who == "self" else scene.target, ability.do)
            count_a_use(scene)
    else:
        spoken = repr(ability.do)  # a fact that is kept for nothing would multiply the paths of exact odds
        scene.facts = {tag: fact for tag, fact in scene.facts.items() if tag in spoken or tag in _ALWAYS_KEPT}
        table.then(Triggered(branch_of(scene, ability), replace(ability, do=(), triggers=(), values={})))


def decision_for(name: str, ability: Ability) -> Decision:
    on_die = "roll-seen" in ability.on
    return Decision(slug(name), f"using {name}", others=ASK if on_die else ALWAYS, on_die=on_die)


def _decisions(who: Creature) -> list[Decision]:
    return [
        decision_for(cue.name, cue.ability)
        for cue in cues(who)
        if cue.ability.optional or "roll-seen" in cue.ability.on
    ]


rule.own_decisions.append(_decisions)


def _goes_ahead(scene: Scene, name: str, ability: Ability) -> bool:
    """Ask if it is optional, and pay."""
    table, who = scene.table, scene.who
    if ability.optional:
        aimed = f" on {scene.target.name}" if scene.target is not who and not scene.target.hidden else ""
        option = Option(slug(name), decision_for(name, ability), f"use {name}")
        if table.choose(who, (option,), f"{who.name} can use {name}{aimed}. Use it?") is None:
            return False
    if ability.cost.action in ("immediate", "swift"):
        act(table, who, "immediate", openly=False)
    pay(scene, name, ability.cost)
    remind(scene, name, ability)
    return True


def remind(scene: Scene, name: str, ability: Ability) -> None:
    if ability.played == "full" or ability.unplayed == "" or not scene.table.listening:
        return
    what = "the rest of " * (ability.played == "partly") + f"{scene.who.name}'s {name}"
    text = ability.unplayed or ability.text
    if text.lower().startswith(f"{name} ("):  # as a block lists it
        tell_the_gm(scene, what + text[len(name) :])
    else:
        tell_the_gm(scene, what if text.lower().strip(".") in what.lower() else f"{what}. {text}")


def count_a_use(scene: Scene) -> None:
    """An effect that has so many uses ends with the last."""
    was = scene.effect
    effect = was and next((each for each in scene.who.effects if (each.id, each.name) == (was.id, was.name)), None)
    if effect and "times" in effect.counts:
        effect = scene.who.recount(effect, {"times": effect.counts["times"] - 1})
        if effect.counts["times"] < 1:
            end(scene.table, scene.who, effect.__eq__)


def allies(table: Table, who: Creature) -> list[Creature]:
    creatures = table.world.creatures.values()
    return [each for each in creatures if each is who or (each.side == who.side and in_sight(table.world, each))]


def in_area(scene: Scene, ability: Ability, square: str = "") -> list[Creature] | None:
    """Whom an ability reaches when nobody is named, or None if only the GM knows."""
    table, who, wanted = scene.table, scene.who, ability.targets
    caught = None
    if who.square or square:
        size, feet = (scene.number(each) if each else 0 for each in (wanted.size, wanted.range))
        shape = scene.text(wanted.shape) or "aura" * ("near" in ability.on)
        size = size or feet or USUAL_FEET * ("gaze" in ability.descriptors)
        caught = ground(table, who).caught(who, Area(scene.origin.name, shape, size, feet, square))
    elif table.bystanders and wanted.who != "allies":
        caught = table.bystanders(who)
    if wanted.who == "allies":
        return [each for each in allies(table, who) if caught is None or each in caught or not each.square]
    return caught and [each for each in caught if each is not who or wanted.who == "any" or square]


@rule.task("triggered")
class Triggered(Task, frozen=True):
    branch: Branch
    terms: Ability  # all but its outcomes

    def dice_suffix(self) -> str:
        return self.branch.target

    def perform(self, table: Table) -> None:
        terms, name = self.terms, self.branch.origin.name
        marked = self.branch.effect.against if self.branch.effect else ""
        target = table.world.creatures.get(
            {"self": self.branch.who, "mark": marked}.get(terms.targets.who, self.branch.target)
        )
        if target is None or self.branch.who not in table.world.creatures:
            raise Void
        scene = self.branch.scene(table, target)
        if any(wants(scene, name, terms.cost)):
            raise Void
        if terms.targets.who == "allies" or terms.targets.shape:
            self._spread(scene, in_area(scene, terms))
        elif (target is scene.who or not target.has("dead")) and _goes_ahead(scene, name, terms):
            replace(self.branch, target=target.id, parent=scene.parent).perform(table)
            count_a_use(scene)

    def _spread(self, scene: Scene, caught: Sequence[Creature] | None) -> None:
        who, name = scene.who, scene.origin.name
        if caught is None:
            scene.table.tell(f"{who.name}'s {name} is set off: use it, and name those in it.", who, secret=True)
        elif caught and _goes_ahead(scene, name, self.terms):
            unleash(scene, replace(self.terms, do=self.branch.do), caught)
            count_a_use(scene)


@rule.task("give away")
class GiveAway(Task, frozen=True):
    """A creature has acted against another, which ends what lasts only until it attacks."""

    who: str

    def perform(self, table: Table) -> None:
        fire(table, table.creature(self.who), "attacks")


def offer(table: Table, roll: Roll) -> None:
    """What is set off once a die is seen is listed with the points that could be spent on it."""
    who, facts = roll.who, roll_facts(table, roll)
    for cue in [cue for cue in cues(who) if "roll-seen" in cue.ability.on]:
        scene, cost = cue.scene(table, who, roll.against or who, facts), cue.ability.cost
        scene.roll, pool = roll, paid_from(who, cue.name, cost)
        if _is_due(scene, cue):
            says, price = cue.ability.text.rstrip(".") or f"use {cue.name}", scene.number(cost.points) if pool else 0
            decision = decision_for(cue.name, cue.ability)
            roll.offer(Offer(decision.name, decision, says, price, pool, apply=partial(_take, scene, cue)))


def _take(scene: Scene, cue: Cue, table: Table, roll: Roll) -> None:
    scene = replace(scene, table=table, who=roll.who, roll=roll)  # it may be tried out on copies
    paid = replace(cue.ability, optional=False, cost=replace(cue.ability.cost, points=0))
    if _goes_ahead(scene, cue.name, paid):
        play(scene, scene.who, paid.do)
        count_a_use(scene)
