"""Pathfinder's published spells, casting classes, monster rules, class features and feats."""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.rules.abilities.powers import ABILITIES
from tablelaw.rules.d20.gear.wearables import WEARABLES
from tablelaw.rules.d20.magic.repertoire.casters import CASTERS
from tablelaw.rules.d20.magic.spellbook import SPELLS
from tablelaw.toml_text import CONTENT

rule = Rule("pf1-library", __doc__)
rule.fills(ABILITIES, CONTENT / "pf1/abilities")
rule.fills(WEARABLES, CONTENT / "pf1/wearables.toml")
rule.fills(CASTERS, CONTENT / "pf1/casters.toml")
rule.fills(SPELLS, CONTENT / "pf1/spells")
