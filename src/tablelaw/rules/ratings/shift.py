"""A shift adds straight to the rating, and ancestry is its usual source.

It is worth more as the ability grows: +1 on a rating of +1 is worth 1 CP, and on +8 it is worth 5.
"""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats, Sum
from tablelaw.rules.ratings.character_points import by_slug, cost

rule = Rule("shift", __doc__, needs=["character-points"], rulings=["The sheet shows that worth."])


@rule.derives("rating")
def shifted(stats: Stats, total: Sum) -> None:
    if shift := by_slug(stats.sheet.shifts).get(total.detail):
        total.add(shift, f"shift (worth {cost(total.total + shift) - cost(total.total)} CP)")
