"""To recuperate is to rest 10 minutes and spend 1 Resolve Point to regain Stamina Points.

It is allowed at full Stamina, at the same cost. An ability that returns "when you next recuperate", and a stock one
that returns after a 10-minute rest with Resolve spent on Stamina, are the same thing.
"""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.rules.sf1.health.short_rest import AT_FULL_STAMINA

rule = Rule(
    "recuperate",
    __doc__,
    needs=["short-rest"],
    rulings=[
        "All Stamina returns. Several characters share the same 10 minutes. It is refused during a fight or at 0 RP.",
        "Ten idle minutes refresh nothing. A night's rest refreshes these abilities too.",
    ],
)
rule.owns(AT_FULL_STAMINA)(True)
