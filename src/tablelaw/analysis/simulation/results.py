"""What many fights add up to. It is all whole numbers, so the order of adding makes no difference."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import partial
from typing import NamedTuple

from tablelaw.analysis.simulation.arena import Arena
from tablelaw.analysis.simulation.day import arenas_of, play
from tablelaw.analysis.simulation.encounter import Encounter
from tablelaw.analysis.simulation.fight import Fight
from tablelaw.analysis.simulation.streams import KeyedTable, Streams
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import World

WHOLE = 1_000  # health is counted in thousandths


class Outcome(NamedTuple):
    """How the party came out of one fight, or one day of them."""

    win: int
    defeat: int
    drop: int
    death: int
    health: int
    rounds: int


UNITS = dict.fromkeys(Outcome._fields, 1) | {"health": WHOLE}


@dataclass(slots=True)
class Results:
    fights: int = 0
    attacks: int = 0
    wins: Counter[str | None] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    took_part: Counter[str] = field(default_factory=Counter)
    dropped: Counter[str] = field(default_factory=Counter)
    died: Counter[str] = field(default_factory=Counter)
    left: Counter[str] = field(default_factory=Counter)  # of each creature's health
    spent: Counter[tuple[str, str]] = field(default_factory=Counter)
    used: Counter[tuple[str, str]] = field(default_factory=Counter)
    harm: Counter[tuple[str, str]] = field(default_factory=Counter)  # to the party, by who dealt it and with what
    legs: Counter[tuple[int, str]] = field(default_factory=Counter)  # by a fight's place in the day
    # These three count fights by how the party came out of them.
    drops: Counter[int] = field(default_factory=Counter)
    deaths: Counter[int] = field(default_factory=Counter)
    health: Counter[int] = field(default_factory=Counter)
    # By title: how well the fight deserves it, and then its number negated, so that the first of equals holds it.
    notable: dict[str, tuple[int, ...]] = field(default_factory=dict)
    outcomes: list[Outcome] = field(default_factory=list)  # of a batch only: a sum has none

    def plus(self, other: "Results") -> "Results":
        counts = [each.name for each in fields(self) if each.name not in ("notable", "outcomes")]
        both = Results(**{name: getattr(self, name) + getattr(other, name) for name in counts})
        both._note(self.notable)
        both._note(other.notable)
        return both

    def _note(self, claims: dict[str, tuple[int, ...]]) -> None:
        for title, claim in claims.items():
            self.notable[title] = max(claim, self.notable.get(title, claim))

    def count(self, day: Iterable[Fight], number: int) -> None:
        fates: dict[str, tuple[bool, int]] = {}  # whether each is dead, and its health left, after its last fight
        dropped, rounds = set[str](), 0
        fights = []
        for place, fight in enumerate(day):
            fights.append(fight)
            fates |= {who.id: _fate(fight, who) for who in fight.everyone}
            members = fights[0].arena.members
            share = sum(fates[key][1] for key in members) // (len(members) or 1)
            dropped |= fight.dropped
            rounds += fight.rounds
            self.legs[place, "fought"] += 1
            self.legs[place, "win"] += fight.winner == fight.arena.party
            self.legs[place, "drop"] += not members.isdisjoint(fight.dropped)
            self.legs[place, "health"] += share
            self.legs[place, "rounds"] += fight.rounds
        for each in fights:
            self.used.update(each.used)
            self.attacks += each.table.attacks if isinstance(each.table, KeyedTable) else 0
        self.fights += 1
        self.wins[fight.winner] += 1
        self.rounds[rounds] += 1
        self.dropped.update(dropped)
        for key, (dead, left) in fates.items():
            self.took_part[key] += 1
            self.died[key] += dead
            self.left[key] += left
        drops, deaths = len(members & dropped), sum(fates[key][0] for key in members)
        self.drops[drops] += 1
        self.deaths[deaths] += 1
        self.health[share] += 1
        won = fight.winner == fight.arena.party
        self.outcomes.append(Outcome(won, not won and fight.winner is not None, drops > 0, deaths > 0, share, rounds))
        harm = (not won, deaths, drops, -share)
        self._note(
            {"worst": (*harm, -number), "best": (*[-each for each in harm], -number), "longest": (rounds, -number)}
        )


def _fate(fight: Fight, who: Creature) -> tuple[bool, int]:
    dead, whole = fight.has_died(who), fight.arena.whole[who.id]
    return dead, 0 if dead or "down" in who.stats.flags else WHOLE * min(fight.health(who), whole) // whole


def fight_out(encounter: Encounter, seed: int, numbers: range) -> Results:
    results, arenas = Results(), arenas_of(encounter)

    def table(number: int, arena: Arena, world: World, place: int) -> KeyedTable:
        return KeyedTable(arena, world, Streams(seed, number, place), results.spent, results.harm)

    for number in numbers:
        results.count(play(arenas, partial(table, number)), number)
    return results
