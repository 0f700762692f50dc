"""Running the GM's commands that are not of play, such as `paste`, `compare` and `rules handout`."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from tablelaw.campaign.campaign import Campaign
from tablelaw.commands.catalog import Catalog, Form
from tablelaw.commands.playing import Play
from tablelaw.commands.reading.values import read_values
from tablelaw.commands.request import Request, Result
from tablelaw.commands.session import Session
from tablelaw.errors import Refusal
from tablelaw.web.door.routing import Aside, Visit
from tablelaw.web.giving import Given, check_version
from tablelaw.web.live.simulation import MAX_SECONDS
from tablelaw.web.live.snapshot import Snapshot, version_of


def requests_of(now: Snapshot) -> dict[str, Form]:
    """All but those about the GM's own machine."""

    def find() -> dict[str, Form]:
        forms = Catalog(Session(now.campaign)).forms()
        return {words: form for words, form in forms.items() if not (form.request is Play or form.request.local)}

    return now.once("requests", find)


def request_from(form: Form, given: Given) -> Request[Result]:
    """`dice`, `orders` and `force` may stand beside the fields, as they do for a command of play."""
    beside = {name: value for name in ("dice", "orders", "force") if (value := getattr(given, name))}
    return form.filled(read_values(form.key, form.fields, beside | given.fields))


def run(visit: Visit, request: Request[Result], version: int | None = None) -> dict[str, Any] | Aside:
    if request.changes():
        return run_once(visit, request, version)
    path, hub = visit.hub.campaign.store.path, visit.hub

    @contextmanager
    def watching() -> Iterator[Callable[[int, int], bool]]:
        ends = time.monotonic() + MAX_SECONDS
        yield lambda done, planned: hub.closing or time.monotonic() > ends

    def work() -> dict[str, Any]:
        with Campaign.open(path) as campaign:
            return _data(Session(campaign, watching), request)

    return Aside(work, lengthy=request.lengthy)


def run_once(visit: Visit, request: Request[Result], version: int | None) -> dict[str, Any]:
    """Only if the GM has seen the latest version."""
    session, url = Session(visit.hub.campaign), visit.request.url
    session.origin, session.link = f"{url.scheme}://{url.netloc}", visit.link
    store = session.campaign.store
    with store.transaction(write=True):
        check_version(store, None, version)
        return _data(session, request) | {"version": version_of(store, None)}


def _data(session: Session, request: Request[Result]) -> dict[str, Any]:
    result = request.run(session)
    if failure := result.failure():
        raise Refusal(failure)
    data = result.data()
    result.delivered(session)
    return data
