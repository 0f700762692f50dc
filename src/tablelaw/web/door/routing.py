"""A route is a plain function of a Visit. Each states who may use it, and nothing reaches it unchecked."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

import msgspec
from sse_starlette import EventSourceResponse
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from tablelaw.campaign.hosting.links import digest, stored
from tablelaw.errors import Refusal
from tablelaw.text import printable
from tablelaw.views.projection import Viewer
from tablelaw.web.door import receipts
from tablelaw.web.door.guard import Throttle, check_host, check_origin, read_body
from tablelaw.web.door.refusals import Forbidden, NoLink, Unavailable
from tablelaw.web.drawing.advice import for_a_bot, for_a_page
from tablelaw.web.drawing.rendering import render
from tablelaw.web.giving import commands_for
from tablelaw.web.live.hub import Hub, Watch
from tablelaw.web.live.snapshot import Snapshot

T = TypeVar("T")
MAX_BODY = 32_000
MAX_GM_BODY = 25_000_000  # a map's picture is large, and so is an export
PAGE_HEADER = "tablelaw-page"  # sent by the pages' scripts, and not by bots
NO_LINK = "This table is open only by a link. Ask the GM for yours."
CLOSED = "The table is closed until the GM has seen to the campaign's file."

Role = Literal["player", "gm"]  # the least that a link must be


@dataclass
class Visit:
    hub: Hub
    request: Request
    viewer: Viewer
    link: str
    body: bytes

    @property
    def now(self) -> Snapshot:
        return self.hub.snapshot()

    def query(self, name: str) -> str:
        return printable(self.request.query_params.get(name, ""))[:200]

    def number(self, name: str, usual: int, most: int = 2**62) -> int:
        typed = self.query(name) or str(usual)
        if not (typed.isdecimal() and int(typed) <= most):
            raise Refusal(f"`{name}` must be a whole number from 0 to {most:,}.")
        return int(typed)

    def json(self, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(self.body or b"{}", type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise Refusal(f"The request is not right: {error}.") from None


class Aside(NamedTuple):
    """Slow work that needs nothing more from the file, and so need not hold up the table."""

    work: Callable[[], dict[str, Any] | str | Response]
    lengthy: bool = False  # it waits only for others of its kind, and holds up no brief one


Reply = dict[str, Any] | str | Response | Watch | Aside  # JSON, HTML, itself, a stream, or a reply that comes later
Handler = Callable[[Visit], Reply]
H = TypeVar("H", bound=Handler)


class Route(NamedTuple):
    method: str
    path: str
    role: Role
    handle: Handler
    cost: int


class Routes(list[Route]):
    def add(self, method: str, path: str, role: Role, cost: int = 1) -> Callable[[H], H]:
        def register(handle: H) -> H:
            self.append(Route(method, path, role, handle, cost))
            return handle

        return register


def cookie_name(request: Request) -> str:
    """Cookies ignore ports, and one machine may serve several tables."""
    return f"tablelaw-{(request.scope.get('server') or ('', 0))[1]}"


def _link_shown(request: Request) -> str:
    if "token" in request.path_params:
        return stored(request.path_params["token"])
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return (
        stored(token.strip()) if scheme.lower() == "bearer" else digest(request.cookies.get(cookie_name(request), ""))
    )


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def refused(request: Request, refusal: Refusal, status: int) -> Response:
    if "text/html" in request.headers.get("accept", "") and not request.url.path.startswith("/api/"):
        return HTMLResponse(render("refused", message=str(refusal), status=status), status)
    response = as_json(for_a_bot(refusal), status)
    response.headers.update({401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "1"}}.get(status, {}))
    return response


def _for_a_page(handle: Handler, visit: Visit) -> Reply:
    """A refusal's advice names the page's controls, and comes with buttons."""
    try:
        return handle(visit)
    except Refusal as refusal:
        known, allowed = (commands_for(visit.now, each) if visit.hub.ready() else {} for each in (None, visit.viewer))
        form = known.get(visit.request.path_params.get("words", "").replace("/", " "))
        return as_json(for_a_page(refusal, known, allowed, form), getattr(refusal, "status", 400))


def _not_again(handle: Handler, visit: Visit) -> Reply:
    """A repeated request gets the first one's reply, which is saved in one transaction with what it did."""
    hub, viewer = visit.hub, visit.viewer
    asked = receipts.asked(visit.request, visit.body)
    with hub.campaign.store.transaction(write=True) if hub.ready() else nullcontext():
        if hub.ready() and (first := receipts.first_reply(hub.campaign.store, viewer, asked)) is not None:
            return first | {"repeated": True}
        reply = handle(visit)
        if isinstance(reply, dict) and hub.ready():
            receipts.keep(hub.campaign.store, viewer, asked, reply)
        return reply


class Door:
    def __init__(self, hub: Hub, host: str) -> None:
        self.hub, self.host = hub, host
        self.throttle = Throttle()
        self._one_aside = {lengthy: asyncio.Lock() for lengthy in (False, True)}

    def endpoint(self, route: Route) -> Callable[[Request], Awaitable[Response]]:
        async def answer(request: Request) -> Response:
            try:
                return await self._answer(route, request)
            except Refusal as refusal:
                return refused(request, refusal, getattr(refusal, "status", 400))

        return answer

    async def _answer(self, route: Route, request: Request) -> Response:
        hub, link = self.hub, _link_shown(request)
        links, base, trouble = await hub.run(hub.door)
        check_host(request, self.host, base)
        check_origin(request, base)
        if link not in links:
            self.throttle.spend(("stranger", request.client and request.client.host))
            raise NoLink(NO_LINK)
        viewer = links[link]
        self.throttle.spend(viewer, route.cost)
        if trouble:
            raise Unavailable(trouble if viewer is None else CLOSED)
        if viewer is None:  # the GM may look through a player's eyes
            viewer = printable(request.query_params.get("as", ""))[:100] or None
        if route.role == "gm" and viewer is not None:
            raise Forbidden("That is for the GM alone.")
        body = b""
        if request.method == "POST":
            body = await read_body(request, MAX_GM_BODY if viewer is None else MAX_BODY)
            if body and "application/json" not in request.headers.get("content-type", ""):
                raise Refusal("Send JSON, with the content type application/json.")
        handle = route.handle
        if request.method == "POST" and receipts.HEADER in request.headers:
            handle = partial(_not_again, handle)
        if PAGE_HEADER in request.headers:
            handle = partial(_for_a_page, handle)
        reply = await hub.run(handle, Visit(hub, request, viewer, link, body))
        if request.method == "POST":
            hub.poke()
        if isinstance(reply, Watch):
            hub.check_room(viewer)
            return EventSourceResponse(hub.follow(reply, link), send_timeout=30)
        if isinstance(reply, Aside):
            async with self._one_aside[reply.lengthy]:
                reply = await asyncio.to_thread(reply.work)
        return (
            reply if isinstance(reply, Response) else HTMLResponse(reply) if isinstance(reply, str) else as_json(reply)
        )
