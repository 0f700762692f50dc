"""Choosing what a creature does: its lists, a command's form, and what the form would come to."""

from tablelaw.commands.fields import fields_of
from tablelaw.commands.reading.values import read_value
from tablelaw.engine.commands import Command
from tablelaw.engine.state.creature import Creature
from tablelaw.views.projection import visible
from tablelaw.views.repertoire.asking import Asking
from tablelaw.views.repertoire.attacks import habits, routine
from tablelaw.views.repertoire.deeds import Deed
from tablelaw.views.repertoire.magic import spell_terms
from tablelaw.views.repertoire.sections import Section, all_sections, sections_of
from tablelaw.web.door.refusals import Forbidden, Missing
from tablelaw.web.door.routing import Aside, Routes, Visit
from tablelaw.web.drawing.forms import GM, Form
from tablelaw.web.drawing.rendering import render, title_of
from tablelaw.web.drawing.table import menus
from tablelaw.web.drawing.table.cards import card_of
from tablelaw.web.drawing.table.odds import WITH_ODDS, outlook
from tablelaw.web.drawing.wording import summary_of
from tablelaw.web.giving import Given, command_named

routes = Routes()


def own_creature(visit: Visit) -> Creature:
    who = visit.now.find(visit.query("name"), visit.viewer)
    if visit.viewer not in (None, who.player):
        raise Forbidden(f"{who.name} is not your character.")
    return who


@routes.add("GET", "/dialogs/menu", "player")
def menu(visit: Visit) -> str:
    now, viewer = visit.now, visit.viewer
    who = own_creature(visit) if visit.query("name") else None
    lists = [each for each in sections_of(who) if not each.single] if who else []
    section = next((each for each in lists if visit.query("section") in ("", each.key)), None)
    found = menus.listed(now, viewer, who, section) if who and section else menus.Listed([], "")
    return render(
        "dialogs/menu",
        name=who and who.name,
        gm=viewer is None,
        tabs=menus.tabs(now, who) if who else (),
        section=section.key if section else menus.MORE,
        held_up=found.held_up,
        deeds=menus.grouped(found.deeds),
        groups={} if section else menus.commands(now, viewer, who),
    )


def _deed(visit: Visit, kind: type[Command], who: Creature) -> tuple[Section, Deed, str] | None:
    """The one that was chosen or whose fields are given, with why it may be held up."""
    chosen = visit.query("deed")
    spelt_out = {each.name: visit.query(each.name) for each in fields_of(kind) if each.required and each.name != "name"}
    for section in all_sections(who):
        meant = kind.key in section.commands and (section.single or all(spelt_out.values()))
        if section.key == visit.query("section") if chosen else meant:
            deeds, held_up = menus.listed(visit.now, visit.viewer, who, section)
            for deed in [each for each in deeds if each.command == kind.key]:
                if section.single or deed.key == chosen or (not chosen and spelt_out and deed.fields == spelt_out):
                    return section, deed, held_up
    if chosen:
        raise Missing(f"{who.name} cannot do that any more.")
    return None


@routes.add("GET", "/dialogs/command/{words:path}", "player")
def command(visit: Visit) -> str:
    now, viewer, query = visit.now, visit.viewer, visit.request.query_params
    kind = command_named(now, viewer, visit.request.path_params["words"])
    who = None
    if not (viewer is None and visit.query("name") == GM):
        who = own_creature(visit) if visit.query("name") else menus.likeliest_actor(now, viewer, kind)
    section, deed, held_up = (who and _deed(visit, kind, who)) or (None, None, "")
    form = Form(now, viewer, kind, who, deed, settled=bool(deed and (deed.fields or visit.query("section"))))
    given = {key: query.getlist(key) for key in query} | ({"name": [who.name]} if who and visit.query("name") else {})
    d20 = now.state.rules.game != "ratings"
    return render(
        "dialogs/command",
        form=form,
        words=kind.key,
        title=title_of(kind.key),
        about=summary_of(kind) if not section or section.single else "",
        section=section,
        held_up=held_up if kind.holds_turn else "",
        tabs=menus.tabs(now, who) if who and form.settled else (),
        controls=form.controls(given),
        habits=habits(who) if who else (),
        cards={each.name: card_of(now, each, viewer) for each in visible(now.state, viewer)},
        odds=viewer is None and kind.key in WITH_ODDS,
        follows=bool(deed and d20 and kind.key in ("attack", "cast")),
    )


@routes.add("POST", "/dialogs/odds/{words}", "gm")
def odds(visit: Visit) -> Aside:
    kind = command_named(visit.now, None, visit.request.path_params["words"])
    state, fields = visit.hub.campaign.state(), visit.json(Given).fields
    return Aside(lambda: render("dialogs/odds", **outlook(state, kind, fields)._asdict()))


@routes.add("POST", "/dialogs/terms/{words}", "player")
def terms(visit: Visit) -> str:
    """An attack's blows or a spell's cost, as the form stands. They depend on the actor alone."""
    now, who, given = visit.now, own_creature(visit), visit.json(Given).fields
    kind = command_named(now, visit.viewer, visit.request.path_params["words"])
    if kind.key not in ("attack", "cast") or now.state.rules.game == "ratings":
        raise Missing("That form has no terms.")
    fields = {each.name: read_value(each, given[each.name]) for each in fields_of(kind) if each.name in given}
    asking = Asking(now.state, who, visit.viewer)
    if kind.key == "cast":
        cost, objection = spell_terms(asking, fields)
        return render("dialogs/terms", cost=cost, objections=[objection] * bool(objection), routine=None)
    blows = routine(now.state, who, fields)
    others = sorted(asking.others, key=lambda each: each.side == who.side)
    targets = [each.name for each in others if not each.has("dead")] if fields.get("full") else []
    return render("dialogs/terms", cost="", objections=blows.objections, routine=blows, targets=targets)
