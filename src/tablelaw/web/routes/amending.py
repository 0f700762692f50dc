"""Correcting an earlier command from the log: its switches and numbers, its dice, or striking it out."""

from typing import Any

from msgspec.structs import asdict, replace

from tablelaw.campaign.amend import Correction, amend, standing_move
from tablelaw.campaign.amend_rerun import command_of
from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.state import ruleset
from tablelaw.engine.commands import Command
from tablelaw.errors import Refusal
from tablelaw.views.amendment import amendment_view, summary_lines
from tablelaw.views.forms import Field, fields_of
from tablelaw.web.giving import Given, checked_value, once
from tablelaw.web.rendering import render
from tablelaw.web.routing import Routes, Visit

MAX_ENTRIES_BACK = 500  # all that follow are run again, while the table waits
routes = Routes()


class Amending(Given):
    entry: int = 0
    strike: bool = False
    why: str = ""


def _as_it_stands(campaign: Campaign, entry: int) -> tuple[Command | None, dict[str, Field]]:
    """The command, if a rule provides it, and those of its fields that can be changed here."""
    with campaign.store.transaction():
        if not 0 < entry <= campaign.store.latest():
            raise Refusal(f"The log has no entry {entry}.")
        if campaign.store.latest() - entry > MAX_ENTRIES_BACK:
            raise Refusal(f"That is over {MAX_ENTRIES_BACK} entries back. Use `tablelaw amend` in the terminal.")
        script, place = standing_move(campaign.store, entry)
    move, rules = script.moves[place], ruleset(script.before["rules"])
    if move.command not in rules.commands:
        return None, {}
    command = command_of(move, rules)
    return command, {field.name: field for field in fields_of(type(command)) if field.type is not str}


def _correction(campaign: Campaign, given: Amending) -> Correction:
    command, fields = _as_it_stands(campaign, given.entry)
    values = {
        name: checked_value(field, given.fields[name]) if name in given.fields else field.default
        for name, field in fields.items()
        if name in given.fields or not field.required
    }
    changed = replace(command, **values) if command else None
    if given.strike:
        return Correction(given.entry, strike=True, force=given.force, why=given.why)
    return Correction(
        given.entry, None if changed == command else changed, given.dice, force=given.force, why=given.why
    )


@routes.add("GET", "/dialogs/amend", "gm", cost=5)
def form(visit: Visit) -> str:
    campaign, entry = visit.hub.campaign, visit.number("entry", 0)
    command, fields = _as_it_stands(campaign, entry)
    values = asdict(command) if command else {}
    return render("dialogs/amend", entry=campaign.store.entry(entry), fields=fields.values(), values=values)


@routes.add("POST", "/dialogs/amendment", "gm", cost=5)
def preview(visit: Visit) -> str:
    campaign, given = visit.hub.campaign, visit.json(Amending)
    correction = _correction(campaign, given)
    if not (correction.command or correction.dice or correction.strike):
        return ""
    view = amendment_view(amend(campaign, correction, apply=False))
    return render("dialogs/amendment", story=view["events"], summary=[*view["notes"], *summary_lines(view)])


@routes.add("POST", "/dialogs/amend", "gm", cost=5)
def apply(visit: Visit) -> dict[str, Any]:
    campaign, given = visit.hub.campaign, visit.json(Amending)
    return once(visit.now, None, given.version, lambda: amend(campaign, _correction(campaign, given), True).outcome)
