"""What each kind of creature in an encounter can do, and the harm or healing that each move does at once.

Every figure comes from rested creatures and fixed dice, so none depends on which fight first asked for it.
"""

from collections.abc import Callable
from functools import cache, cached_property, partial
from statistics import fmean
from typing import Any, TypeVar, cast

from tablelaw.analysis.health import vital_pools
from tablelaw.analysis.simulation.encounter import kind_of, overrule_like
from tablelaw.analysis.tactics import moves
from tablelaw.analysis.tactics.bouts import ACTOR, FOE, FRIEND, MOST_TRIALS, SECOND, Bout, Trial
from tablelaw.analysis.tactics.moves import Move
from tablelaw.campaign.storage.state import State
from tablelaw.engine.orders import ALWAYS, Option
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import World
from tablelaw.engine.table import Table

Method = TypeVar("Method", bound=Callable[..., Any])

SELF = ""  # in place of a target's kind
GLANCE, STUDY = 4, 16  # trials of a move. An attack has MOST_TRIALS
KEPT = 6  # of a creature's spells and powers, those that are studied
DEARER = 1.1  # a move that is paid for must be this much better than one that is free
FINER = 1.03  # and an option must add this much, so that chance in the trials decides little


def remembered(method: Method) -> Method:
    """Each instance has its own cache, which goes when it does."""
    return cast(Method, cached_property(lambda self: cache(partial(method, self))))


def price(move: Move) -> float:
    return (DEARER if move.pool else 1) * FINER ** len(move.words.get("using", ()))


def mean_harm(trials: list[Trial]) -> float:
    return fmean([each.harm for each in trials]) if trials else 0


def _sort(attack: Move) -> tuple[object, ...]:
    return attack.melee, attack.onward, attack.pool, attack.cost


def _rested(who: Creature) -> Creature:
    """Unhurt and with all its uses. It keeps the figures that the GM has set."""
    twin = Creature(who.id, who.sheet, who.side, who.player, who.owner)
    twin.stats = who.stats.base
    overrule_like(twin, who)
    return twin


