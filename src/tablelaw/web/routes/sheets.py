"""A creature's sheet, its editor, and the changes that players propose."""

from typing import Annotated, Any

from msgspec import Meta, Struct, to_builtins
from msgspec.structs import replace

from tablelaw.campaign.hosting.proposals import Draft, Proposal, put
from tablelaw.engine.figures import figures
from tablelaw.engine.state.creature import Creature
from tablelaw.rules.core.creatures.fiat import settable
from tablelaw.text import one_line
from tablelaw.views.projection import creature_view
from tablelaw.web import giving
from tablelaw.web.door.refusals import Stale
from tablelaw.web.door.routing import Routes, Visit
from tablelaw.web.drawing import screens
from tablelaw.web.drawing.rendering import render
from tablelaw.web.drawing.sheet import effects_in_words, sheet_of
from tablelaw.web.drawing.table.cards import card_of
from tablelaw.web.drawing.table.proposals import changed_lines, pending
from tablelaw.web.editor.layout import layout
from tablelaw.web.editor.suggestions import suggestions
from tablelaw.web.editor.trying import audited, doubts, subject, tried
from tablelaw.web.live.hub import Watch
from tablelaw.web.live.snapshot import version_of
from tablelaw.web.routes.pages import page

routes = Routes()
Json = dict[str, Any]
MAX_REASON = 300


class Sent(Struct, forbid_unknown_fields=True):
    draft: Draft
    version: int | None = None


class Decided(giving.Versioned):
    id: str = ""
    reason: Annotated[str, Meta(max_length=MAX_REASON)] = ""


@routes.add("GET", "/dialogs/sheet", "player")
def sheet(visit: Visit) -> str:
    now, viewer = visit.now, visit.viewer
    who = now.find(visit.query("name"), viewer)
    card, own = card_of(now, who, viewer), viewer in (None, who.player)
    return render(
        "dialogs/sheet",
        card=card,
        gm=viewer is None,
        own=own,
        view=creature_view(now.state, who, viewer),
        sheet=sheet_of(who) if card.open else None,
        effects=effects_in_words(who),
        editable=settable(who) if own and now.may(viewer, "edit") else {},
        levels="level" in giving.commands_for(now, viewer) and (who.pc or viewer is None),
    )


@routes.add("GET", "/editor", "player", cost=2)
def editor(visit: Visit) -> str:
    now, viewer = visit.now, visit.viewer
    who = subject(now, viewer, visit.query("name"))
    parts = layout(now.state.rules, who.sheet, viewer is None)
    among = dict.fromkeys(column.among for part in parts for each in part.fields for column in each.columns)
    proposed = next((each for each in pending(now, viewer) if viewer and each.draft.name == who.id), None)
    return page(
        visit,
        "editor",
        screens.frame,
        who=who,
        parts=parts,
        foe=bool(visit.query("foe")),
        lists={name: suggestions(now, name) for name in among if name},
        proposed=proposed and to_builtins(proposed.draft),
        levels=who.id and "level" in giving.commands_for(now, viewer),
    )


@routes.add("GET", "/live/editor", "player")
def follow(visit: Visit) -> Watch:
    return Watch(screens.frame, visit.viewer)


@routes.add("POST", "/editor/trial", "player")
def trial(visit: Visit) -> Json:
    """Each field's slip or doubt, the figures that the rules would work out, and what would change."""
    now = visit.now
    result = tried(now, visit.viewer, visit.json(Sent).draft)
    shown = [each for each in figures(result.new) if isinstance(each.value, int)]
    worked_out = {each.key: f"{each.value:+}" if each.signed else str(each.value) for each in shown}
    worked_out |= {f"{each.key}_max": str(each.maximum) for each in shown if each.maximum is not None}
    lines = changed_lines(result) if result.old.id else []
    outcome = render("editor/outcome", lines=lines, audit=audited(now, result.new), sheet=sheet_of(result.new))
    slips = {"slips": result.slips, "doubts": doubts(now, result)}
    return slips | {"figures": worked_out, "outcome": str(outcome), "budget": _budget(result.new)}


def _budget(who: Creature) -> str:
    spent = next((each for each in figures(who) if each.key == "cp_spent"), None)
    if spent is None or spent.maximum is None:
        return f"{spent.value} CP spent, with no budget set" if spent else ""
    left = spent.maximum - spent.value
    return f"{spent.value} of {spent.maximum} CP spent, {abs(left)} {'over' if left < 0 else 'left'}"


@routes.add("POST", "/editor/save", "player", cost=2)
def save(visit: Visit) -> Json:
    """The GM's is played and a player's is proposed. Play may have gone on meanwhile, so no version is checked."""
    now, viewer, draft = visit.now, visit.viewer, visit.json(Sent).draft
    result = tried(now, viewer, draft)
    command = result.command()
    if viewer is None:
        return giving.once(now, None, version_of(now.store, None), lambda: now.campaign.submit(command))
    put(now.store, viewer, result.old.id, Proposal(viewer, replace(draft, name=result.old.id)))
    return {"notes": ["Sent to the GM."]}


def _decided(visit: Visit) -> Proposal:
    wanted = visit.json(Decided).id
    if found := [each for each in pending(visit.now, visit.viewer) if each.id == wanted]:
        return found[0]
    raise Stale("That proposal has been changed or decided since you looked, so nothing was done.")


@routes.add("POST", "/editor/accept", "gm", cost=2)
def accept(visit: Visit) -> Json:
    now = visit.now
    with now.store.transaction(write=True):
        proposal = _decided(visit)
        command = tried(now, proposal.player, proposal.draft).command()
        put(now.store, proposal.player, proposal.draft.name, None)
        return giving.once(now, None, visit.json(Decided).version, lambda: now.campaign.submit(command))


@routes.add("POST", "/editor/decline", "gm")
def decline(visit: Visit) -> Json:
    proposal, reason = _decided(visit), one_line(visit.json(Decided).reason)
    put(visit.now.store, proposal.player, proposal.draft.name, replace(proposal, declined=reason))
    return {"notes": [f"Declined, and {proposal.player} is told."]}


@routes.add("POST", "/editor/withdraw", "player")
def withdraw(visit: Visit) -> Json:
    proposal = _decided(visit)
    put(visit.now.store, proposal.player, proposal.draft.name, None)
    return {"notes": ["The changes are dropped."]}
