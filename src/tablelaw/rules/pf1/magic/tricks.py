"""Spells that are more than numbers: they dispel, break an item or heat a weapon.

A dispel is one caster level check against 11 + each spell's caster level, highest first, and ends the first that it
reaches. A save against burning disarm means dropping the item, and there is none if it cannot be dropped.
"""

from tablelaw.engine.abilities import Outcomes
from tablelaw.engine.rolls import Roll, make
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.fields import Do, Number
from tablelaw.rules.abilities.lasting import end
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.story.news import tell_conditions
from tablelaw.rules.d20.attack.weapons import drop_weapon, in_hand, weapons
from tablelaw.rules.d20.magic.casting import PLAN, Plan
from tablelaw.rules.d20.magic.lingering import spells_on
from tablelaw.rules.d20.outcomes.gates import SaveName, dc_of, resists
from tablelaw.rules.d20.scores import D20
from tablelaw.rules.pf1.gear.items import breakable, pick_item, wear, worn

rule = Rule(
    "spell-tricks",
    __doc__,
    needs=["casting", "spell-effects", "items"],
    rulings=[
        "Break and burning disarm are aimed at the weapon in hand, unless an item is named. Its holder saves for it.",
        "Whether an item is metal, or small enough to break, is for the GM to say.",
    ],
)


def _item(table: Table, target: Creature, typed: str) -> str:
    """Its pool. With nothing typed, that of the weapon in hand, if there is one."""
    pools = {name: pool for pool, (name, _, _) in breakable(target.stats).items() if target[pool] > 0}
    pools |= {item.name: pools[place] for place, item in worn(target.stats).items() if place in pools}
    if typed:
        return pools[pick_item(table, target, typed, pools)]
    return next((pools.get(weapon.name.lower(), "") for weapon in in_hand(target)), "")


def _aimed_at(scene: Scene) -> str:
    return str(scene.origin.values.get("at", ""))


@rule.on(PLAN, order=Phase.LAST)
def find_the_item(table: Table, plan: Plan) -> None:
    for target in plan.targets if plan.spell.trick in ("break", "disarm") else ():
        if not _item(table, target, plan.aim.at):
            raise Refusal(f"{target.name} holds no weapon for {plan.name}.", "Name something else with {--at}.")


@rule.defines(VERBS, "let_go")
class LetGo(Outcome, frozen=True):
    """A save that is made by dropping the item."""

    let_go: SaveName
    fail: Do = ()

    def ahead(self, scene: Scene, who: Creature) -> Outcomes:
        return self.fail

    def befall(self, scene: Scene, who: Creature) -> None:
        pool = _item(scene.table, who, _aimed_at(scene))
        stuck = who.has("no-disarm") or pool in ("item.armor", "item.shield")
        if stuck or not resists(scene, who, self.let_go, dc_of(scene, "")):
            play(scene, who, self.fail)
            return
        name = breakable(who.stats).get(pool, ("",))[0]
        for weapon in [each for each in weapons(who.stats) if each.name.lower() == name]:
            drop_weapon(scene.table, who, weapon)


@rule.defines(VERBS, "break")
class Break(Outcome, frozen=True):
    """A whole item is broken, and a broken one destroyed."""

    break_: bool

    def befall(self, scene: Scene, who: Creature) -> None:
        if pool := _item(scene.table, who, _aimed_at(scene)):
            before, half = who.stats.conditions, who.stats[pool] // 2
            whole = who[pool] > half > 0
            wear(scene.table, who, pool, who[pool] - half * whole)
            tell_conditions(scene.table, who, before)


def _caster_level(spell: Effect) -> int:
    return int(spell.origin.values["cl"]) if spell.origin else 0


@rule.defines(VERBS, "dispel")
class Dispel(Outcome, frozen=True):
    dispel: bool
    most: Number = 1  # spells

    def befall(self, scene: Scene, who: Creature) -> None:
        table = scene.table
        spells = [each for each in spells_on(who) if each.name.startswith(_aimed_at(scene).lower())]
        roll = Roll(scene.who, "caster", "check", D20, scene.number("{cl}"), against=who)
        if table.listening:
            roll.title = f"{scene.who.name}'s check to dispel"
        make(table, roll)
        reached = [each for each in spells if roll.reaches(11 + _caster_level(each))]
        ended = sorted(reached, key=_caster_level, reverse=True)[: scene.number(self.most)]
        roll.success = bool(ended)
        table.verdict(roll, {0: "no spell ends", 1: "a spell ends"}.get(len(ended), f"{len(ended)} spells end"))
        end(table, who, ended.__contains__)