class Repertoire:
    """A kind is the id of the first creature of a side that has a certain sheet."""

    def __init__(self, state: State, fighters: list[Creature], flanking: int, area: int, points: bool) -> None:
        self.rules, self._flanking, self._area, self._points = state.rules, flanking, area, points
        first: dict[object, str] = {}
        self.kind = {who.id: first.setdefault((who.side, kind_of(who)), who.id) for who in fighters}
        self.rested = {who.id: _rested(who) for who in fighters if self.kind[who.id] == who.id}
        self.pools = {key: vital_pools(who) for key, who in self.rested.items()}
        self.whole = {key: sum(who.stats[pool] for pool in self.pools[key]) or 1 for key, who in self.rested.items()}
        self.stages: dict[Move, Bout] = {}  # of the moves that need another to be made first

    def table(self) -> Table:
        return Table(World({key: who.copy() for key, who in self.rested.items()}), self.rules)

    # The sides

    @remembered
    def side(self, kind: str, ours: bool) -> list[str]:
        """The kind of each who fights on its side, or against it."""
        own = self.rested[kind].side
        return [each for each in self.kind.values() if (self.rested[each].side == own) == ours]

    def sturdiest_foe(self, kind: str) -> str:
        return max(self.side(kind, False), key=self.whole.__getitem__)

    @remembered
    def worst_foe(self, kind: str) -> str:
        return max(self.side(kind, False), key=self.output)

    @remembered
    def champion(self, kind: str) -> str:
        """Of its own side, whoever does the most harm at no cost."""
        return max(self.side(kind, True), key=lambda each: self._most_harm(each, paid=False))

    def _most_harm(self, kind: str, paid: bool) -> float:
        foe = self.sturdiest_foe(kind)
        able = [move for move in self.routine(kind, foe) if paid or not move.pool]
        return max([self.harm(kind, move, foe) * self.caught(kind, move) for move in able], default=0)

    @remembered
    def output(self, kind: str) -> float:
        """The harm that it does in a round: partly by its best move, and partly by its best free one."""
        return (self._most_harm(kind, paid=True) + self._most_harm(kind, paid=False)) / 2

    @remembered
    def rate(self, kind: str) -> float:
        """What a point of its own side's health is worth in the foes', by how long each side needs to take one."""
        ours, theirs = (sum(map(self.output, self.side(kind, each))) + 1 for each in (True, False))
        return min(2, max(0.2, ours / theirs))

    def caught(self, kind: str, move: Move) -> int:
        there = len(self.side(kind, move.aim != "foe"))
        return there if move.aim == "allies" else min(there, self._area if move.most == moves.AREA else move.most)

    # Trials

    @remembered
    def bout(self, kind: str, friend: str, foe: str, two_foes: bool) -> Bout:
        roles = {ACTOR: kind, FRIEND: friend, FOE: foe, SECOND: foe * two_foes}
        flanking = self._flanking * (len(self.side(kind, True)) > 1)
        players = {role: self.rested[each] for role, each in roles.items() if each}
        return Bout.among(players, self.rules, flanking, self.pools)

    def stage(self, kind: str, move: Move, target: str, friend: str = "") -> tuple[Bout, str]:
        """Where a move is tried, and whom it is aimed at there."""
        if move.needs:
            return self.stages[move], FOE if move.aim == "foe" else ACTOR
        if move.aim != "foe":
            return self.bout(kind, target, self.worst_foe(kind), False), FRIEND if target else ACTOR
        return self.bout(kind, friend, target, move.spreads and len(self.side(kind, False)) > 1), FOE

    @remembered
    def trials(self, kind: str, move: Move, target: str, number: int) -> list[Trial]:
        bout, aimed = self.stage(kind, move, target)
        return bout.trials(move, aimed, number)

    @remembered
    def harm(self, kind: str, move: Move, target: str) -> float:
        return mean_harm(self.trials(kind, move, target, MOST_TRIALS if move.attack else STUDY))

    @remembered
    def heals(self, kind: str, move: Move, target: str) -> float:
        """What it restores to one who is nearly spent."""
        bout, aimed = self.stage(kind, move, target)

        def hurt(world: World) -> None:
            for pool in bout.pools[aimed]:
                world.creatures[aimed][pool] = 1

        if not (trials := bout.changed(hurt).trials(move, aimed, GLANCE)):
            return 0
        healthy = [each.help for each in self.trials(kind, move, target, GLANCE)]  # more Constitution is no cure
        return max(0, fmean([each.help for each in trials]) - max([0, *healthy]))

    # Moves

    @remembered
    def attacks(self, kind: str) -> list[Move]:
        """Each weapon; and the best of each sort with the options that help it most."""
        table, foe = self.table(), self.sturdiest_foe(kind)
        plain = list(moves.attacks(table, table.world.creatures[kind]))
        refinements = list(moves.refinements(table, table.world.creatures[kind])) if plain else []
        found, harm = list(plain), partial(self.harm, kind)
        for sort in dict.fromkeys((move.melee, move.onward) for move in plain) if refinements else ():
            alike = [move for move in plain if (move.melee, move.onward) == sort]
            best = bare = max(alike, key=lambda move: harm(move, foe))
            for refine in refinements:
                for move in map(refine, dict.fromkeys((bare, best))):
                    if (self._points or not move.points) and self.trials(kind, move, foe, MOST_TRIALS):
                        found.append(move)
                        best = move if harm(move, foe) > FINER * harm(best, foe) else best
        ranked = sorted(found[len(plain) :], key=lambda move: -harm(move, foe) / price(move))
        return plain + [
            move
            for sort in dict.fromkeys(map(_sort, ranked))
            for move in [each for each in ranked if _sort(each) == sort][:2]
        ]

    @remembered
    def others(self, kind: str) -> list[Move]:
        table = self.table()
        return [move for move in moves.others(table, table.world.creatures[kind]) if self._points or not move.points]

    @remembered
    def routine(self, kind: str, foe: str) -> list[Move]:
        """Its attacks, and its other main moves that do harm at once, from the most harmful down."""
        tried = {move: self.trials(kind, move, foe, GLANCE) for move in self.others(kind) if move.aim == "foe"}
        powers = [move for move, trials in tried.items() if mean_harm(trials) > 0 and not trials[0].brief]
        powers.sort(key=lambda move: -mean_harm(tried[move]) * self.caught(kind, move))
        kept = [*powers[:KEPT], *[move for move in powers[KEPT:] if not move.pool][:1]]
        attacks = [move for move in self.attacks(kind) if self.trials(kind, move, foe, MOST_TRIALS)]
        able = [move for move in (*attacks, *kept) if self.harm(kind, move, foe) or not move.pool]
        return sorted(able, key=lambda move: -self.harm(kind, move, foe) * self.caught(kind, move) / price(move))

    @remembered
    def cures(self, kind: str) -> list[Move]:
        """The strongest first."""
        fellow = [each for each in self.side(kind, True) if each != kind][:1]
        strength = {
            move: max([self.heals(kind, move, each) for each in (SELF, *fellow * (move.aim != "self"))])
            for move in self.others(kind)
            if move.aim != "foe"
        }
        return sorted([move for move in strength if strength[move] > 0], key=lambda move: -strength[move])

    @remembered
    def guard(self, kind: str) -> Option | None:
        """A defense that is paid for before the dice, if a point gains more there than on an attack."""
        foe = self.sturdiest_foe(kind)
        blow = next((move for move in self.routine(foe, kind) if not move.pool), None) if self._points else None
        if blow is None:
            return None
        option = next(iter(self.trials(foe, blow, kind, MOST_TRIALS)[0].table.priced.values()), None)
        if option is None:
            return None
        order = {option.decision.name: ALWAYS}
        guarded = self.stage(foe, blow, kind)[0].changed(lambda world: world.creatures[FOE].orders.update(order))
        saved = self.harm(foe, blow, kind) - mean_harm(guarded.trials(blow, FOE, MOST_TRIALS))
        harms = {move: self.harm(kind, move, foe) for move in self.routine(kind, foe)}
        free = max([harm for move, harm in harms.items() if not move.pool], default=0)
        gain = max([(harm - free) / move.cost for move, harm in harms.items() if move.pool == option.pool], default=0)
        return option if saved * self.rate(kind) / option.cost > gain else None
