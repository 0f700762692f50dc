"""An action point adds a die to any roll, and two buy an extra action.

A PC gains 4 + its level at each level. The die is a d6 at levels 1-4, a d8 at 5-8, a d10 at 9-12, 2d6 at 13-16
and 2d8 at 17-20.
"""

from tablelaw.dice import parse
from tablelaw.engine.narration import veil
from tablelaw.engine.rolls import OFFER, Roll
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats, derived
from tablelaw.engine.table import Table
from tablelaw.rules.cinematic.points.pools import DAMAGE, EXTRA_ACTION, RULINGS, Points, extra_action, holds_points
from tablelaw.rules.core.spending import SPEND, Wares, tell_spend

rule = Rule(
    "action-points",
    __doc__,
    needs=["abilities"],
    rulings=[
        *RULINGS,
        "Other creatures use their hit dice as their level.",
        "The die never makes a roll natural, and stays through a reroll.",
        "On a stabilize roll, where low is good, it is subtracted.",
        EXTRA_ACTION,
    ],
)
rule.declares(stats=["action"])
rule.rolls(action=10)
rule.decision(DAMAGE)
rule.names("purchase")(lambda who: ["action"])
ACTION = Points(rule, "action", lambda table, who, level: 4 + level)
DICE = [parse(text) for text in ("1d6", "1d8", "1d10", "2d6", "2d8")]


@derived
def _tier(stats: Stats) -> int:
    return min(max(0, stats["level"] - 1) // 4, len(DICE) - 1)


def add_die(table: Table, roll: Roll) -> None:
    rolled = table.roll(DICE[_tier(roll.who.stats)], "action", roll.who)
    roll.add(-rolled if roll.low else rolled, "action point")
    if table.listening:
        tell_spend(table, roll, f"spends an action point{veil(roll.who, f': {table.shown()}')}, making {roll.total}")


_ADD, _SUBTRACT = (
    [ACTION.option(f"{verb} {dice}", add_die, adds=dice.maximum) for dice in DICE] for verb in ("add", "subtract")
)


@rule.on(OFFER, order=Phase.LATE, when=holds_points)
def offer(table: Table, roll: Roll) -> None:
    if roll.kind != "third":
        ACTION.offer(table, roll, (_SUBTRACT if roll.low else _ADD)[_tier(roll.who.stats)])


@rule.on(SPEND, when=holds_points)
def sell(table: Table, wares: Wares) -> None:
    wares.purchases.append(extra_action("action"))
