"""The replies to each person's latest requests, so that one which is sent again is answered and not done again."""

import hashlib
from typing import Any, NamedTuple

import msgspec
from starlette.requests import Request

from tablelaw.campaign.storage.store import Store
from tablelaw.errors import Refusal
from tablelaw.views.projection import Viewer

HEADER = "idempotency-key"
MAX_KEY = 100  # characters
MAX_RECEIPTS = 20  # for each person
MAX_BYTES = 50_000  # of one person's receipts, beside the latest


class Asked(NamedTuple):
    key: str
    digest: str  # of the path and the body


class Receipt(NamedTuple):
    asked: Asked
    reply: dict[str, Any]


def asked(request: Request, body: bytes) -> Asked:
    if not 0 < len(key := request.headers[HEADER]) <= MAX_KEY:
        raise Refusal(f"An Idempotency-Key has from 1 to {MAX_KEY} characters.")
    return Asked(key, hashlib.sha256(request.url.path.encode() + b"\n" + body).hexdigest()[:16])


def _place(viewer: Viewer) -> str:
    return "receipts" if viewer is None else f"receipts/{viewer}"


def _receipts(store: Store, viewer: Viewer) -> list[Receipt]:
    """Newest first."""
    return store.meta(_place(viewer), list[Receipt], [])


def first_reply(store: Store, viewer: Viewer, again: Asked) -> dict[str, Any] | None:
    first = next((each for each in _receipts(store, viewer) if each.asked.key == again.key), None)
    if first and first.asked != again:
        raise Refusal("That Idempotency-Key was used for another request. Give each request its own.")
    return first.reply if first else None


def keep(store: Store, viewer: Viewer, request: Asked, reply: dict[str, Any]) -> None:
    if "url" in reply:  # a link is never stored, and a second one does no harm
        return
    earlier = _receipts(store, viewer)[: MAX_RECEIPTS - 1]
    while len(msgspec.json.encode(earlier)) > MAX_BYTES:
        earlier.pop()
    store.set_meta(**{_place(viewer): [Receipt(request, reply), *earlier]})
