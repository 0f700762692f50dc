"""What each move of each kind of creature is worth in one encounter.

Every figure comes from rested creatures and fixed dice, so none depends on which fight first asked for it.
"""

from collections.abc import Iterator
from functools import cache
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from tablelaw.analysis.health import vital_pools
from tablelaw.analysis.simulation.encounter import kind_of, overrule_like
from tablelaw.analysis.tactics import moves
from tablelaw.analysis.tactics.bouts import ACTOR, FOE, FRIEND, MOST_TRIALS, ROUNDS, SECOND, Bout, Trial
from tablelaw.analysis.tactics.moves import Move
from tablelaw.campaign.storage.state import State
from tablelaw.engine.creature import Creature
from tablelaw.engine.orders import ALWAYS, Option
from tablelaw.engine.ruleset import Ruleset
from tablelaw.engine.table import Table
from tablelaw.engine.world import World
from tablelaw.rules.abilities.powers import powers

SELF = ""  # in place of a target's kind
GLANCE, STUDY = 4, 16  # trials of a move. Up to half of them are played out
KEPT = 6  # main moves besides attacks, and as many brief ones
DEARER = 1.1  # a move that is paid for must be this much better than one that is free
FINER = 1.03  # and an option must add this much, so that chance in the trials decides little


class Worth(NamedTuple):
    """Against one target, in the foes' points of health."""

    harm: float = 0  # at once
    help: float = 0
    soon: float = 0  # what its effects gain in the round that it is made
    later: float = 0  # and in each round after that
    lasts: bool = False  # beyond the rounds that were played out
    brief: bool = False
    on_target: frozenset[str] = frozenset()  # the effects that it leaves
    on_actor: frozenset[str] = frozenset()

    def lasting(self, rounds: float) -> float:
        more = max(0, rounds - 1) if self.lasts else min(ROUNDS - 1, max(0, rounds - 1))
        return self.soon * min(1, rounds) + self.later * more


def rested(who: Creature) -> Creature:
    """Unhurt and with all its uses. It keeps the figures that the GM has set."""
    twin = Creature(who.id, who.sheet, who.side, who.player, who.owner)
    twin.stats = who.stats.base
    overrule_like(twin, who)
    return twin


