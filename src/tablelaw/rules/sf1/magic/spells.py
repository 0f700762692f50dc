"""Starfinder's published spells and casting classes."""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.rules.d20.magic.repertoire.casters import CASTERS
from tablelaw.rules.d20.magic.repertoire.slots import SLOTS
from tablelaw.rules.d20.magic.spellbook import SPELLS
from tablelaw.toml_text import CONTENT

rule = Rule("sf1-spells", __doc__)
rule.fills(CASTERS, CONTENT / "sf1/casters.toml")
rule.fills(SLOTS, CONTENT / "sf1/slots.toml")
rule.fills(SPELLS, CONTENT / "sf1/spells")
