"""One who fails the save against a poison, a disease or a curse has it, and saves again at its frequency.

Each failure brings its effect: at once, or from the end of its onset. It ends when its time is up or its cure is met,
and its damage stays. Each further dose of a poison adds 2 to the DC, and half of its duration.
"""

from collections.abc import Iterator
from typing import Annotated

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablelaw.engine.abilities import Ability, Outcomes
from tablelaw.engine.commands import Task
from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.parts import Slot, Step
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Effect, Ends, Modifier
from tablelaw.engine.table import Table, Void
from tablelaw.rules.abilities.language.fields import Do, Number, Span, Text, one_of
from tablelaw.rules.abilities.lasting import end, new_id
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, immune_to, play, tell_the_gm
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.own_entries import FLAGS
from tablelaw.rules.core.steps import EXPIRED, Marked
from tablelaw.rules.core.time.durations import roll_span
from tablelaw.rules.d20.health.ability_damage import damage_to
from tablelaw.rules.d20.outcomes.gates import SaveName, dc_of, resists
from tablelaw.text import counted

rule = Rule(
    "afflictions",
    __doc__,
    only_with=["gates", "hit-points"],
    rulings=[
        "The later saves come at the start of the victim's turn. The first one does not count toward the duration.",
        "A save against a further dose is made at the raised DC, and does not count toward the cure.",
        "A condition with no span of its own lasts as long as the affliction; but blindness, deafness and "
        "petrification stay.",
        "Rest heals none of an affliction's ability damage while it lasts. It heals hit points as usual.",
        "While one is immune to an affliction that it already has, as under delay poison, the affliction waits.",
        "Damage reduction of any kind, armor's too, that stops all of a blow stops its injury poison or disease.",
    ],
)
STATES = {"poison": "poisoned", "disease": "diseased", "curse": "cursed"}
rule.fills(FLAGS, {state: f"has a {kind}" for kind, state in STATES.items()})
_NEXT_SAVE = "next save"
_PERMANENT = ("blinded", "deafened", "petrified")

Kind = Annotated[str, one_of(lambda rules: STATES, "kind of affliction")]


@rule.defines(VERBS, "affliction")
class Affliction(Outcome, frozen=True):
    """Its effect holds it as a trigger that nothing sets off, and counts its doses, its saves and its harm."""

    affliction: Text
    kind: Kind = "poison"
    save: SaveName = "fort"
    dc: Number = ""
    later_dc: Number = ""  # once it is caught, if that differs
    onset: Span = ""
    every: Span = ""  # with none it works once, and only a curse then stays
    times: Number = ""  # with none it goes on until it is cured
    cure: Number = 0  # saves
    consecutive: bool = False
    effect: Do = ()
    initial: Do = ()
    secondary: Do = ()
    track: Text = ""
    note: Text = ""  # for the GM, when it takes hold

    def befall(self, scene: Scene, who: Creature) -> None:
        table, name = scene.table, scene.text(self.affliction)
        name = f"{name} ({self.kind})" if name in table.rules[CONDITIONS] else name
        descriptors = tuple(dict.fromkeys((*scene.origin.descriptors, self.kind)))
        scene = replace(scene, origin=replace(scene.origin, name=name, descriptors=descriptors, depth=0), amounts={})
        if who.has("dead"):
            return
        if immune_to(who, (self.kind,)):
            table.tell(f"{who.name} is not affected by {name}.", who, scene.source, kind="fate")
        else:
            _expose(scene, who, replace(self, affliction=name, dc=dc_of(scene, self.dc), if_=(), to=""))


class Bout(Struct, eq=False):
    """One save against an affliction."""

    scene: Scene
    who: Creature
    affliction: Affliction
    dc: int
    success: bool
    exposure: bool
    effect: Effect | None  # if the creature has it
    cured: bool = True


