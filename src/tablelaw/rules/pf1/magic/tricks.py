"""Spells that are more than numbers: they dispel, break an item, heat a weapon or stabilize the dying.

A dispel is one caster level check against 11 + each spell's caster level, highest first, and ends the first that it
reaches. A save against burning disarm means dropping the item, and there is none if it cannot be dropped.
"""

from tablelaw.engine.creature import Creature
from tablelaw.engine.phases import Phase
from tablelaw.engine.rolls import Roll, make
from tablelaw.engine.rule import Rule
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.news import tell_conditions
from tablelaw.rules.d20.attack.weapons import drop_weapon, in_hand, weapons
from tablelaw.rules.d20.health.hit_points import stabilize
from tablelaw.rules.d20.scores import D20
from tablelaw.rules.pf1.gear.items import breakable, pick_item, wear, worn
from tablelaw.rules.pf1.magic.casting import PLAN, Plan
from tablelaw.rules.pf1.magic.contact import AFFECTED, RESIST, Contact
from tablelaw.rules.pf1.magic.lingering import end_spell, spells_on

rule = Rule(
    "spell-tricks",
    __doc__,
    needs=["casting", "spell-effects", "items"],
    rulings=[
        "Break and burning disarm are aimed at the weapon in hand, unless --at names an item. Its holder saves for it.",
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


@rule.on(PLAN, order=Phase.LAST)
def find_the_item(table: Table, plan: Plan) -> None:
    for target in plan.targets if plan.spell.trick in ("break", "disarm") else ():
        if not _item(table, target, plan.aim.at):
            raise Refusal(f"{target.name} holds no weapon for {plan.name}. Name something else with --at.")


@rule.on(RESIST)
def cannot_let_go(table: Table, contact: Contact) -> None:
    if contact.casting.spell.trick == "disarm":
        target = contact.target
        if target.has("no-disarm") or _item(table, target, contact.casting.at) in ("item.armor", "item.shield"):
            contact.save = ""


@rule.on(AFFECTED, order=Phase.EARLY)
def work(table: Table, contact: Contact) -> None:
    trick, target = contact.casting.spell.trick, contact.target
    if trick == "disarm" and contact.saved:
        name = breakable(target.stats).get(_item(table, target, contact.casting.at), ("",))[0]
        for weapon in [each for each in weapons(target.stats) if each.name.lower() == name]:
            drop_weapon(table, target, weapon)
    elif trick == "break" and not contact.saved and (pool := _item(table, target, contact.casting.at)):
        before, half = target.stats.conditions, target.stats[pool] // 2
        whole = target[pool] > half > 0
        wear(table, target, pool, target[pool] - half * whole)
        tell_conditions(table, target, before)
    elif trick == "dispel" and not contact.saved:
        _dispel(table, contact)
    elif trick == "stabilize":
        stabilize(table, target)


def _dispel(table: Table, contact: Contact) -> None:
    casting, target = contact.casting, contact.target
    spells = [each for each in spells_on(target) if each.name.startswith(casting.at.lower())]
    roll = Roll(contact.caster, "caster", "check", D20, casting.caster_level, against=target)
    if table.listening:
        roll.title = f"{contact.caster.name}'s check to dispel"
    make(table, roll)
    ended = next((each for each in sorted(spells, key=lambda each: -each.value) if roll.reaches(11 + each.value)), None)
    roll.success = ended is not None
    table.verdict(roll, "a spell ends" if ended else "no spell ends")
    if ended:
        end_spell(table, target, ended.name)
