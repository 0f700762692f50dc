"""The ASGI application: the routes, the static files and the work that goes on between requests."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from tablelaw.errors import Refusal
from tablelaw.web.door.guard import with_headers
from tablelaw.web.door.routing import Door, refused
from tablelaw.web.drawing.rendering import STATIC
from tablelaw.web.live.deadline import keep_deadlines
from tablelaw.web.live.discord import keep_posting
from tablelaw.web.live.hub import Hub
from tablelaw.web.routes import (
    acting,
    amending,
    api,
    commands,
    dialogs,
    hosting,
    keeping,
    map,
    pages,
    papers,
    preparing,
    sheets,
    turns,
    uploads,
)

_OF_PLAY = (pages, sheets, dialogs, map, acting, api, commands)
_OF_THE_GM = (uploads, amending, hosting, keeping, papers, preparing, turns)
ROUTES = [route for module in (*_OF_PLAY, *_OF_THE_GM) for route in module.routes]


def _failed(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refused(request, Refusal(f"{error.detail}."), error.status_code)
    return refused(request, Refusal("Tablelaw has a fault, and the GM's terminal has the details."), 500)


def make_app(hub: Hub, host: str) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(each) for each in (hub.keep_current(), keep_deadlines(hub), keep_posting(hub))]
        yield
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    # Windows' registry may call these plain text, which a browser then won't run.
    for suffix, kind in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
        mimetypes.add_type(kind, suffix)
    door = Door(hub, host)
    routes = [Route(each.path, door.endpoint(each), methods=[each.method]) for each in ROUTES]
    static = Mount("/static", StaticFiles(directory=STATIC))
    handlers = {HTTPException: _failed, Exception: _failed}
    return with_headers(Starlette(routes=[*routes, static], exception_handlers=handlers, lifespan=lifespan))