BOUT = Step[Bout]("save against an affliction")  # the victim's, pass or fail
CURE_MET = Step[Bout]("meet an affliction's cure")  # the victim's; a hook that keeps it going clears `cured`
DOSES: Slot[bool] = Slot("whether doses of a poison add up", True)


def afflictions(who: Creature) -> list[Effect]:
    return [effect for effect in who.effects if "doses" in effect.counts and effect.triggers]


def terms_of(effect: Effect) -> Affliction:
    return msgspec.convert(effect.triggers[0].do[0], Affliction)


def present_dc(effect: Effect) -> int:
    return effect.counts["dc"] + 2 * (effect.counts["doses"] - 1)


def _find(who: Creature, key: int) -> Effect | None:
    return next((effect for effect in afflictions(who) if effect.id == key), None)


def _as_data(terms: Affliction) -> Outcomes:
    return (msgspec.json.decode(msgspec.json.encode(terms)),)


def _expose(scene: Scene, who: Creature, terms: Affliction) -> None:
    table = scene.table
    had = next((each for each in afflictions(who) if _as_data(terms_of(each)) == _as_data(terms)), None)
    adds_up = terms.kind == "poison" and table.rules[DOSES]
    if had and terms.kind != "poison":
        table.tell(f"{who.name} has {had.name} already.", who, secret=who.player is None)
        return
    dc = scene.number(terms.dc) + (2 * had.counts["doses"] if had and adds_up else 0)
    success, effect = resists(scene, who, scene.text(terms.save), dc), had
    if not success:
        effect = _add_dose(scene, who, had, terms) if had else _contract(scene, who, terms)
        if not terms.onset or effect.counts["failed"]:
            _suffer(scene, who, effect, terms)
    BOUT.run(table, who, Bout(scene, who, terms, dc, success, True, effect and _find(who, effect.id)))
    if effect and not had:
        _go_on(scene, who, effect.id, terms.onset or terms.every)


def _contract(scene: Scene, who: Creature, terms: Affliction) -> Effect:
    counts = {"dc": scene.number(terms.later_dc or terms.dc), "doses": 1, "failed": 0, "saves": 0}
    effect = Effect(
        scene.origin.name,
        conditions=(STATES[terms.kind],),
        id=new_id(scene.table),
        origin=scene.origin,
        triggers=(Ability(on=(_NEXT_SAVE,), do=_as_data(terms)),),
        counts=counts | ({"left": scene.number(terms.times)} if terms.times != "" else {}),
    )
    who.add(effect)
    named = f" ({effect.name})" if effect.name != terms.kind else ""
    scene.table.tell(f"{who.name} is {STATES[terms.kind]}{named}.", who, secret=who.player is None, kind="fate")
    if terms.note and scene.table.listening:
        tell_the_gm(scene, f"the rest of {effect.name}. {scene.text(terms.note)}")
    return effect


def _add_dose(scene: Scene, who: Creature, effect: Effect, terms: Affliction) -> Effect:
    if not scene.table.rules[DOSES]:
        return effect
    counts = {"doses": effect.counts["doses"] + 1}
    if "left" in effect.counts:
        counts["left"] = effect.counts["left"] + scene.number(terms.times) // 2
    scene.table.tell(f"{who.name} has {counts['doses']} doses of {effect.name}.", who, secret=who.player is None)
    return who.recount(effect, counts)


def _suffer(scene: Scene, who: Creature, effect: Effect, terms: Affliction) -> None:
    outcomes = (terms.secondary if effect.counts["failed"] else terms.initial) or terms.effect
    before, goes_on = damage_to(who), bool(terms.every) or terms.kind == "curse"
    for stated in outcomes:
        lasts = goes_on and "for" not in stated and stated.get("apply") not in (None, *_PERMANENT)
        inner = replace(scene, who=who, target=who, effect=effect, parent=effect.id if lasts else 0, touch=None)
        play(inner, who, ({"stacks": "keep"} | stated if lasts else stated,))
    if now := _find(who, effect.id):
        harm = {pool: now.counts.get(pool, 0) + taken - before[pool] for pool, taken in damage_to(who).items()}
        who.recount(now, {"failed": now.counts["failed"] + 1} | {pool: harm[pool] for pool in harm if harm[pool]})


