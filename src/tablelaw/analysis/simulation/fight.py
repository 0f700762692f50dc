"""One unattended fight. Every move in it is a command that a player could have typed."""

from collections.abc import Sequence
from random import Random

from tablelaw.analysis.simulation.arena import Arena
from tablelaw.analysis.tactics.moves import CROWD, Move, name_of
from tablelaw.engine.commands import Command
from tablelaw.engine.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.uses import Use
from tablelaw.rules.core.steps import VITALITY
from tablelaw.rules.core.time.actions import lacks
from tablelaw.rules.core.time.turns import FightNext
from tablelaw.rules.d20.magic.potions import Drink
from tablelaw.rules.d20.scores import unliving

LOW = 1 / 3  # of its health, below which a creature is healed
WORTH_A_TURN = 1 / 10  # of its health, which a cure must restore unless it has fallen
_NEXT = FightNext()
_REMEDIES = {"dropped": "pick_up", "prone": "stand"}
_MISHAPS = frozenset(_REMEDIES)


def dice_for(seed: int, number: int) -> Random:
    """Each fight has dice of its own, so it goes the same way wherever and whenever it is fought."""
    return Random(seed << 32 | number)


def _at_several(move: Move, who: Creature, first: Creature, foes: list[Creature]) -> Command:
    others = [foe.id for foe in foes[: move.targets] if foe is not first]
    return move.command(name=who.id, targets=(first.id, *others[: move.targets - 1]))


def _in_need(who: Creature, vitality: float) -> bool:
    """No cure helps one who is down but unhurt, as in a magic sleep."""
    if "down" in who.stats.flags:
        return vitality < 1 or who["nonlethal"] > 0 or who.has("shock")
    return vitality < LOW


class Fight:
    __slots__ = (
        "_changed", "_focus", "_foes", "_present", "_standing",
        "arena", "dropped", "everyone", "random", "rounds", "table", "used", "winner",
    )  # fmt: skip

    def __init__(self, arena: Arena, table: Table, source: Random) -> None:
        self.arena, self.table, self.random = arena, table, source.random
        self.everyone = [table.world.creatures[who.id] for who in arena.fighters]
        self.dropped: set[str] = set()  # not those who were down to begin with
        self.used: list[tuple[str, str]] = []  # who, and which move
        self.rounds = 0
        self.winner: str | None = None  # none in a stalemate, or if nobody is left
        self._changed: list[str] = []  # those whose effects have, since the last look
        for who in self.everyone:
            who.watch = self._changed
        self._present = 0  # how many were at the table then
        self._standing: set[str] = set()
        self._foes: dict[str, list[Creature]] = {}  # by side, for the sides that are standing
        self._focus: dict[str, Creature] = {}

    def play(self) -> None:
        table, world = self.table, self.table.world
        self._line_up()
        if world.fight is None:
            table.perform(self.arena.start)
            self._take_stock()
        first, most = max(world.clock, world.fight.began if world.fight else 0), self.arena.encounter.rounds
        while len(self._foes) > 1 and world.clock - first < most:
            self.rounds = world.clock - first + 1
            self.take_turns(world.whose_turn())
            if len(self._foes) > 1:
                table.perform(_NEXT)
                self._take_stock()
        self.winner = next(iter(self._foes)) if len(self._foes) == 1 else None

    def take_turns(self, keys: Sequence[str]) -> None:
        if not self._present:
            self._line_up()
        for key in keys:
            who = self.table.world.creatures.get(key)
            if who is not None and "down" not in who.stats.flags and "no-actions" not in who.stats.flags:
                self._take_turn(who)

    def health(self, who: Creature) -> int:
        left, tally = self.arena.whole[who.id], who.tally
        for pool in self.arena.pools[who.id]:
            if pool in tally:
                left += tally[pool]
        return left if left > 0 else 0

    def _take_stock(self) -> None:
        creatures, changed = self.table.world.creatures, self._changed
        if len(creatures) != self._present:
            self._line_up()
        while changed:
            key = changed.pop()
            who = creatures.get(key)
            if (who is not None and "down" not in who.stats.flags) != (key in self._standing):
                self._line_up()

    def _line_up(self) -> None:
        creatures = self.table.world.creatures  # a summoned one may have gone
        were_standing, self._standing, self._present, self._foes = self._standing, set(), len(creatures), {}
        standing = []
        for who in self.everyone:
            if "down" not in who.stats.flags:
                if who.id in creatures:
                    standing.append(who)
                    self._standing.add(who.id)
            elif who.id in were_standing:
                self.dropped.add(who.id)
        for who in standing:
            if who.side not in self._foes:
                self._foes[who.side] = [foe for foe in standing if foe.side != who.side]

    def _take_turn(self, who: Creature) -> None:
        key, arena, foes = who.id, self.arena, self._foes.get(who.side)
        if not foes:
            return
        if not who.stats.flags.isdisjoint(_MISHAPS):
            self._recover(who)
        if key in arena.cures and self._heal(who):
            return
        if key in arena.raging and not who.has("rage") and self._attempt(who, Use(key, "rage")):
            self.used.append((key, "rage"))
        target = self._target(who, foes)
        for aimed in arena.repertoire[key, target.id, len(foes)]:
            move = aimed.move
            if (move.pool and who[move.pool] < move.cost) or (move.full and lacks(self.table, who, "full")):
                continue
            if self._attempt(who, aimed.command if move.targets == 1 else _at_several(move, who, target, foes)):
                self.used.append(aimed.use)
                return

    def _target(self, who: Creature, foes: list[Creature]) -> Creature:
        way = self.arena.targeting[who.side]
        if way == "random":
            return foes[int(self.random() * len(foes))]
        if way == "spread":
            return foes[self.arena.places[who.id] % len(foes)]
        focus = self._focus.get(who.side)
        if focus is None or focus.id not in self._standing:
            healths = [self.health(foe) for foe in foes]
            focus = self._focus[who.side] = foes[healths.index(min(healths))]
        return focus

    def _recover(self, who: Creature) -> None:
        move = self.table.rules.commands.get("move")
        for flag, field in _REMEDIES.items():
            if move and flag in who.stats.flags:
                self._attempt(who, move(**{"name": who.id, field: True}))

    def _heal(self, who: Creature) -> bool:
        cures = [each for each in self.arena.cures[who.id] if not each.pool or who[each.pool] >= each.cost]
        vitality, needy = self.table.rules[VITALITY], []
        for ally in self.everyone if cures else ():
            if ally.side == who.side and _in_need(ally, vitality(ally)):
                needy.append(ally)
        if not needy:
            return False
        needy = [each for each in needy if not (each.has("dead") or unliving(each.stats))]
        for patient in sorted(needy, key=lambda each: (not each.has("down"), vitality(each))):
            for cure in cures:
                potion = isinstance(cure.command, Drink)
                if not patient.has("down") and (
                    cure.mean < WORTH_A_TURN * patient.stats["hp"] or (potion and patient is not who)
                ):
                    continue
                others = [each for each in needy if each is not patient][: min(CROWD, cure.targets) - 1]
                if self._attempt(who, cure.aimed() if potion and patient is who else cure.aimed(patient, *others)):
                    self.used.append((who.id, name_of(cure)))
                    return True
        return False

    def _attempt(self, who: Creature, command: Command) -> bool:
        used = who.used.copy()
        try:
            self.table.perform(command)
        except Refusal:
            who.used = used
            return False
        self._take_stock()
        return True
