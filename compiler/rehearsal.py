"""Fights among the samples, under every ruleset. They show what to compile, and then that it was compiled rightly."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from tablelaw import samples
from tablelaw.analysis import repertoire
from tablelaw.analysis.arena import Arena
from tablelaw.analysis.encounter import Tactics, encounter_of, gathered
from tablelaw.analysis.repertoire import try_out
from tablelaw.analysis.results import fight_out
from tablelaw.engine.ruleset import Config
from tablelaw.engine.world import MINUTE
from tablelaw.rules.catalog import RULESETS
from tablelaw.rules.core.roster import Add

ENTRIES: list[Callable[..., Any]] = [fight_out, try_out]  # what `quickest` is asked for
FIGHTS = 12
BUSY = 30  # calls in the whole rehearsal; to compile what is rarer would only slow the install


class Rehearsal:
    def __init__(self) -> None:
        repertoire.TRIALS = 3  # the fighters need not be clever
        self.arenas = []
        for name, preset in RULESETS.items():
            sheets = samples.creatures(preset.game)
            party, foes = (tuple(sheet for sheet in sheets if bool(sheet.player) == pc) for pc in (True, False))
            for crowd, tactics in ((1, Tactics()), (2, Tactics(("spread",), "freely"))):
                state = gathered(Config(name), [Add(party, crowd), Add(foes, 2 * crowd - 1)])
                state.world.clock = MINUTE - 2  # so that a minute passes, as it does in a long fight
                self.arenas.append(Arena(encounter_of(state, tactics)))

    def run(self, compiled: Mapping[Any, Any] = {}) -> str:
        """All that came of it, in Python or through the compiled entries. As text, 1 differs from 1.0."""
        fighting, trying = (compiled.get(entry, entry) for entry in ENTRIES)
        outcomes = []
        for arena in self.arenas:
            who, foe = arena.fighters[0].id, arena.fighters[-1].id
            command = arena.repertoire[who, foe, 1][0].command
            outcomes.append(fighting(arena, 1, range(FIGHTS)))
            outcomes.append(trying(arena.state, command, [foe], arena.pools[foe], Random()))
        return repr(outcomes)
