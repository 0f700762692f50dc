"""What a party does between two fights."""

from collections.abc import Iterator

from tablelaw.analysis.simulation.fight import Fight
from tablelaw.analysis.tactics import bouts
from tablelaw.analysis.tactics.choosing import in_need
from tablelaw.analysis.tactics.moves import Move
from tablelaw.analysis.tactics.repertoire import SELF
from tablelaw.engine.state.creature import Creature
from tablelaw.rules.core.creatures.roster import dismiss
from tablelaw.rules.core.time.clock import Wait
from tablelaw.rules.core.time.turns import FightEnd
from tablelaw.rules.sf1.health.short_rest import Recuperate

RESPITE = (
    "Between fights the party heals, and ten minutes pass. Wands and free cures are used until one would mostly be"
    " wasted. Slots, daily uses and potions go only to those who are down or under half of full health."
)
RECUPERATING = "One who has lost half their Stamina recuperates, unless that would take their last Resolve Point."
MOST_CURES = 60  # for one patient, since a cure that costs nothing may also do nothing


def recover(fight: Fight, party: list[Creature]) -> None:
    """The fight ends, and all but the party leave."""
    table = fight.table
    table.perform(FightEnd())
    for key in [key for key, who in table.world.creatures.items() if who not in party]:
        if who := table.world.creatures.get(key):  # another may have taken it along
            dismiss(table, who)
    living = [who for who in party if who.id in table.world.creatures and not who.has("dead")]
    for patient in sorted(living, key=lambda who: (not who.has("down"), fight.health(who))):
        for _ in range(MOST_CURES):
            before = fight.health(patient), patient.stats.conditions
            treated = any(_treat(fight, *cure, patient, living) for cure in _cures(fight, patient, living))
            if not treated or before == (fight.health(patient), patient.stats.conditions):
                break
    able = [who for who in living if not who.has("down")]
    for who in able:
        bouts.recover(table, who)
    recuperate = table.rules.has("short-rest")
    winded = [who.id for who in able if recuperate and who["resolve"] > 1 and 2 * who["stamina"] < who.stats["stamina"]]
    if not (winded and bouts.attempt(table, able[0], Recuperate(tuple(winded)))):
        table.perform(Wait("10m"))


def _wounds(fight: Fight, who: Creature) -> tuple[int, int]:
    """What it has lost of the pool that cures restore, and the whole of that."""
    pool = next((pool for pool in fight.arena.pools[who.id] if pool != "stamina"), "hp")
    return who.stats[pool] - who[pool], who.stats[pool]


def _cures(fight: Fight, patient: Creature, party: list[Creature]) -> Iterator[tuple[Creature, Move]]:
    """Those that are worth using now: the cheap ones first, and then the weakest, which are missed least in a fight."""
    book, (lost, whole), found = fight.book, _wounds(fight, patient), []
    if patient.has("dead") or not (lost > 0 or in_need(patient)):
        return
    for healer in [who for who in party if not who.has("down")]:
        kind = book.kind[healer.id]
        for move in book.cures(kind):
            if move.affordable(healer) and (move.aim != "self" or healer is patient):
                heals = book.heals(kind, move, SELF if healer is patient else book.kind[patient.id])
                cheap = not move.pool or bool(move.words.get("wand"))
                if heals and (patient.has("down") or 2 * lost > (heals if cheap else whole)):
                    found.append(((not cheap, bool(move.pool), heals), healer, move))
    yield from (each[1:] for each in sorted(found, key=lambda each: each[0]))


def _treat(fight: Fight, healer: Creature, move: Move, patient: Creature, party: list[Creature]) -> bool:
    """Whether the rules allow it."""
    others = [who.id for who in party if who is not patient and not who.has("dead")][: move.most - 1]
    healer.used.clear()
    if not bouts.attempt(fight.table, healer, move.command(healer.id, [patient.id, *others])):
        return False
    fight.used.append((healer.id, f"{move.name} between fights"))
    return True
