"""Whole pages, and the streams that keep them current."""

from typing import Any

from starlette.responses import FileResponse, RedirectResponse, Response

from tablelaw.campaign.hosting.links import digest
from tablelaw.rules.catalog import RULESETS, rule_name
from tablelaw.views.log import log_view
from tablelaw.views.reports.html import STYLESHEET
from tablelaw.web.door.routing import Aside, Role, Routes, Visit, cookie_name
from tablelaw.web.drawing import screens, trials
from tablelaw.web.drawing.encounters import preparation
from tablelaw.web.drawing.rendering import render
from tablelaw.web.drawing.rulebook import drawn_switch
from tablelaw.web.live.hub import Draw, Watch

COOKIE_SECONDS = 400 * 86_400  # the longest that browsers allow
routes = Routes()


def page(visit: Visit, name: str, draw: Draw, **more: Any) -> str:
    now, viewer = visit.now, visit.viewer
    previewing = viewer is not None and now.links.get(visit.link) is None
    live = draw(now, viewer)
    return render(f"pages/{name}", page=name, live=live, title=now.title, viewer=viewer, previewing=previewing, **more)


def _stream(name: str, role: Role, draw: Draw) -> None:
    routes.add("GET", f"/live/{name}", role)(lambda visit: Watch(draw, visit.viewer))


@routes.add("GET", "/join/{token}", "player")
def join(visit: Visit) -> Response:
    """The link becomes a cookie, and leaves the address bar."""
    request, response = visit.request, RedirectResponse("/", 303)
    base = visit.now.settings.base if visit.hub.ready() else visit.hub.base
    secure = request.url.scheme == "https" or base == f"https://{request.url.netloc}"
    cookie = digest(request.path_params["token"])
    response.set_cookie(cookie_name(request), cookie, COOKIE_SECONDS, secure=secure, httponly=True, samesite="lax")
    return response


@routes.add("GET", "/", "player")
def table(visit: Visit) -> str:
    if not visit.hub.ready():
        return render("pages/welcome", rulesets=RULESETS, file=visit.hub.path, ways_back=visit.hub.ways_back())
    return page(visit, "table", screens.table)


@routes.add("GET", "/rules", "player", cost=2)
def rules(visit: Visit) -> str:
    return page(visit, "rules", screens.rules)


@routes.add("GET", "/rules/switch", "gm", cost=5)
def switch(visit: Visit) -> Aside:
    rules = visit.now.state.rules
    name = rule_name(visit.query("rule"), rules.config)
    return Aside(lambda: drawn_switch(rules, name))


@routes.add("GET", "/log", "player", cost=2)
def log(visit: Visit) -> str:
    if not visit.query("before"):
        return page(visit, "log", screens.log, older=None)
    entries = log_view(visit.hub.campaign, visit.viewer, screens.PAGE_OF_LOG, before=visit.number("before", 0))
    return page(visit, "log", screens.log, older=screens.story(visit.now, visit.viewer, entries))


@routes.add("GET", "/players", "gm")
def players(visit: Visit) -> str:
    return page(visit, "players", screens.hosting)


@routes.add("GET", "/prepare", "gm")
def prepare(visit: Visit) -> str:
    return page(visit, "prepare", preparation)


@routes.add("GET", "/simulate", "gm")
def simulate(visit: Visit) -> str:
    return page(visit, "simulate", trials.simulation)


@routes.add("GET", "/reports.css", "gm")
def report_styles(visit: Visit) -> Response:
    return FileResponse(STYLESHEET)


_stream("table", "player", screens.table)
_stream("rules", "player", screens.rules)
_stream("log", "player", screens.log)
_stream("players", "gm", screens.hosting)
_stream("prepare", "gm", preparation)
_stream("simulate", "gm", trials.simulation)
