"""A serum is drunk as a potion is. One of healing restores 1d8 HP to the living, or 3d8 at mk 2 and 6d8 at mk 3."""

import re

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.table import Table
from tablelaw.rules.d20.magic.casting import Plan
from tablelaw.rules.d20.magic.repertoire.potions import DRINK
from tablelaw.rules.d20.magic.spellbook import Spell, look_up

rule = Rule("serums", __doc__, only_with=["potions"], rulings=["A healing serum with no mark in its name is mk 1."])
_HEALING = {"1": "1d8", "i": "1d8", "2": "3d8", "ii": "3d8", "3": "6d8", "iii": "6d8"}
_MARK = re.compile(r"\b(?:mk|mark)[ .-]*(\w+)")


@rule.on(DRINK)
def drink(table: Table, plan: Plan) -> None:
    name = plan.pool.partition(".")[2]
    if "serum" not in name:
        return
    plan.unit, plan.deed = "serum", plan.deed.replace("a potion of", "the")
    mark = _MARK.search(name)
    dice = _HEALING.get(mark[1] if mark else "1")
    if dice and "healing" in name and not look_up(plan.who.stats, plan.name):
        plan.spell = Spell(harmless=True, do=({"heal": dice, "if": ["target.living"]},))
