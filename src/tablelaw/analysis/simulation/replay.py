"""One simulated fight again, with the same dice, told as play would tell it."""

from collections.abc import Sequence
from math import floor
from typing import Any

from tablelaw.analysis.simulation.arena import arena_of
from tablelaw.analysis.simulation.encounter import Tactics, encounter_of
from tablelaw.analysis.simulation.fight import Fight, dice_for
from tablelaw.analysis.simulation.runner import MAX_FIGHTS, MAX_SEED
from tablelaw.analysis.tactics.spending import by_tactic
from tablelaw.campaign.play.live import LiveTable
from tablelaw.campaign.play.sitting import Sitting
from tablelaw.campaign.records import Action, Draw, Entry, Job, Tape
from tablelaw.campaign.storage.state import State
from tablelaw.engine.commands import Task
from tablelaw.engine.creature import Creature
from tablelaw.engine.rolls import Roll
from tablelaw.engine.table import Chosen, Table
from tablelaw.errors import Refusal


class Narrator(LiveTable):
    """It rolls and tells as the live table does, and decides and carries on as an unattended one."""

    spending = "pass"
    freeze, decide, ruling = Table.freeze, Table.decide, Table.ruling
    forbid, today = Table.forbid, Table.today

    def ask(self, who: Creature, options: Sequence[Chosen], prompt: str, roll: Roll | None) -> Chosen | None:
        return by_tactic(self.spending, who, options, roll)

    def perform(self, command: Task) -> None:
        told = len(self.events)
        try:
            super().perform(command)
        except Refusal:
            del self.events[told:]
            raise


def replay(state: State, seed: int, number: int, tactics: Tactics | None = None) -> dict[str, Any]:
    """The fight of this number in a simulation with this seed."""
    if not (1 <= number <= MAX_FIGHTS and 0 <= seed <= MAX_SEED):
        raise Refusal(f"Fights are numbered from 1 to {MAX_FIGHTS:,}, and seeds go from 0 to {MAX_SEED:,}.")
    arena, source = arena_of(encounter_of(state, tactics or Tactics())), dice_for(seed, number)

    def draw(label: str, who: Creature, sides: int) -> Draw:
        return Draw(label, who.id, sides, floor(source.random() * sides) + 1, "")

    sitting = Sitting(State(arena.state.world.copy(), arena.state.rules), Entry(0, 0, "simulate"), draw)
    table = Narrator(sitting, Action(0, "simulate", Job("")), Task(), Tape(), "")
    table.spending = arena.encounter.spending
    fight = Fight(arena, table, source)
    fight.play()
    return {
        "number": number,
        "seed": seed,
        "winner": fight.winner,
        "rounds": fight.rounds,
        "dropped": [who.name for who in fight.everyone if who.id in fight.dropped],
        "dead": [who.name for who in fight.everyone if fight.has_died(who)],
        "events": [each.text for each in table.events],
    }
