"""From what was read to the command that brings it to the table, for the terminal and the web alike."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from tablelaw.campaign.campaign import Campaign, Outcome
from tablelaw.campaign.updating import Revision, revise
from tablelaw.engine.commands import Command
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.encounters import Prepare
from tablelaw.rules.core.creatures.roster import Add
from tablelaw.sheets.reading import Reading
from tablelaw.sheets.sheet import Sheet
from tablelaw.text import one_line

# The options that only a new creature takes, and their defaults.
_FOR_NEWCOMERS = {"count": (1,), "owner": ("",), "rounds": (0, ""), "waiting": (False,), "encounter": (None,)}


def bring_in(
    campaign: Campaign,
    readings: Sequence[Reading],
    submit: Callable[[Command], Outcome],
    *,
    update: str | None = None,
    encounter: str | None = None,
    **how: Any,
) -> Outcome:
    """`how` holds the options of `add`."""
    if update:
        revision = revision_of(campaign, readings, update, encounter=encounter, **how)
        outcome = submit(revision.command)
        outcome.reported |= {"differences": revision.differences, "kept": revision.kept}
        outcome.notes += revision.lines()
    else:
        addition = _addition([reading.sheet for reading in readings], **how)
        outcome = submit(addition if encounter is None else Prepare(encounter, addition))
    outcome.notes += [f"{reading.sheet.name}: {warning}" for reading in readings for warning in reading.warnings]
    return outcome


def revision_of(campaign: Campaign, readings: Sequence[Reading], update: str, **how: Any) -> Revision:
    """What `add --update` would do."""
    if len(readings) != 1:
        raise Refusal(f"That holds {len(readings)} creatures.", "{--update} is for one.")
    for option, defaults in _FOR_NEWCOMERS.items():
        if how.pop(option, defaults[0]) not in defaults:
            raise Refusal("That is for a new creature.", f"{{--{option}}} does not go with {{--update}}.")
    return revise(campaign, update, readings[0].sheet, **how)


def _addition(
    read: list[Sheet],
    *,
    name: str | None = None,
    player: str | None = None,
    pc: bool = False,
    side: str | None = None,
    overwrite: bool = False,
    **joining: Any,
) -> Add:
    """With `pc`, a sheet that names no player is run by one called after it. `joining` holds fields of Add."""
    if len(read) > 1 and name:
        raise Refusal(f"That holds {len(read)} creatures.", "{--name} is for one.")
    if overwrite:
        raise Refusal("A new creature has nothing to overwrite.", "{--overwrite} goes with {--update}.")
    sheets = []
    for sheet in read:
        called = one_line(name or sheet.name)
        runner = one_line(player or "") or sheet.player or (called if pc else None)
        sheets.append(replace(sheet, name=called, player=runner, side=one_line(side or "") or sheet.side))
    return Add(tuple(sheets), **joining)
