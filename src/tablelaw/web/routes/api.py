"""The JSON API. The pages act through it too, so a bot has just the rights of whoever's link it holds."""

from typing import Any

from tablelaw.commands.record.redo import Redo
from tablelaw.sheets.summary import summary
from tablelaw.text import pick
from tablelaw.views.log import log_view
from tablelaw.views.posts.markup import FORMATS
from tablelaw.views.posts.post import write_lines, write_post
from tablelaw.views.projection import creature_view
from tablelaw.web import giving
from tablelaw.web.door.routing import Aside, Routes, Visit
from tablelaw.web.drawing import screens
from tablelaw.web.drawing.table.odds import odds_of
from tablelaw.web.drawing.table.own_turn import own_turn
from tablelaw.web.giving import Given, Versioned
from tablelaw.web.live.hub import Watch
from tablelaw.web.pasting import Paste
from tablelaw.web.running import run_once

MAX_ENTRIES = 200
routes = Routes()
Json = dict[str, Any]


class Posting(Versioned):
    format: str = "text"


@routes.add("GET", "/api/table", "player")
def table(visit: Visit) -> Json:
    return {"you": visit.viewer, **screens.bots(visit.now, visit.viewer)}


@routes.add("GET", "/api/events", "player")
def events(visit: Visit) -> Watch:
    return Watch(screens.bots, visit.viewer)


@routes.add("GET", "/api/creatures/{name:path}", "player")
def creature(visit: Visit) -> Json:
    now = visit.now
    return creature_view(now.state, now.find(visit.request.path_params["name"][:200], visit.viewer), visit.viewer)


@routes.add("GET", "/api/log", "player", cost=2)
def log(visit: Visit) -> Json:
    count, after = visit.number("count", 20, MAX_ENTRIES), visit.number("after", 0)
    before = after + count + 1 if visit.query("after") else 2**62
    return {"entries": log_view(visit.hub.campaign, visit.viewer, count, after, before)}


@routes.add("POST", "/api/odds/{words}", "gm", cost=5)
def odds(visit: Visit) -> Aside:
    kind = giving.command_named(visit.now, None, visit.request.path_params["words"])
    state, command = visit.hub.campaign.state(), giving.build(kind, visit.json(Given).fields, None)
    return Aside(lambda: odds_of(state, command))


@routes.add("POST", "/api/undo", "player")
def undo(visit: Visit) -> Json:
    now = visit.now
    return giving.once(now, visit.viewer, visit.json(Versioned).version, lambda: giving.undo(now, visit.viewer))


@routes.add("POST", "/api/redo", "gm")
def redo(visit: Visit) -> Json:
    return run_once(visit, Redo(), visit.json(Versioned).version)


@routes.add("POST", "/api/read", "gm", cost=2)
def read(visit: Visit) -> Aside:
    paste = visit.json(Paste)
    return Aside(lambda: {"creatures": [summary(reading) for reading in paste.readings()]})


@routes.add("POST", "/api/add", "gm", cost=2)
def add(visit: Visit) -> Json:
    paste = visit.json(Paste)
    return run_once(visit, paste.request(), paste.version)


def post_for(visit: Visit, format: str, peek: bool = True) -> Json:
    """The GM's next post, or the latest turn of a player's character."""
    name = pick(format, FORMATS, "format")
    if visit.viewer is not None:
        named = visit.query("name") and visit.now.find(visit.query("name"), visit.viewer).id
        theirs = [who.id for who in visit.now.commanded_by(visit.viewer) if named in ("", who.id)]
        return {"format": name, "parts": write_lines(own_turn(visit.now, theirs), name)}
    post = write_post(visit.hub.campaign, name, peek=peek)
    return {"format": name, "parts": post.parts, "post": post.number}


@routes.add("GET", "/api/post", "player", cost=5)
def peek_at_post(visit: Visit) -> Json:
    return post_for(visit, visit.query("format") or "text")


@routes.add("POST", "/api/post", "gm", cost=5)
def finish_post(visit: Visit) -> Json:
    posting, campaign = visit.json(Posting), visit.hub.campaign
    with campaign.store.transaction(write=True):
        giving.check_version(campaign.store, None, posting.version)
        post = post_for(visit, posting.format, peek=False)
        campaign.prefer("format", post["format"])
    return post
