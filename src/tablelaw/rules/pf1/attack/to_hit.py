"""An attack hits when it reaches the target's AC, and a touch attack when it reaches touch AC."""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.rules.d20.attack.blow import REACH, Blow

rule = Rule("to-hit", __doc__, needs=["armor-class"])


@rule.owns(REACH)
def armor_class(blow: Blow) -> tuple[str, str]:
    return ("touch", "touch") if blow.touch else ("ac", "ac")
