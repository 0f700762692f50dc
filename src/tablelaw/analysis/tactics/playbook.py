"""What a move is worth once its effects have been played out, and which moves are worth weighing at all."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from tablelaw.analysis.tactics import moves
from tablelaw.analysis.tactics.bouts import ACTOR, FOE, FRIEND, MOST_TRIALS, ROUNDS, Bout, Routine, Trial
from tablelaw.analysis.tactics.moves import Move
from tablelaw.analysis.tactics.repertoire import GLANCE, KEPT, SELF, STUDY, Repertoire, mean_harm, remembered
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.limited import usables_of
from tablelaw.rules.abilities.powers import powers

SPARE = 0.5  # of the health that a healthy creature gains, the part that it will have use for
CROWDING = 2  # the most that being outnumbered multiplies anything by


class Worth(NamedTuple):
    """Against one target, in the foes' points of health."""

    harm: float = 0  # at once
    help: float = 0
    brief: bool = False
    soon: float = 0  # what its effects gain in the round that it is made
    later: float = 0  # and in each round after that
    lasts: bool = False  # beyond the rounds that were played out
    on_target: frozenset[str] = frozenset()  # the effects that it leaves
    on_actor: frozenset[str] = frozenset()

    def lasting(self, rounds: float) -> float:
        more = max(0, rounds - 1) if self.lasts else min(ROUNDS - 1, max(0, rounds - 1))
        return self.soon * min(1, rounds) + self.later * more

    def in_all(self, rounds: float) -> float:
        return self.harm + self.help + self.lasting(rounds)


