"""An effect lasts until the first of its endings: a span, a trigger, so many uses, or the end of its parent or link.

The same effect again starts anew, unless it says that it adds up, lasts longer or is kept.
"""

from collections.abc import Callable
from typing import Any, Literal

from msgspec.structs import replace

from tablelaw.engine.abilities import Ability, Origin
from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Effect, Ends
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.fields import (
    Amount,
    Clauses,
    Conditions,
    Do,
    Endings,
    Flags,
    Modifiers,
    Number,
    Span,
    Text,
    Triggers,
)
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play, read_outcome
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.abilities.standing import LISTENS, flags_of, listens
from tablelaw.rules.core.effects import afflict, immune
from tablelaw.rules.core.steps import EXPIRED, LEAVING, SETTLE, Marked
from tablelaw.rules.core.time.clock import lapse
from tablelaw.rules.core.time.durations import roll_span

rule = Rule("lasting-effects", __doc__)

EFFECTS = Book("effects", dict[str, Any], large=True)  # the keys of an `apply`, where `if` stands for `while`
rule.fills(EFFECTS, {})

LINK = "link"
PARENT = "parent"  # the effect whose trigger applies it
TURN_EDGES = ("next-turn", "next-turn-end")  # the bearer's; with `by:` in front, the causer's
STATES = ("dead", "down", "no-actions")  # after `self:`, `by:` or `mark:`. Leaving the table is all three
TIMER = "timer"


def new_id(table: Table) -> int:
    made = table.world.tally["effects"] = table.world.tally.get("effects", 0) + 1
    return made


def end(table: Table, who: Creature, unwanted: Callable[[Effect], bool]) -> None:
    lapse(table, who, who.drop(unwanted))


def set_timer(table: Table, who: Creature, effect: Effect, rounds: int, trigger: Ability) -> None:
    """Set off a trigger of this effect's at the start of a later turn of its bearer's, if it has not ended by then."""
    ends = Ends(table.world.next_turn(who) + rounds - 1, who.id)
    its_own = Origin(who.id, effect.name)  # linked effects share an id
    who.add(Effect(TIMER, ends=ends, quiet=True, parent=effect.id, origin=its_own, triggers=(trigger,)))


def interval(moment: str) -> str:
    """The span in `every 1d` or `after 10m`."""
    word, _, span = moment.partition(" ")
    return span if word in ("every", "after") else ""


def lay_on(table: Table, who: Creature, effect: Effect, silent: bool = False) -> None:
    """Put an effect on a creature, and start its triggers' clocks."""
    if any(map(listens, effect.triggers)):
        effect = replace(effect, conditions=(*effect.conditions, LISTENS))
    if silent:
        who.add(effect)
    else:
        afflict(table, who, effect)
    for trigger in effect.triggers:
        for span in filter(None, map(interval, trigger.on)):
            set_timer(table, who, effect, roll_span(table, span, who), trigger)


