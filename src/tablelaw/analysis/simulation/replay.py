"""One simulated fight again, with the same dice, told as play would tell it."""

from collections.abc import Sequence
from math import floor
from typing import Any

from tablelaw.analysis.simulation.arena import Arena
from tablelaw.analysis.simulation.day import arenas_of, play
from tablelaw.analysis.simulation.encounter import Tactics, encounter_of
from tablelaw.analysis.simulation.runner import MAX_FIGHTS, MAX_SEED
from tablelaw.analysis.simulation.streams import Streams
from tablelaw.analysis.tactics.spending import by_tactic
from tablelaw.campaign.play.live import LiveTable
from tablelaw.campaign.play.sitting import Sitting
from tablelaw.campaign.records import Action, Draw, Entry, Job, Tape
from tablelaw.campaign.storage.state import State
from tablelaw.engine.commands import Task
from tablelaw.engine.rolls import Roll
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import World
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
    arenas, tables = arenas_of(encounter_of(state, tactics or Tactics())), list[Narrator]()

    def narrator(arena: Arena, world: World, place: int) -> Narrator:
        streams = Streams(seed, number, place)

        def draw(label: str, who: Creature, sides: int) -> Draw:
            return Draw(label, who.id, sides, floor(streams[who.id, label]() * sides) + 1, "")

        sitting = Sitting(State(world, arena.state.rules), Entry(0, 0, "simulate"), draw)
        tables.append(Narrator(sitting, Action(0, "simulate", Job("")), Task(), Tape(), ""))
        tables[-1].spending = arena.encounter.spending
        if len(arenas) > 1:
            tables[-1].headline(f"Fight {place + 1} of the day: {arena.encounter.name}.")
        return tables[-1]

    fights = list(play(arenas, narrator))
    everyone = {who.id: (who, fight) for fight in fights for who in fight.everyone}
    dropped = set[str]().union(*(fight.dropped for fight in fights))
    return {
        "number": number,
        "seed": seed,
        "winner": fights[-1].winner,
        "rounds": sum(fight.rounds for fight in fights),
        "dropped": [who.name for who, _ in everyone.values() if who.id in dropped],
        "dead": [who.name for who, fight in everyone.values() if fight.has_died(who)],
        "events": [each.text for table in tables for each in table.events],
    }
