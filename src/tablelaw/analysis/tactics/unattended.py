"""Tables with nobody at them. Standing orders are followed, and an order of `ask` follows a spending tactic."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from tablelaw.analysis.tactics.spending import by_tactic, missed
from tablelaw.dice import Dice
from tablelaw.engine.rolls import Roll
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import World
from tablelaw.engine.table import Chosen, Table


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
        return missed(self.spending, roll) is not None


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
