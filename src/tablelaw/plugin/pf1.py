"""For a rule that builds on Pathfinder's armor, hit dice and magic."""

from tablelaw.rules.d20.magic.casting import MANNER, PLAN, Aim, Plan, carry_out, settle_plan
from tablelaw.rules.d20.magic.repertoire.casters import CASTERS, is_caster
from tablelaw.rules.d20.magic.repertoire.potions import DRINK
from tablelaw.rules.d20.magic.spellbook import SPELLS, Spell, check_spell
from tablelaw.rules.pf1.armor_class import add_ac_without
from tablelaw.rules.pf1.gear.items import breakable, damage_item, wear, worn, worn_bonus
from tablelaw.rules.pf1.health.hit_dice import hit_dice, own_constitution, toughness
from tablelaw.rules.pf1.magic.wands import UMD_DC

__all__ = [
    "CASTERS", "DRINK", "MANNER", "PLAN", "SPELLS", "UMD_DC", "Aim", "Plan", "Spell", "add_ac_without", "breakable",
    "carry_out", "check_spell", "damage_item", "hit_dice", "is_caster", "own_constitution", "settle_plan",
    "toughness", "wear", "worn", "worn_bonus",
]  # fmt: skip
