"""Correcting an earlier command from the log: any of its fields, its dice, or striking it out."""

from typing import Any

from msgspec.structs import asdict, replace

from tablelaw.campaign.amend.amending import Correction, amend
from tablelaw.campaign.amend.reach import Reached, standing_action
from tablelaw.campaign.amend.rerun import command_of
from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.play.binding import present
from tablelaw.campaign.storage.state import ruleset
from tablelaw.commands.fields import candidates, fields_of
from tablelaw.commands.reading.values import read_value, require_filled
from tablelaw.engine.commands import Command
from tablelaw.engine.state.creature import Creature
from tablelaw.errors import Refusal
from tablelaw.views.amendment import amendment_view, summary_lines
from tablelaw.web.door.routing import Routes, Visit
from tablelaw.web.drawing.rendering import render
from tablelaw.web.giving import Given, once

MAX_ENTRIES_BACK = 500  # all that follow are run again, while the table waits
routes = Routes()


class Amending(Given):
    entry: int = 0
    strike: bool = False
    why: str = ""


def _reached(campaign: Campaign, entry: int) -> tuple[Reached, Command | None]:
    """The action that the entry is part of, and its command if a rule provides it."""
    with campaign.store.transaction():
        if not 0 < entry <= campaign.store.latest():
            raise Refusal(f"The log has no entry {entry}.")
        if campaign.store.latest() - entry > MAX_ENTRIES_BACK:
            raise Refusal(f"That is over {MAX_ENTRIES_BACK} entries back. Use `tablelaw amend` in the terminal.")
        reached = standing_action(campaign.store, entry)
    rules = ruleset(reached.script.before["rules"])
    return reached, command_of(reached.move, rules) if reached.move.command in rules.commands else None


def _correction(campaign: Campaign, given: Amending) -> Correction:
    """The form sends the switches that are on, the numbers that are filled in, and the words that were changed."""
    _, command = _reached(campaign, given.entry)
    if given.strike:
        return Correction(given.entry, strike=True, force=given.force, why=given.why)
    values = {}
    for field in fields_of(type(command)) if command else ():
        if field.name in given.fields:
            values[field.name] = read_value(field, given.fields[field.name])
        elif field.type is not str and not field.required:
            values[field.name] = field.default
        if field.name in values:
            require_filled([field], values)
    changed = replace(command, **values) if command else None
    return Correction(
        given.entry, None if changed == command else changed, given.dice, force=given.force, why=given.why
    )


def _listable(who: Creature) -> str:
    """The form splits its lists at commas."""
    return who.id if "," in who.name else who.name


@routes.add("GET", "/dialogs/amend", "gm", cost=5)
def form(visit: Visit) -> str:
    reached, command = _reached(visit.hub.campaign, visit.number("entry", 0))
    state, move = visit.now.state, reached.move
    whom = {typed: who for typed, key in (move.named or {}).items() if (who := present(state.world, key))}
    fields, actor = fields_of(type(command)) if command else [], whom.get(getattr(command, "name", ""))
    options = {
        field.name: candidates(state, field.word.names, actor, state.world.creatures.values()) for field in fields
    }
    values = asdict(command) if command else {}
    for field in fields:
        if field.type is str:
            words = values[field.name] if field.many else [values[field.name] or ""]
            names = whom if field.word.names == "creature" else {}
            values[field.name] = ", ".join(_listable(names[each]) if each in names else str(each) for each in words)
    drawn = {"fields": fields, "values": values, "options": options, "labels": sorted(state.rules.labels)}
    return render("dialogs/amend", move=move, story=reached.story(), **drawn)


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
