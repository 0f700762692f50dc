"""A Starfinder swarm is immune to bleeding, criticals, maneuvers, and the conditions that take its footing."""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.rules.abilities.powers import ABILITIES
from tablelaw.rules.core.immunities import SPELLINGS
from tablelaw.toml_text import CONTENT

rule = Rule("sf1-kinds", __doc__, only_with=["traits"])
rule.fills(ABILITIES, CONTENT / "sf1/abilities/kinds.toml")
rule.fills(SPELLINGS, CONTENT / "sf1/immunities.toml")
