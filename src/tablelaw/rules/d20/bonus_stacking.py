"""Of bonuses of one type only the highest counts, and of penalties of one type only the worst.

Dodge, racial, circumstance and untyped modifiers add up, unless they come from the same source.
"""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import STACKING, Part

rule = Rule("bonus-stacking", __doc__)

ADD_UP = ("", "dodge", "racial", "circumstance")


@rule.owns(STACKING)
def standing(parts: list[Part]) -> list[Part]:
    best: dict[tuple[str, str, bool], Part] = {}
    for part in parts:
        rivals = (part.type, part.source if part.type in ADD_UP else "", part.value > 0)
        if rivals not in best or abs(part.value) > abs(best[rivals].value):
            best[rivals] = part
    return list(best.values())
