"""What many fights add up to. It is all whole numbers, so the order of adding makes no difference."""

from collections import Counter
from dataclasses import dataclass, field, fields

from tablelaw.analysis.simulation.arena import Arena
from tablelaw.analysis.simulation.fight import Fight, dice_for
from tablelaw.analysis.tactics.unattended import RandomTable

WHOLE = 1_000  # health is counted in thousandths


@dataclass(slots=True)
class Results:
    fights: int = 0
    attacks: int = 0
    wins: Counter[str | None] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    dropped: Counter[str] = field(default_factory=Counter)
    died: Counter[str] = field(default_factory=Counter)
    left: Counter[str] = field(default_factory=Counter)  # of each creature's health
    spent: Counter[tuple[str, str]] = field(default_factory=Counter)
    used: Counter[tuple[str, str]] = field(default_factory=Counter)
    # These three count fights by how the party came out of them.
    drops: Counter[int] = field(default_factory=Counter)
    deaths: Counter[int] = field(default_factory=Counter)
    health: Counter[int] = field(default_factory=Counter)
    # By title: how well the fight deserves it, and then its number negated, so that the first of equals holds it.
    notable: dict[str, tuple[int, ...]] = field(default_factory=dict)

    def plus(self, other: "Results") -> "Results":
        counts = [each.name for each in fields(self) if each.name != "notable"]
        both = Results(**{name: getattr(self, name) + getattr(other, name) for name in counts})
        both._note(self.notable)
        both._note(other.notable)
        return both

    def _note(self, claims: dict[str, tuple[int, ...]]) -> None:
        for title, claim in claims.items():
            self.notable[title] = max(claim, self.notable.get(title, claim))

    def count(self, fight: Fight, number: int) -> None:
        arena, drops, deaths, health = fight.arena, 0, 0, []
        self.fights += 1
        self.wins[fight.winner] += 1
        self.rounds[fight.rounds] += 1
        self.dropped.update(fight.dropped)
        self.used.update(fight.used)
        for who in fight.everyone:
            dead, left = fight.has_died(who), 0
            if dead:
                self.died[who.id] += 1
            elif "down" not in who.stats.flags:
                left = WHOLE * min(fight.health(who), arena.whole[who.id]) // arena.whole[who.id]
                self.left[who.id] += left
            if who.id in arena.members:
                drops += who.id in fight.dropped
                deaths += dead
                health.append(left)
        share = sum(health) // (len(health) or 1)
        self.drops[drops] += 1
        self.deaths[deaths] += 1
        self.health[share] += 1
        harm = (fight.winner != arena.party, deaths, drops, -share)
        self._note(
            {
                "worst": (*harm, -number),
                "best": (*[-each for each in harm], -number),
                "longest": (fight.rounds, -number),
            }
        )


def fight_out(arena: Arena, seed: int, numbers: range) -> Results:
    results = Results()
    for number in numbers:
        source = dice_for(seed, number)
        table = RandomTable(
            arena.state.world.copy(), arena.state.rules, arena.encounter.spending, source, results.spent
        )
        fight = Fight(arena, table, source)
        fight.play()
        results.count(fight, number)
        results.attacks += table.attacks
    return results
