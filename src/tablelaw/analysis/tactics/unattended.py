"""Tables with nobody at them. Standing orders are followed, and an order of `ask` follows a spending tactic."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from tablelaw.dice import Dice
from tablelaw.engine.creature import Creature
from tablelaw.engine.orders import Option
from tablelaw.engine.rolls import Roll
from tablelaw.engine.ruleset import Ruleset
from tablelaw.engine.table import Chosen, Table
from tablelaw.engine.world import World
from tablelaw.rules.d20.attack.blow import REACH, Blow

SPENDING = {
    "pass": "passes on every question",
    "hoard": "takes every parry and attack of opportunity, and spends no points",
    "careful": "takes every parry and attack of opportunity, and spends one point, never destiny, to stay alive or"
    " on a failing attack or save that the point is as likely as not to turn",
    "freely": "takes every parry and attack of opportunity, and spends all it can on any failing roll",
}
# What a point can be counted on to add. Any other is taken for a reroll.
_ADDS = {"hero": 4, "action": 4}
_WORTH_A_POINT = frozenset(("attack", "save", "stabilize"))


class Unattended(Table):
    __slots__ = ("spending",)

    def __init__(self, world: World, rules: Ruleset, spending: str) -> None:
        super().__init__(world, rules)
        self.spending = spending

    def ask(self, who: Creature, options: Sequence[Chosen], prompt: str, roll: Roll | None) -> Chosen | None:
        return by_tactic(self.spending, who, options, roll)

    def weighs(self, roll: Roll) -> bool:
        if roll.who.orders or self.rules.spends_unasked:
            return True
        return (roll.kind in _WORTH_A_POINT or self.spending == "freely") and _missed(self.spending, roll) is not None


class RandomTable(Unattended):
    """It counts the attacks, and adds to `spent` what each creature spends of each pool."""

    __slots__ = ("attacks", "forced", "listening", "random", "spent")

    def __init__(
        self, world: World, rules: Ruleset, spending: str, source: Random, spent: Counter[tuple[str, str]]
    ) -> None:
        super().__init__(world, rules, spending)
        self.random, self.attacks, self.spent = source.random, 0, spent
        self.listening = self.forced = False  # quicker to read here than on the class

    def roll(self, dice: Dice, label: str, who: Creature) -> int:
        return dice.sample(self.random)

    def throw(self, roll: Roll) -> None:
        if roll.label == "attack":
            self.attacks += 1
        elif roll.label == "parry":
            self.spent[roll.who.id, "parries"] += 1
        if not roll.fixed:
            roll.die = roll.dice.sample(self.random)

    def spend(self, who: Creature, pool: str, amount: int) -> None:
        super().spend(who, pool, amount)
        self.spent[who.id, pool] += amount  # less than 0 for a refund

    def adjust(self, who: Creature, pool: str, change: int) -> None:
        super().spend(who, pool, -change)


def by_tactic(spending: str, who: Creature, options: Sequence[Chosen], roll: Roll | None) -> Chosen | None:
    if spending == "pass":
        return None
    if roll is None:
        affordable = spending == "freely" or (spending == "careful" and who.has("down"))
        return options[0] if affordable or not options[0].cost else None
    dc = _missed(spending, roll)
    if dc is None:
        return None
    for option in options:
        if _likely_to_turn(option, roll, dc):
            return option
    return min(options, key=lambda option: option.name == "destiny") if spending == "freely" else None


def _missed(spending: str, roll: Roll) -> int | None:
    """What a failing roll needs, if it is one that the tactic would spend on."""
    if spending != "freely" and (spending != "careful" or roll.kind not in _WORTH_A_POINT or roll.spent):
        return None
    dc = _needed(roll)
    return None if dc is None or roll.reaches(dc) else dc


def _needed(roll: Roll) -> int | None:
    """Players are taken to have worked out what they need to roll."""
    if isinstance(roll, Blow) and not roll.maneuver:
        return roll.target.stats[roll.who.stats.rules[REACH](roll)[0]] + roll.cover
    return roll.dc


def _likely_to_turn(option: Option, roll: Roll, dc: int) -> bool:
    if roll.kind == "stabilize":
        return option.name == "hero"
    if option.name in _ADDS:
        return dc - roll.total <= _ADDS[option.name] and not (roll.naturals and roll.die == 1)
    return option.name != "destiny" and roll.dice.mean + roll.bonus - dc >= -0.5
