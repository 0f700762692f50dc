"""Tables with nobody at them. Standing orders are followed, and an order of `ask` follows a spending tactic."""

from collections.abc import Sequence
from random import Random

from tablelaw.dice import Dice
from tablelaw.engine.creature import Creature
from tablelaw.engine.orders import Option
from tablelaw.engine.rolls import Roll
from tablelaw.engine.ruleset import Ruleset
from tablelaw.engine.table import Chosen, Table
from tablelaw.engine.world import World
from tablelaw.rules.d20.blow import REACH, Blow

SPENDING = {
    "pass": "passes on every question",
    "hoard": "takes every parry and attack of opportunity, and spends no points",
    "careful": "takes every parry and attack of opportunity, and spends one point, never destiny, on a failing attack,"
    " save or stabilize roll that the point is as likely as not to turn",
    "freely": "takes every parry and attack of opportunity, and spends all it can on any failing roll",
}
# What a point can be counted on to add. Any other is taken for a reroll.
_ADDS = {"hero": 4, "action": 4}
_WORTH_A_POINT = ("attack", "save", "stabilize")


class Unattended(Table):
    def __init__(self, world: World, rules: Ruleset, spending: str) -> None:
        super().__init__(world, rules)
        self.spending = spending

    def ask(self, who: Creature, options: Sequence[Chosen], prompt: str, roll: Roll | None) -> Chosen | None:
        return by_tactic(self.spending, who, options, roll)


class RandomTable(Unattended):
    def __init__(self, world: World, rules: Ruleset, spending: str, source: Random) -> None:
        super().__init__(world, rules, spending)
        self.random = source.random

    def roll(self, dice: Dice, label: str, who: Creature) -> int:
        return dice.sample(self.random)


def by_tactic(spending: str, who: Creature, options: Sequence[Chosen], roll: Roll | None) -> Chosen | None:
    if spending == "pass":
        return None
    if roll is None:
        return options[0] if spending == "freely" or not options[0].cost else None
    if spending == "hoard" or who is not roll.who:
        return None
    if spending == "careful" and (roll.spent or roll.kind not in _WORTH_A_POINT):
        return None
    dc = _needed(roll)
    if dc is None or roll.reaches(dc):
        return None
    for option in options:
        if _likely_to_turn(option, roll, dc):
            return option
    return min(options, key=lambda option: option.name == "destiny") if spending == "freely" else None


def _needed(roll: Roll) -> int | None:
    """Players are taken to have worked out what they need to roll."""
    if isinstance(roll, Blow) and not roll.maneuver:
        return roll.target.stats[roll.who.stats.rules[REACH](roll)[0]] + roll.cover
    return roll.dc


def _likely_to_turn(option: Option, roll: Roll, dc: int) -> bool:
    sign = -1 if roll.low else 1
    if option.name in _ADDS:
        return sign * (dc - roll.total) <= _ADDS[option.name] and not (roll.naturals and roll.die == 1)
    return option.name != "destiny" and sign * (roll.dice.mean + roll.bonus - dc) >= -0.5
