"""The dice of one fight. Each creature has a stream for each kind of roll.

So a fight goes the same way wherever it is fought, and under other rules it keeps all the dice that they leave alone.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from hashlib import blake2b
from itertools import count
from random import Random
from struct import unpack

from tablelaw.analysis.simulation.arena import Arena
from tablelaw.analysis.tactics.unattended import RandomTable
from tablelaw.dice import Dice
from tablelaw.engine.rolls import Roll
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import World

OUT_OF_TURN = "blows out of turn"
_UNUSED = Random(0)


class Streams(dict[tuple[str, str], Callable[[], float]]):
    """By a creature's id and a label. `place` is the fight's in its day."""

    def __init__(self, seed: int, number: int, place: int) -> None:
        self._fight = f"{seed}/{number}/{place}"

    def __missing__(self, key: tuple[str, str]) -> Callable[[], float]:
        who, label = key  # a lone goblin has the dice of the first of several
        stream = self[key] = _fractions(f"{self._fight}/{who.removesuffix('-1')}/{label}").__next__
        return stream


def _fractions(key: str) -> Iterator[float]:
    """Most streams give only a few dice, and seeding a `Random` costs as much as a hundred."""
    for block in count():
        for number in unpack("<16I", blake2b(f"{key}/{block}".encode()).digest()):
            yield number / 2**32


class KeyedTable(RandomTable):
    """It also adds to `harm` what the party takes, by who dealt it and with what."""

    doing: tuple[str, str] | None = None

    def __init__(
        self,
        arena: Arena,
        world: World,
        streams: Streams,
        spent: Counter[tuple[str, str]],
        harm: Counter[tuple[str, str]],
    ) -> None:
        super().__init__(world, arena.state.rules, arena.encounter.spending, _UNUSED, spent)
        self.streams, self.harm, self.party = streams, harm, arena.party

    def roll(self, dice: Dice, label: str, who: Creature) -> int:
        return dice.sample(self.streams[who.id, label])

    def throw(self, roll: Roll) -> None:
        self.random = self.streams[roll.who.id, roll.label]
        super().throw(roll)

    def witness(self, who: Creature, amount: int, by: str, power: str) -> None:
        if who.side == self.party:
            move = self.doing[1] if self.doing and self.doing[0] == by else OUT_OF_TURN
            self.harm[by, power or move] += amount
