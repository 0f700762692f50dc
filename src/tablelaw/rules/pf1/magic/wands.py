"""A wand casts its spell for 1 charge, as a standard action that provokes nobody.

Anyone whose class list has the spell can use it. Others need training in Use Magic Device and a DC 20 check. A failure
spends no charge, but a natural 1 that fails locks that user out of the wand for 24 hours. A broken wand spends
twice the charges.
"""

from collections.abc import Iterator

from tablelaw.engine.figures import Figure
from tablelaw.engine.rolls import attempt
from tablelaw.engine.rulesets.phases import Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import Stats, Sum
from tablelaw.engine.state.world import DAY
from tablelaw.engine.table import Table
from tablelaw.rules.d20.checks import skill_check, skills
from tablelaw.rules.d20.magic.casting import FROM_WAND, PLAN, Aim, Describe, Plan
from tablelaw.rules.d20.magic.repertoire.carried import add_carried, find_item, plan_item, show_carried
from tablelaw.rules.d20.magic.repertoire.casters import known_spells, trainings
from tablelaw.rules.d20.magic.spellbook import key_of, look_up
from tablelaw.text import slug

rule = Rule(
    "wands",
    __doc__,
    needs=["casting"],
    rulings=[
        "A wand has the least caster level for its spell, unless the sheet states another, as `fireball (CL 9)`.",
        "Someone who has the spell on the sheet needs no check. A failed check still takes the action.",
    ],
)
rule.declares(flags=["locked out of *"])
rule.rolls(umd=20)
UMD, UMD_DC = "use-magic-device", 20


@rule.derives("wand")
def charges(stats: Stats, total: Sum) -> None:
    add_carried(stats.sheet.wands, total)


@rule.owns(FROM_WAND)
def plan_wand(table: Table, who: Creature, typed: str, aim: Aim, describe: Describe) -> Plan:
    item = find_item(who, "wand", who.sheet.wands, typed)
    plan = plan_item(who, "wand", item, describe(table, look_up(who.stats, item)), aim)
    plan.unit, plan.deed = "charge", "uses a wand of {spell}"
    plan.action = "full" if plan.spell.action == "full" else "standard"
    plan.time = plan.spell.time
    if key_of(item) not in known_spells(who.stats) and not any(each.lists(plan.spell) for each in trainings(who.stats)):
        if UMD not in skills(who.stats):
            table.forbid(f"{who.name} has neither {plan.name} on a class list nor Use Magic Device", rule.name)
        plan.attempt, plan.attempt_dc = _activate, UMD_DC
    if who.has(f"destroyed wand of {item}"):
        table.forbid(f"{who.name}'s wand of {plan.name} is destroyed", rule.name)
    if who.has(_lockout(plan)):
        table.forbid(f"{who.name} cannot use the wand of {plan.name} for 24 hours after that natural 1", rule.name)
    return plan


@rule.on(PLAN, order=Phase.LATER, when=lambda stats: stats.sheet.wands)
def leak(table: Table, plan: Plan) -> None:
    item = next((item for item in plan.who.sheet.wands if plan.pool == f"wand.{slug(item)}"), None)
    if item and plan.who.has(f"broken wand of {item}"):
        plan.cost, plan.deed = 2 * plan.cost, "uses a broken wand of {spell}"


def _lockout(plan: Plan) -> str:
    return f"locked out of {plan.pool}"


def _activate(table: Table, plan: Plan) -> bool:
    who = plan.who
    roll = skill_check(table, who, UMD, plan.attempt_dc, "umd")
    if attempt(table, roll):
        return True
    table.tell("The wand does nothing, and no charge is spent.", who)
    if roll.die == 1:
        who.add(Effect(_lockout(plan), rule.name, ends=table.world.after(DAY), quiet=True))
        table.tell(f"It will not work for {who.name} for 24 hours.", who, secret=who.player is None)
    return False


@rule.shows(Section.ITEMS)
def show(who: Creature) -> Iterator[Figure]:
    return show_carried(who, "wand", who.sheet.wands)
