"""A hold leaves its target grappled or pinned until the end of the holder's next turn, unless the holder renews it.

The holder takes no penalty, and lets go by choice or when it cannot act. To escape is a standard action,
and an Acrobatics check against 10 + the holder's KAC.
"""

from msgspec.structs import replace

from tablelaw.engine.rolls import attempt
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Effect
from tablelaw.engine.state.stats import GRANTED
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.fields import Do
from tablelaw.rules.abilities.language.tags import DESCRIBE, Described
from tablelaw.rules.abilities.lasting import end, new_id
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.effects import afflict, immune
from tablelaw.rules.core.immunities import immunities
from tablelaw.rules.core.time.actions import take_action
from tablelaw.rules.d20.attack.blow import REACH, Blow
from tablelaw.rules.d20.checks import skill_check

rule = Rule(
    "sf1-holds",
    __doc__,
    only_with=["sf1-maneuvers", "checks"],
    rulings=[
        "A creature without grab holds one other at a time.",
        "One that is swallowed cuts its way out, and is set free when its swallower dies. Climbing out is the GM's.",
        "The damage that a bite deals to one held in its jaws is piercing.",
    ],
)
rule.fills(CONDITIONS, {"swallowed": {"text": "Can attack only its swallower, from inside.", "implies": ["grappled"]}})
HOLDS = ("grappled", "pinned")
_LETS_GO = ("mark:dead", "mark:down", "mark:no-actions")


def hold_on(holder: Creature, target: Creature) -> Effect | None:
    return next((each for each in target.effects if each.name in HOLDS and each.against == holder.id), None)


def held_by(table: Table, holder: Creature) -> list[Creature]:
    return [who for who in table.world.creatures.values() if hold_on(holder, who)]


def take_hold(table: Table, holder: Creature, target: Creature, pin: bool, lasting: bool = False) -> int:
    """Begin or renew a hold, and give the id of its effect; or 0, if the target cannot be held."""
    name, earlier = HOLDS[pin], hold_on(holder, target)
    if immune(target, name) or not immunities(target.stats).isdisjoint(("grapple", "maneuvers")):
        table.tell(f"{target.name} cannot be held.", target, holder)
        return 0
    target.drop(lambda effect: effect is earlier)
    ends = None if lasting else table.world.through_next_turn(holder)
    key = (earlier.id if earlier else 0) or new_id(table)
    afflict(table, target, Effect(name, ends=ends, against=holder.id, id=key, until=_LETS_GO))
    return key


def let_go(table: Table, holder: Creature, target: Creature) -> None:
    end(table, target, lambda effect: effect.name in HOLDS and effect.against == holder.id)


def release(table: Table, holder: Creature, target: Creature) -> None:
    if not hold_on(holder, target):
        raise Refusal(f"{holder.name} has no hold on {target.name}.")
    take_action(table, holder, "free")
    table.tell(f"{holder.name} lets go of {target.name}.", holder, target)
    let_go(table, holder, target)


def escape(table: Table, who: Creature, holder: Creature, bonus: int) -> None:
    if not hold_on(holder, who):
        raise Refusal(f"{holder.name} has no hold on {who.name}.")
    take_action(table, who, "standard")
    roll = skill_check(table, who, "acrobatics", table.freeze("escape", 10 + holder.stats["kac"]))
    roll.against = holder
    if table.listening:
        roll.title += " to escape"
    eased = 2 * ("grappled" in who.stats.conditions and not who.has("pinned"))
    for value, source in ((eased, "escaping"), (2 * who.has("invisible"), "invisible"), (bonus, GRANTED)):
        if value:
            roll.add(value, source)
    if attempt(table, roll):
        let_go(table, holder, who)


@rule.on(DESCRIBE)
def describe(table: Table, described: Described) -> None:
    blow, facts = described
    if isinstance(blow, Blow):
        stats, reach = blow.target.stats, table.rules[REACH](blow)[0]
        facts["holding"], facts["weapon.kinetic"] = hold_on(blow.who, blow.target) is not None, reach == "kac"
        facts["over_kac"] = blow.total - (blow.dc + stats["kac"] - stats[reach]) if blow.dc is not None else 0


@rule.defines(VERBS, "hold")
class Hold(Outcome, frozen=True):
    """A grapple that needs no roll."""

    hold: bool
    pin: bool = False
    lasting: bool = False  # it needs no renewing
    with_: Do = ()  # the effects that these apply end with it

    def befall(self, scene: Scene, who: Creature) -> None:
        if who.has("dead") or who.has("swallowed"):
            return
        if not self.hold:
            let_go(scene.table, scene.who, who)
        elif key := take_hold(scene.table, scene.who, who, self.pin, self.lasting):
            around, scene.parent = scene.parent, key
            play(scene, who, self.with_)
            scene.parent = around


@rule.defines(VERBS, "no_damage")
class NoDamage(Outcome, frozen=True):
    """On `attack`: the blow is rolled only for what it sets off."""

    no_damage: bool

    def befall(self, scene: Scene, who: Creature) -> None:
        if isinstance(blow := scene.roll, Blow):
            blow.weapon, blow.extra, blow.can_be_critical = replace(blow.weapon, dice=None), (), False