@rule.defines(VERBS, "apply")
class Apply(Outcome, frozen=True):
    """A condition, an entry of `effects`, or an effect that is spelled out here."""

    apply: Text
    text: str = ""
    for_: Span = ""
    ends: Endings = ()
    times: Number = ""  # that its triggers can be set off; it ends with the last
    stacks: Literal["", "anew", "add", "longer", "keep"] = ""  # conditions add, and the rest start anew
    modifiers: Modifiers = ()
    flags: Flags = ()
    immune: tuple[str, ...] = ()
    while_: Clauses = ()  # a proviso on all three
    conditions: Conditions = ()
    triggers: Triggers = ()
    once: str = ""  # the next roll of this kind takes the modifiers, and ends it
    amount: Amount = ""
    counts: dict[str, int | str] = {}
    note: Text = ""
    quiet: bool = False
    silent: bool = False  # the story has told of it already
    rule: str = ""  # it goes while that rule is switched off
    mark: Literal["target", "self", "by", "mark", "opponent"] = "target"
    with_: Do = ()  # the effects that these apply end with it

    def in_full(self, scene: Scene) -> "Apply":
        name, book = scene.text(self.apply), scene.table.rules[EFFECTS]
        if name not in book:
            return self
        entry = {"while" if key == "if" else key: each for key, each in book[name].items()}
        usual, blank = read_outcome(scene.table.rules, {"apply": name, **entry}), Apply("")
        said = {key: getattr(self, key) for key in self.__struct_fields__ if getattr(self, key) != getattr(blank, key)}
        whole = replace(usual, **said)
        assert isinstance(whole, Apply)
        return whole

    def befall(self, scene: Scene, who: Creature) -> None:
        if not who.has("dead"):
            self.in_full(scene)._befall(scene, who)

    def _befall(self, scene: Scene, who: Creature) -> None:
        table, name = scene.table, scene.text(self.apply)
        if immune(who, name):
            afflict(table, who, Effect(name))  # which tells that it is not
            return
        stacks = self.stacks or ("add" if name in table.rules[CONDITIONS] else "anew")
        earlier = who.effect(name)
        if (earlier and stacks == "keep") or (self.times != "" and scene.number(self.times) < 1):
            return
        effect = self.effect_on(scene, who)
        if earlier and earlier.ends and effect.ends and stacks == "longer":
            left = earlier.ends.round - table.world.clock
            effect = replace(effect, ends=replace(effect.ends, round=effect.ends.round + left))
        for replaced in who.drop(lambda each: each.name == name) if stacks != "add" else ():
            end_what_hangs_on(table, replaced, quietly=True)
        lay_on(table, who, effect, self.silent)
        for condition in self.conditions:
            afflict(table, who, Effect(scene.text(condition), ends=effect.ends, parent=effect.id, origin=scene.origin))
        around, scene.parent = scene.parent, effect.id
        play(scene, who, self.with_)
        scene.parent = around

    def effect_on(self, scene: Scene, who: Creature) -> Effect:
        table, name, marked = scene.table, scene.text(self.apply), scene.creature(self.mark)
        if marked is who:  # one of two who are linked marks the other
            marked = scene.who if who is not scene.who else None
        counts = {key: _rolled(scene, dice) for key, dice in self.counts.items()}
        modifiers = self._provided(scene, tuple(map(scene.text, self.modifiers)))
        return Effect(
            name,
            self.rule,
            modifiers=tuple(map(table.rules.modifier, modifiers)),
            conditions=self._provided(scene, flags_of(scene, self.flags, self.immune)),
            ends=self._ends(scene, who),
            once=self.once,
            against=marked.id if marked and not self.once else "",
            note=scene.text(self.note),
            quiet=self.quiet,
            id=_link(scene) if LINK in self.ends else new_id(table),
            parent=self._parent(scene),
            origin=replace(scene.origin, depth=0),
            amount=scene.text(self.amount),
            triggers=tuple(_timed(scene, each) for each in self.triggers),
            until=tuple(word for word in self.ends if word not in (LINK, PARENT) and not word.endswith(TURN_EDGES)),
            counts=counts | ({"times": scene.number(self.times)} if self.times != "" else {}),
        )

    def _parent(self, scene: Scene) -> int:
        if PARENT in self.ends and scene.effect:
            return scene.effect.id
        return 0 if LINK in self.ends else scene.parent

    def _provided(self, scene: Scene, texts: tuple[str, ...]) -> tuple[str, ...]:
        proviso = " and ".join(map(scene.text, self.while_))
        return tuple(f"{text} {'and' if ' if ' in text else 'if'} {proviso}" for text in texts) if proviso else texts

    def _ends(self, scene: Scene, who: Creature) -> Ends | None:
        """With a turn's edge, the span counts that creature's turns."""
        world, span = scene.table.world, scene.text(self.for_)
        rounds = max(1, roll_span(scene.table, span, scene.source)) if span else 0
        edge = next((word for word in self.ends if word.endswith(TURN_EDGES)), "")
        whose = scene.source if edge.startswith("by:") else who
        if edge.endswith("next-turn-end"):
            return world.through_next_turn(whose, rounds or 1)
        if edge:
            return Ends(world.next_turn(whose) + rounds - 1, whose.id) if rounds else world.until_next_turn(whose)
        return world.after(rounds) if rounds else None


