"""What opens over a page: a command's form, a creature's sheet, the paste box and the post."""

from tablelaw.campaign.hosting.links import players
from tablelaw.commands.session import Session
from tablelaw.commands.setup.add import Revised
from tablelaw.engine.creature import Creature
from tablelaw.engine.figures import Figure, figures
from tablelaw.rules.core.fiat import settable
from tablelaw.rules.core.steps import RANKS
from tablelaw.views.posts.markup import FORMATS
from tablelaw.views.projection import creature_view, visible
from tablelaw.views.readings import reading_text
from tablelaw.web.door.refusals import Forbidden
from tablelaw.web.door.routing import Aside, Routes, Visit
from tablelaw.web.drawing import forms
from tablelaw.web.drawing.cards import card_of
from tablelaw.web.drawing.odds import WITH_ODDS, outlook
from tablelaw.web.drawing.rendering import render, title_of
from tablelaw.web.giving import Given, command_named
from tablelaw.web.live.snapshot import version_of
from tablelaw.web.pasting import Paste
from tablelaw.web.routes.api import post_for

routes = Routes()


def _own(visit: Visit) -> Creature:
    now = visit.now
    who = now.find(visit.query("name"), visit.viewer)
    if visit.viewer not in (None, who.player):
        raise Forbidden(f"{who.name} is not your character.")
    return who


@routes.add("GET", "/dialogs/command/{words:path}", "player")
def command(visit: Visit) -> str:
    now, viewer, query = visit.now, visit.viewer, visit.request.query_params
    kind = command_named(now, viewer, visit.request.path_params["words"])
    who = None
    if not (viewer is None and visit.query("name") == forms.GM):
        who = _own(visit) if visit.query("name") else forms.likeliest_actor(now, viewer, kind)
    given = {key: query.getlist(key) for key in query} | ({"name": [who.name]} if who and visit.query("name") else {})
    return render(
        "dialogs/command",
        now=now,
        viewer=viewer,
        words=kind.key,
        title=title_of(kind.key),
        about=forms.summary_of(kind),
        controls=forms.controls(now, viewer, kind, who, given),
        cards={each.name: card_of(now, each, viewer) for each in visible(now.state, viewer)},
        dice=[label for label in forms.usual_dice(kind.key) if label in now.state.rules.labels],
        odds=viewer is None and kind.key in WITH_ODDS,
    )


@routes.add("POST", "/dialogs/odds/{words}", "gm")
def odds(visit: Visit) -> Aside:
    kind = command_named(visit.now, None, visit.request.path_params["words"])
    state, fields = visit.hub.campaign.state(), visit.json(Given).fields
    return Aside(lambda: render("dialogs/odds", **outlook(state, kind, fields)._asdict()))


@routes.add("GET", "/dialogs/menu", "player")
def menu(visit: Visit) -> str:
    who = _own(visit) if visit.query("name") else None
    return render("dialogs/menu", groups=forms.menu(visit.now, visit.viewer, who), name=who and who.name)


@routes.add("GET", "/dialogs/sheet", "player")
def sheet(visit: Visit) -> str:
    now, viewer = visit.now, visit.viewer
    who = now.find(visit.query("name"), viewer)
    card, own = card_of(now, who, viewer), viewer in (None, who.player)
    editable = settable(who) if own and now.may(viewer, "edit") else {}
    families: dict[str, list[Figure]] = {}
    for figure in figures(who) if card.open else ():
        if figure.label or figure.key in editable:
            families.setdefault(figure.key.rpartition(".")[0], []).append(figure)
    return render(
        "dialogs/sheet",
        card=card,
        gm=viewer is None,
        own=own,
        view=creature_view(now.state, who, viewer),
        sheet=who.sheet if card.open else None,
        families=families.items(),
        editable=editable,
        ranks=now.state.rules[RANKS],
    )


@routes.add("GET", "/dialogs/orders", "player")
def orders(visit: Visit) -> str:
    who = _own(visit)
    decisions = visit.now.state.rules.decisions_of(who).values()
    theirs = [each for each in decisions if visit.viewer is None or not each.rulings]
    rows = [(each, who.orders.get(each.name) or each.usual(who.pc)) for each in theirs]
    return render("dialogs/orders", name=who.name, rows=rows, gm=visit.viewer is None)


@routes.add("GET", "/dialogs/paste", "gm")
def paste(visit: Visit) -> str:
    now = visit.now
    return render(
        "dialogs/paste",
        party=bool(visit.query("party")),
        update=visit.query("update"),
        ranks=now.state.rules[RANKS],
        fighting=bool(now.state.world.fight),
        players=players(now.state, now.links),
        creatures=[who.name for who in now.commanded_by(None)],
    )


@routes.add("POST", "/dialogs/reading", "gm", cost=2)
def reading(visit: Visit) -> Aside | str:
    given = visit.json(Paste)
    if given.update and given.text.strip():
        revised = given.request(preview=True).run(Session(visit.hub.campaign))
        assert isinstance(revised, Revised)
        return render("dialogs/revision", revision=revised.revision, warnings=given.readings()[0].warnings)

    def read() -> str:
        readings = given.readings() if given.text.strip() else []
        return render(
            "dialogs/reading", readings=[(each, reading_text(each, 10_000).splitlines()) for each in readings]
        )

    return Aside(read)


@routes.add("GET", "/dialogs/post", "player", cost=5)
def post(visit: Visit) -> str:
    gm = visit.viewer is None
    usual = (gm and visit.hub.campaign.preference("format")) or "paizo"
    with visit.now.store.transaction():
        version, post = version_of(visit.now.store, visit.viewer), post_for(visit, visit.query("format") or usual)
    return render("dialogs/post", post=post, version=version, formats=FORMATS, gm=gm)
