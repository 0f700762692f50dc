"""Trying something on a copy of the world, to see who would come of it or whether it would be refused."""

from tablelaw.dice import Dice
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import World
from tablelaw.engine.table import Table


class Rehearsal(Table):
    """It draws no die from any stream, and tells nothing."""

    def __init__(self, world: World, rules: Ruleset) -> None:
        super().__init__(world.copy(), rules)

    def roll(self, dice: Dice, label: str, who: Creature) -> int:
        return int(dice.mean)