def _link(scene: Scene) -> int:
    scene.link = scene.link or new_id(scene.table)
    return scene.parent or scene.link


def _rolled(scene: Scene, formula: int | str) -> int:
    dice = scene.dice(formula)
    return int(scene.table.roll(dice, "damage", scene.source)) if dice.count else dice.maximum


def _timed(scene: Scene, trigger: Ability) -> Ability:
    """Every round is each of the bearer's turns."""
    moments = [scene.text(moment) for moment in trigger.on]
    return replace(trigger, on=tuple("turn-start" if moment == "every 1r" else moment for moment in moments))


@rule.defines(VERBS, "remove")
class Remove(Outcome, frozen=True):
    """Conditions or effects by name, or by a descriptor of what caused them. What a rule keeps is that rule's."""

    remove: tuple[str, ...]

    def befall(self, scene: Scene, who: Creature) -> None:
        words = set(map(scene.text, self.remove))

        def named(effect: Effect) -> bool:
            caused = effect.origin is not None and not words.isdisjoint(effect.origin.descriptors)
            return not effect.source and (effect.name in words or caused)

        end(scene.table, who, named)


@rule.defines(VERBS, "end")
class End(Outcome, frozen=True):
    """In an effect's trigger: the effect itself ends."""

    end: bool

    def befall(self, scene: Scene, who: Creature) -> None:
        if ending := scene.effect:
            end(scene.table, scene.who, lambda effect: (effect.id, effect.name) == (ending.id, ending.name))


@rule.defines(VERBS, "count")
class Count(Outcome, frozen=True):
    """In an effect's trigger: change one of its counts, which formulas know as `count.NAME`."""

    count: str
    by: Number = -1
    last: Do = ()  # if that leaves none

    def befall(self, scene: Scene, who: Creature) -> None:
        if was := scene.effect:  # which may be a copy, or have been counted since
            effect = next((each for each in scene.who.effects if (each.id, each.name) == (was.id, was.name)), was)
            left = effect.counts.get(self.count, 0) + scene.number(self.by)
            scene.effect = scene.who.recount(effect, {self.count: left})
            if left <= 0:
                play(scene, who, self.last)


def end_what_hangs_on(table: Table, ended: Effect, quietly: bool = False) -> None:
    for who in list(table.world.creatures.values()) if ended.id else ():
        if not who.effects:
            continue
        gone = who.drop(lambda effect: ended.id in (effect.id, effect.parent))
        if not quietly:
            lapse(table, who, gone)
        for each in gone if quietly else ():
            end_what_hangs_on(table, each, quietly)


@rule.on(EXPIRED, order=Phase.EARLY)
def take_the_rest_along(table: Table, ended: Marked) -> None:
    end_what_hangs_on(table, ended.effect)


def _end_for(table: Table, fallen: Creature, states: list[str]) -> None:
    def watches(who: Creature, effect: Effect) -> bool:
        origin = effect.origin or Origin("", "")
        roles = [
            role for role, key in (("self", who.id), ("by", origin.who), ("mark", effect.against)) if key == fallen.id
        ]
        return any(f"{role}:{state}" in effect.until for role in roles for state in states)

    for who in list(table.world.creatures.values()):
        if who.effects and (gone := [each for each in who.effects if each.until and watches(who, each)]):
            end(table, who, gone.__contains__)


@rule.on(SETTLE, order=Phase.LAST)  # with no `when`, since the fall may come earlier in this very step
def end_with_a_fall(table: Table, who: Creature) -> None:
    if not who.stats.flags.isdisjoint(STATES):
        _end_for(table, who, [state for state in STATES if who.has(state)])


@rule.on(LEAVING)
def end_with_a_departure(table: Table, who: Creature) -> None:
    _end_for(table, who, list(STATES))
    for effect in who.drop(lambda effect: bool(effect.id) and effect.name != "summoned"):
        end_what_hangs_on(table, effect)
