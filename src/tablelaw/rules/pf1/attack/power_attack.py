"""Power Attack is -1 on melee attacks and maneuvers for +2 damage, and again for every 4 points of BAB.

The damage is half as much again with both hands, and half with an off hand or a secondary natural weapon. It needs
Strength 13 and BAB +1, lasts until the next turn, and adds nothing to a touch attack.
"""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.rules.abilities.powers import ABILITIES
from tablelaw.toml_text import CONTENT

rule = Rule("power-attack", __doc__, needs=["attacks"])
rule.fills(ABILITIES, CONTENT / "pf1/power-attack.toml")
