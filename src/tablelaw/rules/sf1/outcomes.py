"""An ability can restore Stamina, cost HP past it, reach a whole side, or end with a rest to recuperate.

A creature has one reaction a round, for an attack of opportunity or for an ability.
"""

from msgspec.structs import replace

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.fields import Amount, Do, Number, Span
from tablelaw.rules.abilities.language.tags import Facts
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.abilities.triggers import MOMENTS, Moment, allies, fire, hears
from tablelaw.rules.abilities.verbs.amounts import DamageType, rolled
from tablelaw.rules.core.harm import Harm, inflict
from tablelaw.rules.core.time.clock import pass_time
from tablelaw.rules.core.time.durations import roll_span
from tablelaw.rules.core.time.occasions import OCCASION, Occasion
from tablelaw.rules.d20.attack.blow import Blow
from tablelaw.rules.d20.attack.opportunity import CHANCE, Chance
from tablelaw.rules.d20.outcomes.gates import SAVED, Saved
from tablelaw.rules.sf1.health.stamina import lose_hit_points, restore_stamina

rule = Rule("sf1-outcomes", __doc__, only_with=["stamina", "gates"])
rule.defines(MOMENTS, "recuperate")(Moment(at_once=True))
rule.defines(MOMENTS, "spell-resisted")(Moment())


@rule.on(OCCASION, when=hears("recuperate"))
def recuperated(table: Table, occasion: Occasion) -> None:
    if occasion.name == "recuperate":
        fire(table, occasion.who, "recuperate")


@rule.on(SAVED)
def shaken_off(table: Table, saved: Saved) -> None:
    scene = saved.scene
    if saved.success and not scene.halves and scene.origin.kind in ("spell", "sp") and scene.source is not saved.who:
        facts: Facts = {f"against.{word}": True for word in scene.origin.descriptors}
        fire(table, scene.source, "spell-resisted", saved.who, facts | {f"roll.{saved.save}": True})


@rule.on(CHANCE)
def one_reaction(table: Table, chance: Chance) -> None:
    chance.lost = chance.lost or "immediate" in chance.who.used


@rule.defines(VERBS, "stamina")
class RestoreStamina(Outcome, frozen=True):
    stamina: Amount

    def befall(self, scene: Scene, who: Creature) -> None:
        restore_stamina(scene.table, who, rolled(scene, who, scene.dice(self.stamina), "healing"))


@rule.defines(VERBS, "lose_hp")
class LoseHitPoints(Outcome, frozen=True):
    lose_hp: Number

    def befall(self, scene: Scene, who: Creature) -> None:
        lose_hit_points(scene.table, who, scene.number(self.lose_hp), scene.origin.name)


@rule.defines(VERBS, "pass_on")
class PassOn(Outcome, frozen=True):
    """On `harming`: the target takes up to so much of the damage instead."""

    pass_on: Number

    def befall(self, scene: Scene, who: Creature) -> None:
        if (harm := scene.harm) is None:
            return
        most = left = scene.number(self.pass_on)
        harm.physical, left = max(0, harm.physical - left), max(0, left - harm.physical)
        energy = harm.energy or {}
        for kind, amount in energy.items():
            energy[kind], left = max(0, amount - left), max(0, left - amount)
        if scene.table.listening:
            harm.notes += (f"{most - left} passed on",)
        inflict(scene.table, Harm(who, energy={"": most - left}, origin=scene.origin))


@rule.defines(VERBS, "allies")
class ForAllies(Outcome, frozen=True):
    """Outcomes for each of the owner's side. Their effects mark the target."""

    allies: Do

    def befall(self, scene: Scene, who: Creature) -> None:
        for ally in allies(scene.table, scene.who):
            play(scene, ally, self.allies)


@rule.defines(VERBS, "takes")
class Takes(Outcome, frozen=True):
    """Time passes, which a fight does not allow."""

    takes: Span

    def befall(self, scene: Scene, who: Creature) -> None:
        if scene.table.world.fight:
            scene.table.forbid(f"{scene.origin.name.capitalize()} takes too long for a fight", rule.name)
        else:
            pass_time(scene.table, roll_span(scene.table, scene.text(self.takes), who))


@rule.defines(VERBS, "extra_move")
class ExtraMove(Outcome, frozen=True):
    """One more move action in this turn."""

    extra_move: bool

    def befall(self, scene: Scene, who: Creature) -> None:
        who.used["move"] = who.used.get("move", 0) - 1


@rule.defines(VERBS, "damage_type")
class ChangeDamageType(Outcome, frozen=True):
    """On `hitting`: the weapon deals this in place of its own."""

    damage_type: DamageType

    def befall(self, scene: Scene, who: Creature) -> None:
        if isinstance(scene.roll, Blow):
            scene.roll.weapon = replace(scene.roll.weapon, energy=(scene.text(self.damage_type),))


@rule.defines(VERBS, "slot")
class SpendSlot(Outcome, frozen=True):
    """A spell slot of this level pays for `then`."""

    slot: Number
    then: Do = ()

    def befall(self, scene: Scene, who: Creature) -> None:
        level = scene.number(self.slot)
        if scene.who[f"slot.{level}"] < 1:
            scene.table.forbid(f"{scene.who.name} has no level {level} slot left", rule.name)
        else:
            scene.table.spend(scene.who, f"slot.{level}", 1)
        play(scene, who, self.then)
