"""A turn as the simulator would play it, for the GM to accept or change."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from tablelaw.analysis.simulation.arena import Arena
from tablelaw.analysis.simulation.encounter import Tactics, encounter_of
from tablelaw.analysis.simulation.fight import Fight
from tablelaw.analysis.tactics.closing import fitted
from tablelaw.analysis.tactics.style import Melee
from tablelaw.analysis.tactics.unattended import RandomTable
from tablelaw.campaign.storage.state import State
from tablelaw.engine.commands import Command, Task


class _Noting(RandomTable):
    """It keeps the commands that the rules allowed."""

    given: list[Command]

    def perform(self, command: Task) -> None:
        super().perform(command)
        if isinstance(command, Command):
            self.given.append(command)


def propose(state: State, keys: Sequence[str]) -> list[Command]:
    """What these creatures of the fight under way would do now. The same state gives the same answer."""
    arena, source = Arena(encounter_of(state, Tactics(melee=Melee(flanking=0)))), Random(state.world.clock)
    table = _Noting(arena.state.world, arena.state.rules, "pass", source, Counter())
    table.given = []
    Fight(arena, table).take_turns(keys)
    return fitted(state, table.given)
