"""A creature's moves against a foe, ranked by trying each one out under the rules."""

from collections import Counter
from functools import cache
from random import Random

from msgspec import Struct

from tablelaw.analysis.health import vital_pools
from tablelaw.analysis.simulation.encounter import kind_of, overrule_like
from tablelaw.analysis.tactics.moves import Move, attacks
from tablelaw.analysis.tactics.unattended import RandomTable
from tablelaw.campaign.storage.state import State
from tablelaw.engine.commands import Command
from tablelaw.engine.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.engine.world import World
from tablelaw.errors import Refusal

TRIALS = 100
BETTER = 1.15  # a move must beat one that is listed earlier by this much, so that chance in the trials decides little


def rested(state: State, key: str) -> tuple[Table, Creature]:
    """A creature unhurt and with all its uses, alone at a table. It keeps the figures that the GM has set."""
    who = state.world.creatures[key]
    twin = Creature(who.id, who.sheet, who.side, who.player, who.owner)
    twin.stats = who.stats.base
    overrule_like(twin, who)
    return Table(World({key: twin}), state.rules), twin


class Aimed(Struct, frozen=True, gc=False):
    move: Move
    command: Command  # at the one target
    use: tuple[str, str]  # who, and which move


def _aim(move: Move, attacker: str, target: str) -> Aimed:
    return Aimed(move, move.command(name=attacker, targets=(target,)), (attacker, move.name))


class Repertoire(dict[tuple[str, str, int], tuple[Aimed, ...]]):
    """`repertoire[attacker, target, foes]`, by two ids and a number, is the attacker's moves from the best down."""

    def __init__(self, state: State, with_points: bool) -> None:
        self._state, self._with_points = state, with_points
        kinds = {key: kind_of(who) for key, who in state.world.creatures.items()}
        first = {kind: key for key, kind in reversed(kinds.items())}
        self._like = {key: first[kind] for key, kind in kinds.items()}
        self._worths, self._aimed = cache(self._try_all), cache(_aim)

    def __missing__(self, case: tuple[str, str, int]) -> tuple[Aimed, ...]:
        attacker, target, foes = case
        worths = self._worths(self._like[attacker], self._like[target])
        left = {move: harm * (min(1, foes / move.targets) if move.area else 1) for move, harm in worths.items()}
        ranked = []
        while left:
            best = max(left.values())
            ranked.append(next(move for move, harm in left.items() if harm * BETTER >= best))
            del left[ranked[-1]]
        self[case] = tuple([self._aimed(move, attacker, target) for move in ranked])
        return self[case]

    def _try_all(self, attacker: str, target: str) -> dict[Move, float]:
        (table, who), (_, foe) = rested(self._state, attacker), rested(self._state, target)
        tried = {move: self._tried(move, who, foe) for move in attacks(table, who, self._with_points)}
        single = {move.name: harm or 0 for move, harm in tried.items() if not move.full}
        return {
            move: harm
            for move, harm in tried.items()
            if harm is not None and (harm > single[move.name] if move.full else harm or not move.pool)
        }

    def _tried(self, move: Move, who: Creature, target: Creature) -> float | None:
        """Against as many such foes as the move can take."""
        foes = {f"foe {number}": target.copy() for number in range(move.targets)}
        for key, foe in foes.items():
            foe.id = key
        start, command = World({who.id: who, **foes}), move.command(name=who.id, targets=tuple(foes))
        return try_out(State(start, self._state.rules), command, list(foes), vital_pools(target), Random())


def try_out(start: State, command: Command, foes: list[str], pools: tuple[str, ...], source: Random) -> float | None:
    """The mean of what a command takes from these foes' pools, or None if the rules refuse it."""
    harm, spent = 0, Counter[tuple[str, str]]()
    for trial in range(TRIALS):
        source.seed(trial)
        table = RandomTable(start.world.copy(), start.rules, "pass", source, spent)
        try:
            table.perform(command)
        except Refusal:
            return None
        for key in foes:
            foe = table.world.creatures[key]
            harm += sum([foe.stats[pool] - max(0, foe[pool]) for pool in pools])
    return harm / TRIALS
