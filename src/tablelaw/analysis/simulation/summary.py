"""Many fights of one encounter, summed up as plain data."""

from collections import Counter
from typing import Any

from msgspec.structs import asdict

from tablelaw.analysis import estimates
from tablelaw.analysis.estimates import Estimate
from tablelaw.analysis.simulation.arena import Arena
from tablelaw.analysis.simulation.day import arenas_of
from tablelaw.analysis.simulation.encounter import Encounter, Tactics, encounter_of, unnumbered
from tablelaw.analysis.simulation.respite import RECUPERATING, RESPITE
from tablelaw.analysis.simulation.results import WHOLE, Results
from tablelaw.analysis.simulation.runner import Progress, Runner
from tablelaw.analysis.tactics.assumptions import assumed, is_lethal, omitted
from tablelaw.campaign.storage.state import State
from tablelaw.engine.figures import figures
from tablelaw.engine.state.creature import Creature

MEASURES = {
    "win": "party wins",
    "defeat": "party loses",
    "drop": "a PC drops",
    "death": "a PC dies",
    "health": "health left",
    "rounds": "rounds",
}


def simulate(
    state: State,
    fights: int = 1_000,
    seed: int | None = None,
    *,
    jobs: int = 1,
    tactics: Tactics | None = None,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """The state is left as it is. `progress(done, planned)` may return true to stop with the result so far."""
    encounter = encounter_of(state, tactics or Tactics())
    with Runner(fights, seed, jobs, progress) as runner:
        results = runner.run(encounter)
    runner.require(results.fights)
    arenas, fought = arenas_of(encounter), results.fights
    arena, everyone = arenas[0], {who.id: who for each in arenas for who in each.fighters}
    wins = {side: estimates.share(results.wins[side], fought) for side in arena.targeting}
    return {
        **about(encounter, runner),
        "rules": state.rules.config.title or state.rules.config.base,
        "fights": fought,
        "attacks": results.attacks,
        "under_way": state.world.fight is not None,
        "win": {side: each.value for side, each in wins.items()},
        "win_interval": {side: each.interval for side, each in wins.items()},
        "stalemates": results.wins[None],
        "measures": {name: each._asdict() for name, each in measures(results, arena.party).items()},
        "rounds": {str(rounds): count / fought for rounds, count in sorted(results.rounds.items())},
        "creatures": [_fate(results, who) for who in everyone.values() if results.took_part[who.id]],
        "threats": _threats(results, everyone, arena.party),
        "day": [_leg(results, place, each) for place, each in enumerate(arenas) if each.encounter.name],
        "notable": {title: -claim[-1] for title, claim in results.notable.items()},
    }


def about(encounter: Encounter, runner: Runner) -> dict[str, Any]:
    """What every report of simulated fights states."""
    arenas = arenas_of(encounter)
    arena, assumptions = arenas[0], list(dict.fromkeys(line for each in arenas for line in assumed(each)))
    if encounter.later:
        assumptions.append(RESPITE + f" {RECUPERATING}" * arena.state.rules.has("short-rest"))
    return {
        "seed": runner.seed,
        "seconds": runner.seconds,
        "stopped": runner.stopped,
        "party": encounter.party,
        "targeting": dict(encounter.targeting),
        "spending": encounter.spending,
        "tactics": dict(encounter.styles),
        "melee": asdict(encounter.melee),
        "lethal": is_lethal(arena.state.rules),
        "assumptions": assumptions,
        "left_out": {name: powers for each in arenas for name, powers in omitted(each).items()},
        "encounters": [each.encounter.name for each in arenas if each.encounter.name],
    }


def measures(results: Results, party: str) -> dict[str, Estimate]:
    """How the party fares: the chances of each outcome, the mean share of its health left, and the mean rounds."""
    fights = results.fights
    return {
        "win": estimates.share(results.wins[party], fights),
        "defeat": estimates.share(fights - results.wins[party] - results.wins[None], fights),
        "drop": estimates.share(fights - results.drops[0], fights),
        "death": estimates.share(fights - results.deaths[0], fights),
        "health": estimates.mean(results.health, WHOLE).within(0.0, 1.0),
        "rounds": estimates.mean(results.rounds).within(0.0),
    }


def _threats(results: Results, everyone: dict[str, Creature], party: str) -> list[dict[str, Any]]:
    """The damage that each kind of foe does to the party with each power or weapon, from the most down."""
    harm = Counter[tuple[str, str]]()
    for (key, power), amount in results.harm.items():
        if key in everyone and everyone[key].side != party:
            harm[unnumbered(everyone[key].name), power] += amount
    return [
        {"foe": foe, "power": power, "damage": amount / results.fights, "share": amount / harm.total()}
        for (foe, power), amount in sorted(harm.items(), key=lambda item: (-item[1], item[0]))
    ]


def _leg(results: Results, place: int, arena: Arena) -> dict[str, Any]:
    """One fight of a day. Its figures are of the days that came so far, and None if none did."""
    fought = results.legs[place, "fought"]
    units = {"win": 1, "drop": 1, "health": WHOLE, "rounds": 1}
    means = {name: results.legs[place, name] / unit / fought if fought else None for name, unit in units.items()}
    return {"name": arena.encounter.name, "reached": fought / results.fights, **means}


def _fate(results: Results, who: Creature) -> dict[str, Any]:
    """In the fights that it took part in."""
    fights = results.took_part[who.id]

    def each_fight(counts: Counter[tuple[str, str]], labels: dict[str, str]) -> dict[str, float]:
        return {
            labels.get(what, what): count / fights for (key, what), count in sorted(counts.items()) if key == who.id
        }

    labels = {each.pool: each.label for each in figures(who) if each.pool and each.label}
    drop, die = (estimates.share(counts[who.id], fights) for counts in (results.dropped, results.died))
    return {
        "name": who.name,
        "side": who.side,
        "pc": who.pc,
        "drop": drop.value,
        "drop_interval": drop.interval,
        "die": die.value,
        "die_interval": die.interval,
        "health": results.left[who.id] / WHOLE / fights,
        "spent": each_fight(results.spent, labels),
        "actions": each_fight(results.used, {}),
    }
