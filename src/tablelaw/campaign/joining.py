"""From what was read to the command that brings it to the table, for the terminal and the web alike."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from tablelaw.campaign.campaign import Campaign, Outcome
from tablelaw.engine.commands import Command
from tablelaw.errors import Refusal
from tablelaw.rules.core.roster import Add, Update
from tablelaw.sheets.reading import Reading
from tablelaw.sheets.writing import differences
from tablelaw.text import one_line


def bring_in(
    campaign: Campaign,
    readings: Sequence[Reading],
    submit: Callable[[Command], Outcome],
    *,
    name: str | None = None,
    player: str | None = None,
    pc: bool = False,
    side: str | None = None,
    update: str | None = None,
    **joining: Any,
) -> Outcome:
    """With `pc`, a sheet that names no player is run by one called after it. `joining` holds fields of Add."""
    if len(readings) > 1 and (name or update):
        raise Refusal(f"That holds {len(readings)} creatures, and {'--name' if name else '--update'} is for one.")
    old = campaign.state().world.find(update).sheet if update else None
    sheets = []
    for sheet in (reading.sheet for reading in readings):
        if old:  # a stat block says nothing of these
            sheet = replace(sheet, name=old.name, player=sheet.player or old.player, rank=sheet.rank or old.rank)
        called = one_line(name or sheet.name)
        runner = one_line(player or "") or sheet.player or (called if pc else None)
        sheets.append(replace(sheet, name=called, player=runner, side=one_line(side or "") or sheet.side))
    outcome = submit(Update(update, sheets[0]) if update else Add(tuple(sheets), **joining))
    outcome.notes += [f"{reading.sheet.name}: {warning}" for reading in readings for warning in reading.warnings]
    if old:
        outcome.reported["differences"] = differences(old, sheets[0])
        outcome.notes += outcome.reported["differences"] or ["The sheet is as it was."]
    return outcome
