"""One unattended fight. Every move in it is a command that a player could have typed."""

from collections import Counter
from random import Random

from tablelaw.analysis.encounter import Encounter, fighters
from tablelaw.analysis.health import vital_pools
from tablelaw.analysis.repertoire import Repertoire
from tablelaw.analysis.unattended import RandomTable
from tablelaw.engine.commands import Command
from tablelaw.engine.creature import Creature
from tablelaw.engine.rolls import Roll
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.actions import lacks
from tablelaw.rules.core.turns import FightNext, FightStart

_NEXT = FightNext()


class Arena:
    """An encounter, with all that its fights share worked out once."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter, self.state = encounter, encounter.open()
        self.fighters = fighters(self.state.world)
        self.targeting = dict(encounter.targeting)
        self.party = encounter.targeting[0][0]
        allies = [who for who in self.fighters if who.side == self.party]
        self.members = {who.id for who in allies if who.pc} or {who.id for who in allies}  # whose fate is counted
        self.repertoire = Repertoire(self.state)
        self.pools = {who.id: vital_pools(who) for who in self.fighters}
        self.whole = {who.id: sum(who.stats[pool] for pool in self.pools[who.id]) or 1 for who in self.fighters}
        self.start = FightStart(unaware=encounter.unaware)


def dice_for(seed: int, number: int) -> Random:
    """Each fight has dice of its own, so it goes the same way wherever and whenever it is fought."""
    return Random(seed << 32 | number)


class CountingTable(RandomTable):
    def __init__(self, arena: Arena, source: Random, spent: Counter[tuple[str, str]]) -> None:
        super().__init__(arena.state.world.copy(), arena.state.rules, arena.encounter.spending, source)
        self.attacks = 0
        self.spent = spent

    def throw(self, roll: Roll) -> None:
        if roll.label == "attack":
            self.attacks += 1
        if not roll.fixed:
            roll.die = roll.dice.sample(self.random)

    def spend(self, who: Creature, pool: str, amount: int) -> None:
        super().spend(who, pool, amount)
        self.spent[who.id, pool] += amount


class Fight:
    def __init__(self, arena: Arena, table: Table, source: Random) -> None:
        self.arena, self.table, self.random = arena, table, source.random
        self.everyone = [table.world.creatures[who.id] for who in arena.fighters]
        self.dropped: set[str] = set()
        self.used: list[tuple[str, str]] = []  # who, and which move
        self.rounds = 0
        self.winner: str | None = None  # none in a stalemate, or if nobody is left

    def play(self) -> None:
        table, world = self.table, self.table.world
        if world.fight is None:
            table.perform(self.arena.start)
        first = max(1, world.round)
        while len(sides := self._sides_standing()) > 1 and world.round - first < self.arena.encounter.rounds:
            self.rounds = world.round - first + 1
            for key in world.whose_turn():
                who = world.creatures.get(key)
                if who is not None and "no-actions" not in who.stats.flags:
                    self._take_turn(who)
            if len(sides := self._sides_standing()) < 2:
                break
            table.perform(_NEXT)
        self.winner = sides.pop() if len(sides) == 1 else None

    def health(self, who: Creature) -> int:
        left, tally = self.arena.whole[who.id], who.tally
        for pool in self.arena.pools[who.id]:
            if pool in tally:
                left += tally[pool]
        return left if left > 0 else 0

    def _sides_standing(self) -> set[str]:
        creatures, sides = self.table.world.creatures, set()
        if len(creatures) < len(self.arena.state.world.creatures):  # a summoned one has gone
            self.everyone = [who for who in self.everyone if who.id in creatures]
        for who in self.everyone:
            if "down" in who.stats.flags:
                self.dropped.add(who.id)
            else:
                sides.add(who.side)
        return sides

    def _take_turn(self, who: Creature) -> None:
        side, table = who.side, self.table
        foes = [each for each in self.everyone if each.side != side and "down" not in each.stats.flags]
        if not foes:
            return
        if who.effects:
            self._recover(who)
        self._aim(who, foes)
        hurried = None
        for move in self.arena.repertoire[who.id, foes[0].id]:
            if move.full and (hurried := hurried or lacks(table, who, "full")):
                continue
            targets = (foes[0].id,) if move.targets == 1 else tuple([foe.id for foe in foes[: move.targets]])
            if self._attempt(who, move.command(name=who.id, targets=targets)):
                self.used.append((who.id, move.name))
                return

    def _aim(self, who: Creature, foes: list[Creature]) -> None:
        """Put the target first."""
        way = self.arena.targeting[who.side]
        if way == "random":
            chosen = int(self.random() * len(foes))
        elif way == "spread":
            chosen = [each for each in self.everyone if each.side == who.side].index(who) % len(foes)
        else:
            left = [self.health(foe) for foe in foes]
            chosen = left.index(min(left))
        foes[0], foes[chosen] = foes[chosen], foes[0]

    def _recover(self, who: Creature) -> None:
        move = self.table.rules.commands.get("move")
        for flag, field in (("dropped", "pick_up"), ("prone", "stand")):
            if move and flag in who.stats.flags:
                self._attempt(who, move(**{"name": who.id, field: True}))

    def _attempt(self, who: Creature, command: Command) -> bool:
        used = who.used.copy()
        try:
            self.table.perform(command)
        except Refusal:
            who.used = used
            return False
        return True
