"""Reading a scroll casts its spell and uses it up. It takes as long as the spell, and provokes as the spell would.

A reader whose class list lacks the spell needs a Use Magic Device check of 20 + the scroll's caster level. One of a
lower caster level than the scroll's needs a caster level check of that level + 1.
"""

import re
from collections.abc import Iterator

from tablelaw.engine.figures import Figure
from tablelaw.engine.narration import veil
from tablelaw.engine.rolls import Roll, attempt
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, Sum, derived
from tablelaw.engine.table import Table
from tablelaw.rules.d20.checks import skill_check, skills
from tablelaw.rules.d20.magic.casting import FROM_SCROLL, Aim, Describe, Plan
from tablelaw.rules.d20.magic.repertoire.carried import add_carried, find_item, plan_item, show_carried
from tablelaw.rules.d20.magic.repertoire.casters import known_spells, training_for, trainings
from tablelaw.rules.d20.magic.spellbook import key_of, look_up
from tablelaw.rules.d20.scores import D20
from tablelaw.rules.pf1.magic.wands import UMD

rule = Rule(
    "scrolls",
    __doc__,
    only_with=["wands"],
    rulings=[
        "Scrolls are lines of gear, as `scroll of fly (CL 7)` or `scrolls of web (2)`.",
        "A failed check takes the action and leaves the scroll. Mishaps are left to the GM.",
    ],
)

_SCROLL = re.compile(r"(?:(\d{1,2}) )?(?:arcane |divine )?scrolls? of ([^(]+?)(?: x ?(\d{1,2}))? ?(\(.*)?")
_COUNT = re.compile(r"[(,;] ?x?(\d{1,2})[),;]")


@derived
def scrolls(stats: Stats) -> dict[str, int]:
    found: dict[str, int] = {}
    for line in stats.sheet.gear:
        if scroll := _SCROLL.fullmatch(line.lower()):
            counted = _COUNT.search(scroll[4] or "")
            found[scroll[2]] = found.get(scroll[2], 0) + int(counted[1] if counted else scroll[1] or scroll[3] or 1)
    return found


@rule.derives("scroll")
def copies(stats: Stats, total: Sum) -> None:
    add_carried(scrolls(stats.base), total)


@rule.owns(FROM_SCROLL)
def plan_scroll(table: Table, who: Creature, typed: str, aim: Aim, describe: Describe) -> Plan:
    stats = who.stats
    item = find_item(who, "scroll", scrolls(stats.base), typed)
    plan = plan_item(who, "scroll", item, describe(table, look_up(stats, item)), aim)
    plan.unit, plan.deed, plan.time = "scroll", "reads a scroll of {spell}", plan.spell.time
    plan.action = plan.spell.action
    if key_of(item) not in known_spells(stats) and not any(each.lists(plan.spell) for each in trainings(stats)):
        if UMD not in skills(stats):
            table.forbid(f"{who.name} has neither {plan.name} on a class list nor Use Magic Device", rule.name)
        plan.attempt, plan.attempt_dc = _decipher, 20 + plan.caster_level
        return plan
    training = training_for(stats, plan.spell)
    plan.knack = training.level + stats[f"mod.{training.ability}"] - plan.caster_level - plan.modifier
    if training.level < plan.caster_level:
        plan.attempt = _overreach
    return plan


def _decipher(table: Table, plan: Plan) -> bool:
    return _reads(table, plan, skill_check(table, plan.who, UMD, plan.attempt_dc, "umd"))


def _overreach(table: Table, plan: Plan) -> bool:
    who, dc = plan.who, plan.caster_level + 1
    roll = Roll(who, "caster", "check", D20, training_for(who.stats, plan.spell).level, dc, open_goal=True)
    if table.listening:
        roll.title = f"{who.name}'s caster level check{veil(who, f' (DC {dc})')}"
    return _reads(table, plan, roll)


def _reads(table: Table, plan: Plan, roll: Roll) -> bool:
    if attempt(table, roll):
        return True
    table.tell("The scroll does nothing, and is not used up.", plan.who)
    return False


@rule.shows(Section.ITEMS)
def show(who: Creature) -> Iterator[Figure]:
    return show_carried(who, "scroll", scrolls(who.stats.base))