class Playbook(Repertoire):
    @remembered
    def worth(self, kind: str, move: Move, target: str, number: int = STUDY) -> Worth | None:
        """None if the rules refuse it. Half as many trials are played out as are made."""
        trials = self.trials(kind, move, target, MOST_TRIALS if move.attack else number)
        if not trials:
            return None
        rate, gained = self.rate(kind), fmean([each.help for each in trials])
        at_once = Worth(mean_harm(trials), gained * rate * (SPARE if gained > 0 else 1), trials[0].brief)
        landed = [each for each in trials if each.marks]
        if not landed:
            return at_once
        (bout, aimed), share = self.stage(kind, move, target), len(landed) / len(trials)
        on_target, on_actor = _commonest(landed, aimed), _commonest(landed, ACTOR)
        roles = {ACTOR: kind, FRIEND: target, FOE: target if aimed == FOE and target else self.worst_foe(kind)}
        friend, dealt, taken = ACTOR if aimed == FOE else aimed, 1.0, rate
        odds = len(self.side(kind, True)) / len(self.side(kind, False))
        if aimed != FOE:
            taken *= min(CROWDING, 1 / odds)  # its share of the foes' attention
        elif not (on_actor or move.attack or move.needs):  # its whole side gains, so the champion follows it up
            dealt, roles[FRIEND] = min(CROWDING, max(1, odds)), self.champion(kind)
            joined = self.stage(kind, move, target, roles[FRIEND])[0]
            if again := [each for each in joined.trials(move, aimed, number) if each.marks]:
                bout, friend, landed = joined, FRIEND, again
        routine = self._following(kind, move, roles)
        # A foe has others to strike, so a spell that takes a round to cast is not broken off every time.
        heeds = max(1, round(odds)) if aimed == FOE and on_actor and not on_target else 1
        played = [
            bout.follow(landed[n % len(landed)], friend, n, routine, (n + 1) % heeds > 0) for n in range(number // 2)
        ]
        gains = [
            share * fmean([rounds[n][0] * dealt + rounds[n][1] * taken for rounds, _ in played]) for n in range(ROUNDS)
        ]
        lasts = fmean([remains for _, remains in played]) >= 0.5
        return Worth(*at_once[:3], gains[0], fmean(gains[1:]), lasts, on_target, on_actor)

    def _following(self, kind: str, move: Move, roles: dict[str, str]) -> Routine:
        """The foe does its worst. The actor's side spends nothing more, so that no move is charged for its cost."""
        sequels = [each for each in self.sequels(kind, move) if each.aim == "foe"]

        def urgency(each: Move) -> tuple[bool, float]:
            trials = self.trials(kind, each, SELF if each.needs else roles[FOE], STUDY)
            return bool(trials and trials[0].brief), mean_harm(trials)

        def routine(who: Creature, other: Creature) -> list[Move]:
            usual = [each for each in self.routine(roles[who.id], roles[other.id]) if not each.spreads]
            usual = [each for each in usual if who.id == FOE or not each.pool]
            return sorted([*sequels, *usual], key=urgency, reverse=True) if sequels and who.id == ACTOR else usual

        return routine

    @remembered
    def sequels(self, kind: str, move: Move) -> list[Move]:
        """The moves that this one opens up, as a hold or a new shape does."""
        if move.needs or (move.attack and not any(each.do for each in powers(self.rested[kind].stats).values())):
            return []
        target = self.sturdiest_foe(kind) if move.aim == "foe" else SELF
        trials = self.trials(kind, move, target, MOST_TRIALS if move.attack else GLANCE)
        examples = {each.marks[ACTOR]: each for each in trials if ACTOR in each.marks}
        bout = self.stage(kind, move, target)[0]
        return next(filter(None, (list(self._opened(kind, bout, each)) for each in examples.values())), [])

    def _opened(self, kind: str, before: Bout, trial: Trial) -> Iterator[Move]:
        bout = before.next_turn(trial)
        table, was = Table(bout.world, self.rules), before.world.creatures[ACTOR]
        who, foe = bout.world.creatures.get(ACTOR), bout.world.creatures.get(FOE)
        needs = frozenset(each.name for each in who.effects) - {each.name for each in was.effects} if who else None
        if not (who and foe and needs):
            return
        weapons = {each.words["weapon"] for each in self.attacks(kind)}
        found = [each for each in moves.attacks(table, who) if each.words["weapon"] not in weapons][:2]
        had = usables_of(Table(before.world, self.rules), was)
        held = list(moves.maneuvers(table, who)) if moves.are_linked(who, foe) else []
        for move in [each for each in (*moves.powers_of(table, who, spells_too=True), *held) if each.aim != "ally"]:
            if move.name not in had or move in held or move.aim == "foe":
                found += [] if before.trial(move, FOE if move.aim == "foe" else ACTOR, 0) else [move]
        for move in found:
            move = replace(move, needs=needs, name=move.name + " (in a hold)" * (move in held))
            self.stages[move] = bout
            if self.trials(kind, move, SELF, GLANCE):
                yield move

    def _promise(self, kind: str, move: Move) -> Worth | None:
        """At a glance, on the first target that it does anything to."""
        if move.aim == "foe":
            targets = [self.worst_foe(kind), *self.side(kind, False)]
        else:
            targets = [SELF] if move.aim == "self" or self.champion(kind) == kind else [self.champion(kind), SELF]
        for target in list(dict.fromkeys(targets))[:3]:
            worth = self.worth(kind, move, target, GLANCE)
            if worth and (worth.harm or worth.on_target or worth.on_actor or worth.help > 0):
                return worth
        return None

    @remembered
    def shortlist(self, kind: str) -> list[Move]:
        """What it weighs each turn besides its free attacks. It is empty for a creature that has only weapons."""
        attacks = [move for move in self.routine(kind, self.sturdiest_foe(kind)) if move.attack]
        promise = {move: found for move in self.others(kind) if (found := self._promise(kind, move))}
        distinct = {(move.aim == "foe", move.most, move.pool, worth): move for move, worth in reversed(promise.items())}
        value = {move: promise[move].in_all(ROUNDS) * self.caught(kind, move) for move in reversed(distinct.values())}
        best = _one_of_each(sorted(value, key=lambda move: -value[move]))
        main = [move for move in best if not promise[move].brief]
        kept = [*main[:KEPT], *[move for move in main[KEPT:] if not move.pool][:1]]
        kept += [move for move in best if promise[move].brief][:KEPT]
        kept += [each for move in kept for each in self.sequels(kind, move)]
        kept += next(filter(None, (self.sequels(kind, move) for move in attacks[:2])), [])
        return list(dict.fromkeys([*kept, *[move for move in attacks if move.pool][:3], *self.cures(kind)[:KEPT]]))

    @remembered
    def has_ploys(self, kind: str) -> bool:
        """Whether it has anything to weigh while nobody needs a cure."""
        return any(move not in self.cures(kind) for move in self.shortlist(kind))


def _one_of_each(ranked: list[Move]) -> list[Move]:
    """Of a power's many choices, only the best two."""
    seen: list[object] = []
    kept = []
    for move in ranked:
        seen.append((move.words.get("ability") or move.words.get("spell") or move, move.aim))
        kept += [move] * (seen.count(seen[-1]) <= 2)
    return kept


def _commonest(trials: list[Trial], role: str) -> frozenset[str]:
    marks = [each.marks.get(role, frozenset()) for each in trials]
    return max(marks, key=marks.count)
