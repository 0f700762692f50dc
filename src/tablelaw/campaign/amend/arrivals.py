"""Which creatures of a prepared encounter are the same ones, once some of what was prepared has been struck."""

import re
from contextlib import suppress
from typing import Any

from tablelaw.campaign.amend.moves import Move
from tablelaw.campaign.storage.state import ENCOUNTER, inflate, revive
from tablelaw.engine.rehearsal import Rehearsal
from tablelaw.engine.state.prepared import Prepared
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.encounters import Prepare, bring_on, encounter_named
from tablelaw.text import slug

NOBODY = ""


def _kind(name: str) -> str:
    return slug(re.sub(r" [0-9]+$", "", name))


class Arrivals:
    """Prepared creatures have no ids until they come, so they are followed by their kind and their place among it."""

    def __init__(self) -> None:
        self._gaps: dict[tuple[str, str], tuple[int, int]] = {}  # by encounter and kind: after how many, and how many

    def strike(self, move: Move, values: dict[str, Any]) -> None:
        """`values` is the state just before the move."""
        if move.command != Prepare.key:
            return
        command = revive(move.fields, Prepare)
        add, name = command.addition, slug(command.encounter)
        groups = revive(values[ENCOUNTER + name], Prepared).groups if ENCOUNTER + name in values else ()
        for kind in (_kind(sheet.name) for sheet in add.sheets):
            kin = [each for each in groups if _kind(each.sheet.name) == kind]
            joined = (at for at, each in enumerate(kin) if (each.hidden, each.waiting) == (add.hidden, add.waiting))
            self._gaps[name, kind] = sum(each.count for each in kin[: next(joined, len(kin)) + 1]), add.count

    def paired(self, move: Move, values: dict[str, Any]) -> dict[str, str]:
        """For each of those whom a move brought from encounters, the id that it is about to have."""
        if not (move.added and move.fields.get("encounters")):
            return {}
        state, pairs = inflate(values), dict[str, str]()
        trial = Rehearsal(state.world, state.rules)
        for typed in move.fields["encounters"]:
            with suppress(Refusal):  # nothing is left of it, as the move itself will say
                name, came = slug(encounter_named(trial.world, typed).name), bring_on(trial, [typed])
                for kind in dict.fromkeys(map(_kind, move.added.values())):
                    new = [who.id for who in came if _kind(who.name) == kind]
                    at, count = self._gaps.pop((name, kind), (0, 0))
                    old = [key for key, each in move.added.items() if _kind(each) == kind and key not in pairs]
                    pairs |= zip(old, [*new[:at], *[NOBODY] * count, *new[at:]], strict=False)
        return dict.fromkeys(move.added, NOBODY) | pairs
