"""Fights in a row. The party carries its wounds, slots and points from each to the next, and heals between them."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from tablelaw.analysis.simulation.arena import Arena
from tablelaw.analysis.simulation.encounter import Encounter
from tablelaw.analysis.simulation.fight import Fight
from tablelaw.analysis.simulation.respite import recover
from tablelaw.engine.state.world import World
from tablelaw.engine.table import Table


@lru_cache(maxsize=2)
def arenas_of(encounter: Encounter) -> list[Arena]:
    """One for each fight of the day."""
    return [Arena(each) for each in (encounter, *encounter.later)]


def play(arenas: list[Arena], table_for: Callable[[Arena, World, int], Table]) -> Iterator[Fight]:
    """Each fight as it ends, up to the first that the party does not win. `table_for` also gets the fight's place."""
    last: Fight | None = None
    for place, arena in enumerate(arenas):
        world = arena.state.world.copy()
        if last:
            party = [who for who in last.everyone if who.id in world.creatures]
            recover(last, party)
            world.creatures |= {who.id: who for who in party}
            world.clock, world.tally = last.table.world.clock, last.table.world.tally
        last = Fight(arena, table_for(arena, world, place))
        last.play()
        yield last
        if last.winner != arena.party:
            return