class Playbook:
    """A kind is the id of the first creature of a side that has a certain sheet."""

    def __init__(self, state: State, fighters: list[Creature], flanking: int, area: int, points: bool) -> None:
        self.rules: Ruleset = state.rules
        self._flanking, self._area, self._points = flanking, area, points
        first: dict[object, str] = {}
        self.kind = {who.id: first.setdefault((who.side, kind_of(who)), who.id) for who in fighters}
        self.rested = {who.id: rested(who) for who in fighters if self.kind[who.id] == who.id}
        self.whole = {key: sum(who.stats[pool] for pool in vital_pools(who)) or 1 for key, who in self.rested.items()}
        self._sequel_bouts: dict[Move, Bout] = {}
        for name in _REMEMBERED:
            setattr(self, name, cache(getattr(self, name)))

    def table(self, kind: str) -> Table:
        return Table(World({key: who.copy() for key, who in self.rested.items()}), self.rules)

    def side(self, kind: str, ours: bool) -> list[str]:
        """The kind of each who fights on its side, or against it."""
        own = self.rested[kind].side
        return [each for each in self.kind.values() if (self.rested[each].side == own) == ours]

    def _sturdiest_foe(self, kind: str) -> str:
        return max(self.side(kind, False), key=self.whole.__getitem__)

    def champion(self, kind: str, ours: bool) -> str:
        return max(self.side(kind, ours), key=self.output)

    def output(self, kind: str) -> float:
        """The harm that it does in a round: partly by its best move, and partly by its best free one."""
        foe = self._sturdiest_foe(kind)
        harms = [(self._spread_harm(kind, move, foe), move.pool) for move in self.routine(kind, foe)]
        return (max(harms, default=(0, ""))[0] + max([harm for harm, pool in harms if not pool], default=0)) / 2

    def rate(self, kind: str) -> float:
        """What a point of its own side's health is worth: the time that each side needs to take one."""
        ours, theirs = (sum(map(self.output, self.side(kind, each))) + 1 for each in (True, False))
        return min(2, max(0.5, ours / theirs))

    def caught(self, kind: str, move: Move) -> int:
        there = len(self.side(kind, move.aim != "foe"))
        return there if move.aim == "allies" else min(there, self._area if move.most == moves.AREA else move.most)

    # Trials

    def _bout(self, kind: str, friend: str, foe: str, two_foes: bool) -> Bout:
        cast = {ACTOR: kind, FRIEND: friend, FOE: foe, SECOND: foe * two_foes}
        flanking = self._flanking * (len(self.side(kind, True)) > 1)
        return Bout.among({role: self.rested[each] for role, each in cast.items() if each}, self.rules, flanking)

    def _stage(self, kind: str, move: Move, target: str, joined: bool = False) -> tuple[Bout, str]:
        """Where a move is tried, and whom it is aimed at there. A friend may be `joined`, to see what comes of it."""
        if move.needs:
            return self._sequel_bouts[move], FOE if move.aim == "foe" else ACTOR
        if move.aim != "foe":
            return self._bout(kind, target, self.champion(kind, False), False), FRIEND if target else ACTOR
        friend = self.champion(kind, True) if joined else SELF
        two = move.onward == 2 and len(self.side(kind, False)) > 1
        return self._bout(kind, "" if friend == kind else friend, target, two), FOE

    def _trials(self, kind: str, move: Move, target: str, number: int, joined: bool = False) -> list[Trial]:
        bout, aimed = self._stage(kind, move, target, joined)
        return _try(bout, move, aimed, number)

    def harm(self, kind: str, move: Move, target: str, number: int = 0) -> float | None:
        """At once, to one target. None if the rules refuse it."""
        trials = self._trials(kind, move, target, number or (MOST_TRIALS if move.attack else STUDY))
        return fmean([trial.harm for trial in trials]) if trials else None

    def _spread_harm(self, kind: str, move: Move, target: str, number: int = 0) -> float:
        return (self.harm(kind, move, target, number) or 0) * self.caught(kind, move)

    def heals(self, kind: str, move: Move, target: str) -> float:
        """What it restores to one who is nearly spent."""
        bout, aimed = self._stage(kind, move, target)

        def hurt(world: World) -> None:
            for pool in bout.pools[aimed]:
                world.creatures[aimed][pool] = 1

        if not (trials := _try(bout.changed(hurt), move, aimed, GLANCE)):
            return 0
        healthy = self._trials(kind, move, target, GLANCE)  # more Constitution is no cure
        return max(0, fmean([each.help for each in trials]) - max(0, healthy[0].help if healthy else 0))

    def worth(self, kind: str, move: Move, target: str, number: int = STUDY) -> Worth | None:
        trials = self._trials(kind, move, target, MOST_TRIALS if move.attack else number)
        if not trials:
            return None
        rate = self.rate(kind)
        found = Worth(*(fmean([each[field] for each in trials]) for field in (0, 1)), brief=trials[0].brief)
        found = found._replace(help=found.help * rate)
        landed = [each for each in trials if each.marks]
        if not landed:
            return found
        bout, aimed = self._stage(kind, move, target)
        marks = {role: _commonest(landed, role) for role in (aimed, ACTOR)}
        friend, dealt, taken = (ACTOR if aimed == FOE else aimed), 1.0, rate
        ours, theirs = (len(self.side(kind, each)) for each in (True, False))
        if aimed != FOE:
            taken *= min(2, theirs / ours)  # its share of the foes' attention
        elif not (marks[ACTOR] or move.attack or move.needs):  # the whole side gains by it, and not the actor alone
            bout = self._stage(kind, move, target, True)[0]
            trials = self._trials(kind, move, target, number, True)
            landed = [each for each in trials if each.marks] or landed
            friend, dealt = (
                FRIEND if FRIEND in landed[0].table.world.creatures else ACTOR,
                min(2, max(1, ours / theirs)),
            )
        roles = {ACTOR: kind, FRIEND: target if aimed == FRIEND else self.champion(kind, True)}
        roles[FOE] = target if aimed == FOE and not move.needs else self.champion(kind, False)
        sequels = [each for each in self.sequels(kind, move) if each.aim == "foe"]

        def routine(who: Creature, other: Creature) -> list[Move]:
            usual = self.routine(roles[who.id], roles[other.id])
            if who.id != ACTOR or not sequels:
                return usual
            return sorted([*sequels, *usual], key=lambda each: -self._urgency(kind, each, roles[FOE]))

        played = [bout.follow(landed[n % len(landed)], friend, n, routine) for n in range(number // 2)]
        share = len(landed) / len(trials)
        gains = [share * fmean([rounds[n][0] * dealt + rounds[n][1] * taken for rounds, _ in played]) for n in range(3)]
        lasts = fmean([remains for _, remains in played]) >= 0.5
        on_target = marks[aimed] if aimed != ACTOR or move.aim != "foe" else frozenset()
        return found._replace(
            soon=gains[0], later=fmean(gains[1:]), lasts=lasts, on_target=on_target, on_actor=marks[ACTOR]
        )

    def _urgency(self, kind: str, move: Move, foe: str) -> float:
        """What leaves the main action comes first."""
        trials = self._trials(kind, move, foe, STUDY)
        return fmean([each.harm for each in trials]) + 1e6 * trials[0].brief if trials else 0

    # Repertoires

    def attacks(self, kind: str) -> list[Move]:
        """Each weapon; and the best in melee and at range with each option, and with all the options that help."""
        table, foe = self.table(kind), self._sturdiest_foe(kind)
        who = table.world.creatures[kind]
        found = list(moves.attacks(table, who))
        refinements = list(moves.refinements(table, who)) if found else []

        def harm(move: Move) -> float | None:
            return self.harm(kind, move, foe) if self._points or not move.points else None

        for style in dict.fromkeys((move.melee, move.onward) for move in found) if refinements else ():
            best = plain = max(
                [move for move in found if (move.melee, move.onward) == style and len(move.words) <= 2],
                key=lambda move: harm(move) or 0,
                default=found[0],
            )
            for refine in refinements:
                for base in dict.fromkeys((plain, best)):
                    if (gain := harm(tried := refine(base))) is not None:
                        found.append(tried)
                        best = tried if gain > FINER * (harm(best) or 0) else best
        return found

    def others(self, kind: str) -> list[Move]:
        table = self.table(kind)
        return [move for move in moves.others(table, table.world.creatures[kind]) if self._points or not move.points]

    def routine(self, kind: str, foe: str) -> list[Move]:
        """Its main moves that do harm at once, from the most harmful down."""
        powers = [move for move in self.others(kind) if move.aim == "foe"]
        powers = [move for move in powers if self._spread_harm(kind, move, foe, GLANCE) > 0]
        powers = [move for move in powers if not self._trials(kind, move, foe, GLANCE)[0].brief]
        powers.sort(key=lambda move: -self._spread_harm(kind, move, foe, GLANCE))
        free = [move for move in powers[KEPT:] if not move.pool][:1]
        tried = [*self.attacks(kind), *powers[:KEPT], *free]
        tried = [move for move in tried if self.harm(kind, move, foe) is not None]
        tried = [move for move in tried if self.harm(kind, move, foe) or not move.pool]
        return sorted(tried, key=lambda move: -self._spread_harm(kind, move, foe) / price(move))

    def cures(self, kind: str) -> list[Move]:
        """The strongest first."""
        found = [move for move in self.others(kind) if move.aim != "foe"]
        strength = {move: max(self.heals(kind, move, each) for each in self._patients(kind, move)) for move in found}
        return sorted([move for move in found if strength[move] > 0], key=lambda move: -strength[move])

    def _patients(self, kind: str, move: Move) -> list[str]:
        fellow = [each for each in self.side(kind, True) if each != kind][:1]
        return [SELF] if move.aim == "self" else [SELF, *fellow]

    def sequels(self, kind: str, move: Move) -> list[Move]:
        """The moves that this one opens up, as a hold or a new shape does."""
        if move.needs or (move.attack and not any(each.do for each in powers(self.rested[kind].stats).values())):
            return []
        target = self.champion(kind, False) if move.aim == "foe" else SELF
        trials = self._trials(kind, move, target, MOST_TRIALS if move.attack else GLANCE)
        examples = {each.marks[ACTOR]: each for each in reversed(trials) if ACTOR in each.marks}
        bout = self._stage(kind, move, target)[0]
        return next(filter(None, (list(self._opened(kind, bout.next_turn(each))) for each in examples.values())), [])

    def _opened(self, kind: str, bout: Bout) -> Iterator[Move]:
        table = Table(bout.world, self.rules)
        who, foe = bout.world.creatures.get(ACTOR), bout.world.creatures.get(FOE)
        if who is None or foe is None:
            return
        needs = frozenset(each.name for each in who.effects) - {each.name for each in self.rested[kind].effects}
        if not needs:
            return
        known = {each.name for each in self.attacks(kind)}
        found = [each for each in moves.attacks(table, who) if each.name not in known][:2]
        known = {each.name for each in self.others(kind) if self._trials(kind, each, self._usual(kind, each), GLANCE)}
        found += [each for each in moves.powers_of(table, who) if each.name not in known and each.aim != "ally"]
        if {each.id for each in who.effects if each.id} & {each.id for each in foe.effects}:
            held = [each for each in moves.maneuvers(table, who) if not _try(self._plain(kind), each, FOE, 1)]
            found += [replace(each, name=f"{each.name} (in a hold)") for each in held]
        for move in [replace(each, needs=needs) for each in found]:
            self._sequel_bouts[move] = bout
            if self._trials(kind, move, SELF, GLANCE):
                yield move

    def _plain(self, kind: str) -> Bout:
        return self._bout(kind, SELF, self.champion(kind, False), False)

    def _usual(self, kind: str, move: Move) -> str:
        """The target that a move is first tried on."""
        if move.aim == "foe":
            return self.champion(kind, False)
        return SELF if move.aim == "self" or self.champion(kind, True) == kind else self.champion(kind, True)

    def _promise(self, kind: str, move: Move) -> tuple[float, bool]:
        """At a glance: its worth on the first target that it helps with, and whether it is brief."""
        rest = dict.fromkeys(self.side(kind, False)) if move.aim == "foe" else {SELF: None}
        for target in list(dict.fromkeys((self._usual(kind, move), *rest)))[:3]:
            worth = self.worth(kind, move, target, GLANCE)
            if worth and (worth.harm or worth.on_target or worth.on_actor or worth.help > 0):
                return (worth.harm + worth.help + worth.lasting(ROUNDS)) * self.caught(kind, move), worth.brief
        return float("-inf"), False

    def shortlist(self, kind: str) -> list[Move]:
        """What is worth weighing each turn. It is empty for a creature that has only weapons."""
        attacks, foe = self.attacks(kind), self._sturdiest_foe(kind)
        ranked = [move for move in self.routine(kind, foe) if move.attack]
        opened = next(filter(None, (self.sequels(kind, move) for move in ranked[:2])), [])
        paid = [move for move in ranked if move.pool]
        if not (self.others(kind) or opened or paid):
            return []
        promise = {move: self._promise(kind, move) for move in self.others(kind)}
        best = sorted(
            [move for move in promise if promise[move][0] > float("-inf")], key=lambda each: -promise[each][0]
        )
        main = [move for move in best if not promise[move][1]]
        kept = [*main[:KEPT], *[move for move in main[KEPT:] if not move.pool][:1]]
        kept += [move for move in best if promise[move][1]][:KEPT]
        kept += [each for move in kept for each in self.sequels(kind, move)]
        return list(dict.fromkeys([*kept, *opened, *paid[:3], *self.cures(kind)[:KEPT]])) or attacks[:1]

    def guard(self, kind: str) -> Option | None:
        """A defense that can be paid for before the dice, if a point gains more there than on an attack."""
        foe = self.champion(kind, False)
        if not self._points or not (blows := [move for move in self.routine(foe, kind) if not move.pool]):
            return None
        trials = self._trials(foe, blows[0], kind, MOST_TRIALS)
        option = next(iter(trials[0].table.priced.values()), None)
        if option is None:
            return None
        bout = self._stage(foe, blows[0], kind)[0]
        bout = bout.changed(lambda world: world.creatures[FOE].orders.update({option.decision.name: ALWAYS}))
        saved = fmean([each.harm for each in trials]) - fmean(
            [each.harm for each in _try(bout, blows[0], FOE, MOST_TRIALS)]
        )
        harms = {move: self.harm(kind, move, foe) or 0 for move in self.routine(kind, foe)}
        free = max([harm for move, harm in harms.items() if not move.pool], default=0)
        gain = max([(harm - free) / move.cost for move, harm in harms.items() if move.pool == option.pool], default=0)
        return option if saved * self.rate(kind) / option.cost > gain else None


_REMEMBERED = (
    "_bout", "_trials", "_urgency", "attacks", "caught", "champion", "cures", "guard", "harm", "heals", "others",
    "output", "rate", "routine", "sequels", "shortlist", "side", "worth",
)  # fmt: skip


def price(move: Move) -> float:
    return (DEARER if move.pool else 1) * FINER ** len(move.words.get("using", ()))


def _try(bout: Bout, move: Move, target: str, number: int) -> list[Trial]:
    """None if the rules refuse it, and one if it rolls no dice."""
    trials: list[Trial] = []
    while len(trials) < number and (trial := bout.trial(move, target, len(trials))):
        trials.append(trial)
        if not trial.table.drawn:
            break
    return trials


def _commonest(trials: list[Trial], role: str) -> frozenset[str]:
    marks = [each.marks.get(role, frozenset()) for each in trials]
    return max(marks, key=marks.count)
