"""Pathfinder's published tables of spells a day, and its lists of creatures to summon."""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.rules.d20.magic.repertoire.slots import SLOTS
from tablelaw.rules.d20.magic.summoning import SUMMONS
from tablelaw.toml_text import CONTENT

rule = Rule("pf1-spell-tables", __doc__)
rule.fills(SLOTS, CONTENT / "pf1/slots.toml")
rule.fills(SUMMONS, CONTENT / "pf1/summons.toml")
