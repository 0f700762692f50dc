"""What every request passes first: its Host and Origin, its rate and its size; and what every reply carries."""

import ipaddress
import socket
import time
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tablelaw.web.door.refusals import Forbidden, TooLarge, TooMany

MAX_BURST = 200  # requests, by one person
MAX_RATE = 20  # a second, once a burst is spent
MAX_TRACKED = 10_000

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    b"content-security-policy": _POLICY.encode(),
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",
    b"cross-origin-resource-policy": b"same-origin",
    b"x-robots-tag": b"noindex",
}


def with_headers(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = b"no-cache" if scope["path"].startswith("/static/") else b"no-store"
                headers = dict(message["headers"]) | _HEADERS | {b"cache-control": caching}
                message = {**message, "headers": list(headers.items())}
            await send(message)

        await app(scope, receive, sending)

    return guarded


def check_host(request: Request, listening_on: str, base: str) -> None:
    """Another site can point its own name at this machine, but not an IP address or a name that the GM chose."""
    with suppress(ValueError):
        name = urlsplit(f"//{request.headers.get('host', '')}").hostname or "?"
        machine = socket.gethostname().lower()
        if name in ("localhost", machine, f"{machine}.local", listening_on.lower(), urlsplit(base).hostname):
            return
        ipaddress.ip_address(name)
        return
    raise Forbidden("The table is not served under this name. The GM names it with `tablelaw serve --base URL`.")


def check_origin(request: Request, base: str) -> None:
    origin, host = request.headers.get("origin"), request.headers.get("host")
    if origin is not None and origin not in (f"http://{host}", f"https://{host}", base or None):
        raise Forbidden("That request came from another site.")


async def read_body(request: Request, most: int) -> bytes:
    body, stated = bytearray(), request.headers.get("content-length", "")
    too_large = TooLarge(f"The request is over the limit of {most:,} bytes.")
    if stated.isdecimal() and int(stated) > most:
        raise too_large
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise too_large
    return bytes(body)


class Throttle:
    """A token bucket for each person, and for each address that has no link."""

    def __init__(self) -> None:
        self._buckets: dict[object, tuple[float, float]] = {}

    def spend(self, who: object, cost: int = 1) -> None:
        now = time.monotonic()
        left, then = self._buckets.pop(who, (MAX_BURST, now))
        left = min(MAX_BURST, left + (now - then) * MAX_RATE)
        self._buckets[who] = (left - cost if left >= cost else left, now)
        if len(self._buckets) > MAX_TRACKED:
            del self._buckets[next(iter(self._buckets))]
        if left < cost:
            raise TooMany("Too many requests. Wait a moment, and try again.")
