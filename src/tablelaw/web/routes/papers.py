"""What is written to be copied or kept: prose, earlier posts, dice tags, the handout, the rules file, the dice."""

from typing import Any

from msgspec import Struct
from starlette.responses import Response

from tablelaw.campaign.hosting.links import players
from tablelaw.commands.fields import candidates, fields_of
from tablelaw.commands.record.dice import Dice
from tablelaw.commands.record.post import Post
from tablelaw.commands.record.tags import Tags
from tablelaw.commands.results import Messages
from tablelaw.commands.session import Session
from tablelaw.commands.setup.rules import Handout, Save
from tablelaw.engine.state.creature import Creature
from tablelaw.text import pick
from tablelaw.views.posts.markup import FORMATS
from tablelaw.views.posts.post import posts_made
from tablelaw.views.projection import visible
from tablelaw.web import giving
from tablelaw.web.door.refusals import Forbidden, Missing
from tablelaw.web.door.routing import Routes, Visit
from tablelaw.web.drawing.rendering import render
from tablelaw.web.giving import Given, Texts, Versioned
from tablelaw.web.pasting import Short

routes = Routes()


class Prose(Versioned):
    text: str = ""
    secret: bool = False


class Tagging(Struct, forbid_unknown_fields=True):
    name: Short
    target: Short = ""
    using: Texts = ()
    flanking: bool = False
    format: Short = ""


def _format(visit: Visit) -> str:
    return visit.query("format") or visit.hub.campaign.preference("format") or "paizo"


def _download(name: str, text: str) -> Response:
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(text.encode(), headers=headers, media_type="application/octet-stream")


@routes.add("GET", "/dialogs/say", "gm")
def say(visit: Visit) -> str:
    return render("gm/say")


@routes.add("POST", "/api/say", "gm")
def narrate(visit: Visit) -> dict[str, Any]:
    """Prose runs longer than a field of any other command may."""
    now, prose = visit.now, visit.json(Prose)
    kind: Any = giving.command_named(now, None, "say")
    return giving.give(now, None, kind((prose.text,), prose.secret), Given(prose.version))


@routes.add("GET", "/dialogs/posts", "gm", cost=2)
def posts(visit: Visit) -> str:
    campaign, full = visit.hub.campaign, bool(visit.query("full"))
    made = posts_made(campaign.store)
    number = visit.number("number", made, made) or made
    post = Post(_format(visit), number, full=full).run(Session(campaign)) if made else None
    return render("gm/posts", made=made, number=number, post=post, full=full, formats=FORMATS)


def _handout(visit: Visit) -> Messages:
    return Handout(_format(visit), house=not visit.query("stock")).run(Session(visit.hub.campaign))


@routes.add("GET", "/dialogs/handout", "gm", cost=5)
def handout(visit: Visit) -> str:
    return render("gm/handout", handout=_handout(visit), stock=visit.query("stock"), formats=FORMATS)


@routes.add("GET", "/download/handout", "gm", cost=5)
def handout_file(visit: Visit) -> Response:
    written = _handout(visit)
    return _download(f"handout.{'md' if written.format == 'markdown' else 'txt'}", written.data()["text"])


@routes.add("GET", "/dialogs/rules-file", "gm")
def rules_text(visit: Visit) -> str:
    return render("gm/rules_file", text=Save().run(Session(visit.hub.campaign)).toml)


@routes.add("GET", "/download/rules", "gm")
def rules_file(visit: Visit) -> Response:
    return _download("rules.toml", Save().run(Session(visit.hub.campaign)).toml)


@routes.add("GET", "/download/report", "gm")
def report_file(visit: Visit) -> Response:
    kind, report = pick(visit.query("format"), ("html", "csv"), "format"), visit.hub.simulator.run.report
    if not report:
        raise Missing("There is no report yet.")
    return _download(f"report.{kind}", report[kind])


@routes.add("GET", "/dialogs/dice", "gm", cost=5)
def dice(visit: Visit) -> str:
    return render("gm/dice", luck=Dice().run(Session(visit.hub.campaign)), players=players(visit.now.state, {}))


def _own(visit: Visit, name: str) -> Creature:
    who = visit.now.find(name, visit.viewer)
    if visit.viewer not in (None, who.player):
        raise Forbidden(f"{who.name} is not your character.")
    return who


@routes.add("GET", "/dialogs/tags", "player")
def tags(visit: Visit) -> str:
    state, who = visit.now.state, _own(visit, visit.query("name"))
    attack = {each.name: each.word.names for each in fields_of(state.rules.commands["attack"])}
    return render(
        "dialogs/tags",
        who=who,
        targets=[each for each in visible(state, visit.viewer) if each.side != who.side and not each.has("dead")],
        options=candidates(state, "attack option", who, ()) if attack.get("using") == "attack option" else [],
        flanks="flanking" in attack,
        formats=FORMATS,
        format=_format(visit),
    )


@routes.add("POST", "/dialogs/tags", "player", cost=3)
def tags_as_chosen(visit: Visit) -> str:
    given = visit.json(Tagging)
    who = _own(visit, given.name)
    request = Tags(who.id, given.target, given.using, flanking=given.flanking, format=given.format, viewer=visit.viewer)
    tagged = request.run(Session(visit.hub.campaign))
    return render("dialogs/tagged", tagged=tagged)
