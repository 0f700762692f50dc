"""Strength adds to melee and thrown attacks, and to their damage once, however the weapon is held."""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.rules.d20.attack.weapons import PLAIN_STRENGTH

rule = Rule("sf1-strength", __doc__, needs=["attacks"])
rule.owns(PLAIN_STRENGTH)(True)
