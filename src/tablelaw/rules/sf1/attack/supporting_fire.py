"""Aid is given with a ranged attack against AC 15: harrying fire for an ally's attack, and covering fire for its AC."""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats
from tablelaw.rules.d20.attack.aid_another import AIDING
from tablelaw.rules.d20.attack.weapons import Weapon, weapons

rule = Rule(
    "supporting-fire",
    __doc__,
    needs=["aid-another"],
    rulings=["Harrying fire is `aid`, and covering fire is `aid` for defense. Each names one ally and one foe."],
)


def best_ranged(stats: Stats) -> Weapon | None:
    ready = [each for each in weapons(stats) if each.ranged and each.held and each.bonuses]
    return max(ready, key=lambda each: each.bonuses[0], default=None)


rule.owns(AIDING)((best_ranged, 15))