def _go_on(scene: Scene, who: Creature, key: int, span: str) -> None:
    """Set the time of its next save, or end it if it has run its course."""
    table, effect = scene.table, _find(who, key)
    if effect is None:
        return
    if who.has("dead"):
        who.drop(lambda each: key in (each.id, each.parent))
    elif span and effect.counts.get("left", 1) > 0:
        rounds = roll_span(table, scene.text(span), who, secret=True)
        who.add(Effect(_NEXT_SAVE, ends=Ends(table.world.next_turn(who) + rounds - 1, who.id), quiet=True, parent=key))
    elif terms_of(effect).kind != "curse" or "left" in effect.counts:
        end(table, who, lambda each: each.id == key)


@rule.on(EXPIRED)
def come_due(table: Table, ended: Marked) -> None:
    if ended.effect.name == _NEXT_SAVE and _find(ended.who, ended.effect.parent):
        table.then(Recurrence(ended.who.id, ended.effect.parent))


@rule.task("recurrence")
class Recurrence(Task, frozen=True):
    who: str
    effect: int

    def holds_up(self) -> str:
        return self.who

    def dice_suffix(self) -> str:
        return self.who

    def perform(self, table: Table) -> None:
        who = table.world.creatures.get(self.who)
        effect = _find(who, self.effect) if who else None
        if who is None or effect is None or effect.origin is None:
            raise Void
        scene, terms = Scene(table, who, who, effect.origin, effect), terms_of(effect)
        if who.has("dead") or immune_to(who, (terms.kind,)):
            _go_on(scene, who, effect.id, terms.every or terms.onset)
            return
        if (bonus := effect.counts.get("treated", 0)) > 0:  # below 0, treatment was tried and failed
            who.add(Effect("treatment", modifiers=(Modifier("save", bonus, "competence"),), once="save", quiet=True))
        success = resists(scene, who, scene.text(terms.save), present_dc(effect))
        saves = effect.counts["saves"] + 1 if success else 0 if terms.consecutive else effect.counts["saves"]
        left = {"left": effect.counts["left"] - 1} if "left" in effect.counts else {}
        effect = who.recount(effect, {"saves": saves, "treated": 0} | left)
        if not success:
            _suffer(scene, who, effect, terms)
        bout = Bout(scene, who, terms, present_dc(effect), success, False, _find(who, effect.id))
        BOUT.run(table, who, bout)
        if success and 0 < scene.number(terms.cure) <= saves:
            _meet_cure(bout, effect.id)
        _go_on(scene, who, effect.id, terms.every)


def _meet_cure(bout: Bout, key: int) -> None:
    table, who = bout.scene.table, bout.who
    bout.effect = _find(who, key)
    if bout.effect:
        CURE_MET.run(table, who, bout)
    if bout.cured:
        end(table, who, lambda each: each.id == key)
    elif effect := _find(who, key):
        who.recount(effect, {"saves": 0})


def _course(effect: Effect) -> str:
    """Without its DC, which is a foe's."""
    terms, counts = terms_of(effect), effect.counts
    words = [counted(counts["doses"], "dose")] * (counts["doses"] > 1)
    words += [f"{counted(counts['left'], 'save')} to go"] if "left" in counts else []
    words += [f"{counts['saves']} of {terms.cure} toward its cure"] if terms.cure else []
    return f"{effect.name} ({', '.join(words)})" if words else effect.name


@rule.shows(Section.POWERS)
def show(who: Creature) -> Iterator[Figure]:
    found = afflictions(who)
    listed = [{"name": each.name, "kind": terms_of(each).kind, "doses": each.counts["doses"]} for each in found]
    yield Figure("afflictions", "afflictions" if found else "", listed, words=", ".join(map(_course, found)))
