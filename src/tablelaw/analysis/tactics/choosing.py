"""Which moves a creature would make, as a fight now stands."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tablelaw.analysis.tactics.bouts import IDLE
from tablelaw.analysis.tactics.moves import AREA, Move
from tablelaw.analysis.tactics.playbook import Worth
from tablelaw.analysis.tactics.repertoire import SELF, price
from tablelaw.engine.state.creature import Creature
from tablelaw.rules.abilities.costs import is_on
from tablelaw.rules.core.steps import VITALITY
from tablelaw.rules.d20.scores import unliving

if TYPE_CHECKING:
    from tablelaw.analysis.simulation.fight import Fight

LOW = 1 / 3  # of its health, below which a creature is healed
WORTH_A_TURN = 1 / 10  # of its health, which a cure must restore unless it has fallen
LONGEST = 5  # rounds that anyone looks ahead
SLIGHT = 0.02  # of a creature's harm in a round, below which a brief move is not worth making


class Choice(NamedTuple):
    move: Move
    targets: list[Creature]
    value: float = 0
    brief: bool = False


def in_need(who: Creature) -> bool:
    """No cure helps one who is down but unhurt, as in a magic sleep."""
    vitality = who.stats.rules[VITALITY](who)
    if "down" in who.stats.flags:
        return not who.has("dead") and (vitality < 1 or who["nonlethal"] > 0 or who.has("shock"))
    return vitality < LOW


def aimed_at(fight: Fight, move: Move, first: Creature, others: list[Creature]) -> list[Creature]:
    most = max(move.onward, fight.area if move.most == AREA else move.most)
    return [first] if most == 1 else [first, *[each for each in others[:most] if each is not first][: most - 1]]


def needy(fight: Fight, who: Creature) -> list[Creature]:
    """Those of its side who could do with a cure."""
    return [each for each in fight.everyone if each.side == who.side and in_need(each)]


def first_aid(fight: Fight, who: Creature) -> Iterator[Choice]:
    """The strongest cure for whoever needs one most."""
    book, kind = fight.book, fight.book.kind[who.id]
    cures = [move for move in book.cures(kind) if move.affordable(who)]
    patients = [each for each in needy(fight, who) if not unliving(each.stats)] if cures else []
    for patient in sorted(patients, key=lambda each: (not each.has("down"), fight.health(each))):
        for move in [move for move in cures if move.aim != "self" or patient is who]:
            heals = book.heals(kind, move, SELF if patient is who else book.kind[patient.id])
            if heals and (patient.has("down") or heals >= WORTH_A_TURN * book.whole[book.kind[patient.id]]):
                yield Choice(move, aimed_at(fight, move, patient, patients))


class Outlook:
    """One creature's view of a fight, on its turn."""

    def __init__(self, fight: Fight, who: Creature, target: Creature, foes: list[Creature]) -> None:
        self.fight, self.who, self.target, self.foes = fight, who, target, foes
        self.book = book = fight.book
        self.kind, present = book.kind[who.id], fight.table.world.creatures
        self.allies = [each for each in fight.everyone if each.side == who.side and each.id in present]
        standing = [each for each in self.allies if "down" not in each.stats.flags]
        self._ours, theirs = (sum([book.output(book.kind[each.id]) for each in side]) + 1 for side in (standing, foes))
        won, lost = sum(map(fight.health, foes)) / self._ours, sum(map(fight.health, standing)) / theirs
        self.rounds = min(LONGEST, 1.3 * min(won, lost) + 0.5)  # a side does less harm as it dwindles

    def choices(self) -> list[Choice]:
        """The best first."""
        book, kind, who = self.book, self.kind, self.who
        usual = [move for move in book.routine(kind, book.kind[self.target.id]) if move.attack and not move.pool]
        found = [self._plain(move) for move in usual if len(self.foes) > 1 or not move.spreads]
        for move in book.shortlist(kind):
            if move.affordable(who) and not self._saving(move) and (choice := self._aim(move)):
                found.append(choice)
        least = SLIGHT * book.output(kind)
        found = [each for each in found if each.value > least or (each.move.attack and not each.move.pool)]
        return sorted(found, key=lambda each: -each.value / price(each.move))

    def _plain(self, move: Move) -> Choice:
        targets = aimed_at(self.fight, move, self.target, self.foes)
        struck = targets if move.most > 1 else targets[:1]
        harms = [self._felt(move, self.book.harm(self.kind, move, self.book.kind[each.id]), each) for each in struck]
        return Choice(move, targets, sum(harms))

    def _felt(self, move: Move, harm: float, foe: Creature) -> float:
        """Harm beyond what drops a foe is wasted, unless it can go on to another."""
        return harm if move.onward > 1 and len(self.foes) > 1 else min(harm, self.fight.health(foe) + harm / 4)

    def _saving(self, move: Move) -> bool:
        """Whether it is on already, would end another that is, or needs points that are kept for defense."""
        who, book = self.who, self.book
        if (guard := book.guard(self.kind)) and move.pool == guard.pool:
            return who[move.pool] <= self.rounds
        if "ability" not in move.words or not who.effects:
            return False
        rivals = [each for each in book.shortlist(self.kind) if each is move or (each.pool and each.pool == move.pool)]
        return any(is_on(who, each.words.get("ability", "")) for each in rivals)

    def _aim(self, move: Move) -> Choice | None:
        fight, who, candidates = self.fight, self.who, self.allies
        if move.aim == "self":
            candidates = [who]
        elif move.aim == "foe":
            held = [each.against for each in who.effects if each.name in move.needs and each.against]
            first = [foe for foe in self.foes if foe.id in held] or [self.target]
            candidates = first if move.attack or move.needs else list(dict.fromkeys([*first, *self.foes]))
        weighed = [(each, worth) for each in candidates if (worth := self._worth(move, each))]
        if move.aim == "ally" and not move.pool and any(_bears(each, worth.on_target) for each, worth in weighed):
            weighed = [(each, worth._replace(soon=0, later=0, help=0)) for each, worth in weighed]  # it would only move
        ranked = sorted([(self._value(move, *pair), *pair) for pair in weighed], key=lambda each: -each[0])
        if not ranked:
            return None
        if move.aim == "foe" and move.most == 1 and weighed[0][0] is self.target and not ranked[0][2].on_target:
            ranked.sort(key=lambda each: each[1] is not self.target)  # mere harm goes where the targeting says
        most = len(ranked) if move.aim == "allies" else fight.area if move.most == AREA else move.most
        chosen = [ranked[0], *[each for each in ranked[1:most] if each[0] > 0 or move.aim == "allies"]]
        targets = aimed_at(fight, move, chosen[0][1], self.foes) if move.attack else [each[1] for each in chosen]
        return Choice(move, targets, sum([each[0] for each in chosen]), chosen[0][2].brief)

    def _worth(self, move: Move, target: Creature) -> Worth | None:
        if move.aim != "foe" and move in self.book.cures(self.kind) and not in_need(target):
            return None if move.most == 1 else Worth()
        return self.book.worth(self.kind, move, SELF if target is self.who or move.needs else self.book.kind[target.id])

    def _value(self, move: Move, target: Creature, worth: Worth) -> float:
        fight, rounds, flags = self.fight, self.rounds, target.stats.flags
        if move.aim != "foe":
            fresh = "down" not in flags and not _bears(target, worth.on_target)
            return self._cure(move, target) + worth.in_all(rounds) * fresh
        if target is self.target:
            rounds = min(rounds, fight.health(target) / self._ours + 0.5)
        if worth.on_target:
            fresh = not _bears(target, worth.on_target) and flags.isdisjoint(IDLE)
        else:
            marked = [each for each in self.who.effects if each.name in worth.on_actor]
            fresh = not any(not each.against or fight.stands(each.against) for each in marked)
        return self._felt(move, worth.harm, target) + worth.help + worth.lasting(rounds) * fresh

    def _cure(self, move: Move, patient: Creature) -> float:
        book, kind = self.book, self.book.kind[patient.id]
        if move not in book.cures(self.kind) or not in_need(patient):
            return 0
        heals = book.heals(self.kind, move, SELF if patient is self.who else kind)
        value = min(heals, book.whole[kind] - self.fight.health(patient)) * book.rate(self.kind)
        if "down" in patient.stats.flags:  # it may fight again, and will not bleed to death
            short = 1 - sum([min(0, patient[pool]) for pool in self.fight.arena.pools[patient.id]])
            value += min(1, heals / short) * book.output(kind) * min(2, self.rounds)
        return value


def _bears(who: Creature, names: frozenset[str]) -> bool:
    return bool(names) and not names.isdisjoint([effect.name for effect in who.effects])
