"""Posting public events to a Discord webhook. It follows the log at its own pace, so play never waits for it."""

import asyncio
import hashlib
import re
import ssl
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import httpx
import msgspec

from tablelaw.campaign.storage.store import Store
from tablelaw.errors import Refusal
from tablelaw.views.log import as_told, log_view
from tablelaw.views.map.drawing import write_svg
from tablelaw.views.map.files import write_png
from tablelaw.views.map.pictures import backdrop
from tablelaw.views.map.projection import map_view
from tablelaw.views.posts.markup import FORMATS
from tablelaw.views.posts.questions import choice_line
from tablelaw.views.posts.telling import in_brief, written_briefly
from tablelaw.views.projection import ANYONE, questions_view
from tablelaw.web.live.hub import Hub, log
from tablelaw.web.live.snapshot import Snapshot

BATCH = 20  # entries
TIMEOUT_SECONDS = 10
FIRST_RETRY_SECONDS = 1.0
MAX_WAIT_SECONDS = 3600
SUPPRESS_EMBEDS = 4
MAP_FILE = "map.png"
API = "/api/v10"  # the version that Discord assumes gives `retry_after` in milliseconds

_NAME_A_THREAD = "Give the webhook again with ?thread_id=NUMBER at its end, the number being from Copy Thread ID."
UNKNOWN_CHANNEL = 10003
# Discord's codes for a place where nothing can be posted, whatever the message.
_WRONG_PLACE = {
    220001: f"This webhook is a forum channel's, so Discord needs to know which post to write in. {_NAME_A_THREAD}",
    UNKNOWN_CHANNEL: f"Discord knows no such thread in this webhook's channel. {_NAME_A_THREAD}",
    50083: "The thread is archived. Reopen it in Discord, and give the webhook again.",
    160005: "The thread is locked. Unlock it in Discord, and give the webhook again.",
}


class Progress(msgspec.Struct):
    """Kept in the file, so that a restart neither repeats nor skips."""

    entry: int = 0  # in the players' numbering
    pinged: list[str] = []
    outbox: list[dict[str, Any]] = []
    trouble: str = ""
    stopped: bool = False
    held: bool = False  # what was not posted goes to the next webhook
    map: str = ""  # the hash of the players' drawing that was last put in the outbox


class Response(NamedTuple):
    status: int  # 0 if there was none
    wait: float = 0  # before the next call
    code: int = 0  # Discord's own, for a refusal


class Complaint(msgspec.Struct):
    """The body of a refusal."""

    code: int = 0
    retry_after: float = 0
    errors: dict[str, Any] = {}  # by the field at fault


def progress_of(store: Store) -> Progress:
    with store.transaction():
        return store.meta("discord", Progress, Progress())


def start_afresh(now: Snapshot) -> None:
    """A new webhook hears nothing of what came before it, unless that was held for it."""
    with now.store.transaction(write=True):
        if (old := progress_of(now.store)).held:
            progress = Progress(old.entry, old.pinged, old.outbox)
        else:
            latest = log_view(now.campaign, ANYONE, last=1)
            progress = Progress(latest[0]["entry"] if latest else 0)
        now.store.set_meta(discord=progress)


def _message(content: str, ping: str | None = None) -> dict[str, Any]:
    return {
        "content": content,
        "allowed_mentions": {"users": [ping]} if ping else {"parse": []},
        "flags": SUPPRESS_EMBEDS,
    }


def _players_map(now: Snapshot) -> str:
    """Its drawing. There is none until they see someone on it, so a GM who is still masking gives nothing away."""
    grid = now.state.world.grid
    if not (grid and (view := map_view(now.state, ANYONE))["tokens"]):
        return ""
    return now.once("drawing", lambda: write_svg(view, backdrop(now.store, grid, ANYONE)))


def _add_the_map(now: Snapshot, progress: Progress) -> None:
    drawing = _players_map(now)
    last, progress.map = progress.map, hashlib.sha256(drawing.encode()).hexdigest()
    if drawing and progress.map != last:
        progress.outbox.append(_message("") | {"attachments": [{"id": 0, "filename": MAP_FILE}]})


def _fill_outbox(now: Snapshot, progress: Progress) -> None:
    markup = FORMATS["discord"]
    entries = log_view(now.campaign, ANYONE, BATCH, progress.entry, progress.entry + BATCH + 1)
    told = in_brief((as_told(now.campaign, entry) for entry in entries), turns=True)
    story = markup.split(written_briefly(told, markup))
    progress.outbox = [_message(part) for part in story if part.strip()]
    progress.entry = entries[-1]["entry"] if entries else progress.entry
    if progress.entry < now.store.head("public_log")[0] and len(entries) == BATCH:
        return
    if entries:
        _add_the_map(now, progress)
    owed = [each for each in questions_view(now.state, now.state.questions(), ANYONE) if each["player"]]
    for question in [each for each in owed if each["id"] not in progress.pinged]:
        ping = now.settings.discord_ids.get(question["player"])
        called = f"<@{ping}>" if ping else markup.bold(markup.text(question["player"]))
        asked = f"{called}, for {markup.text(question['who'])}: {markup.text(question['prompt'] or '')}"
        choices = markup.bullets(markup.text(choice_line(option)) for option in question["options"])
        progress.outbox += [_message(part, ping) for part in markup.split([markup.lines([asked, choices])])]
    progress.pinged = [each["id"] for each in owed]


def _next_message(hub: Hub) -> tuple[str, dict[str, Any], str] | None:
    """The webhook, the message, and the drawing if that goes with it."""
    store = hub.campaign.store
    with store.transaction():
        now, progress = hub.snapshot(), progress_of(store)
        if not now.settings.webhook or progress.stopped:
            return None
        before = (progress.entry, progress.pinged)
        while not progress.outbox:
            reached = progress.entry
            _fill_outbox(now, progress)
            if progress.entry == reached:
                break
    if (progress.entry, progress.pinged) != before:
        with store.transaction(write=True):
            store.set_meta(discord=progress)
    if not progress.outbox:
        return None
    message, drawing = progress.outbox[0], ""
    if "attachments" in message and not (drawing := _players_map(now)):
        message = _message("Nobody is on the map now.")
    return now.settings.webhook, message, drawing


def _record(hub: Hub, webhook: str, response: Response) -> None:
    store, status = hub.campaign.store, response.status
    with store.transaction(write=True):
        if hub.snapshot().settings.webhook != webhook:
            return
        progress = progress_of(store)
        if response.code in _WRONG_PLACE:
            progress.trouble = f"{_WRONG_PLACE[response.code]} The messages are kept until then."
            progress.stopped = progress.held = True
        elif status in (401, 403, 404):  # Discord bans those who keep calling a dead webhook
            progress.trouble, progress.stopped = f"Discord refused the webhook ({status}). Give it a new one.", True
        elif status == 0 or status >= 500:
            progress.trouble = "Discord cannot be reached. Messages wait, and are sent when it can."
        elif status != 429:
            progress.trouble = "" if status < 300 else f"Discord refused a message ({status}), which was skipped."
            del progress.outbox[:1]
        store.set_meta(discord=progress)


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


async def _send(webhook: str, message: dict[str, Any], drawing: str) -> Response:
    body: dict[str, Any] = {"json": message}
    if drawing:
        picture = (MAP_FILE, await asyncio.to_thread(write_png, drawing), "image/png")
        body = {"data": {"payload_json": msgspec.json.encode(message).decode()}, "files": {"files[0]": picture}}
    headers = {"User-Agent": "DiscordBot (tablelaw, 1)"}
    try:
        url = httpx.URL(re.sub(r"/api(?:/v\d+)?(?=/webhooks/)", API, webhook, count=1)).copy_set_param("wait", "true")
        async with httpx.AsyncClient(timeout=TIMEOUT_SECONDS, verify=_certificates(), trust_env=False) as client:
            return _read(await client.post(url, headers=headers, **body))
    except httpx.HTTPError:
        return Response(0)


def _read(reply: httpx.Response) -> Response:
    complaint = Complaint()
    if reply.is_client_error:
        with suppress(msgspec.DecodeError):
            complaint = msgspec.json.decode(reply.content, type=Complaint)
    waits = [reply.headers.get("Retry-After"), complaint.retry_after]
    if reply.headers.get("X-RateLimit-Remaining") == "0":
        waits.append(reply.headers.get("X-RateLimit-Reset-After"))
    code = UNKNOWN_CHANNEL if "thread_id" in complaint.errors else complaint.code
    return Response(reply.status_code, max(map(_seconds, waits)), code)


def _seconds(stated: Any) -> float:
    try:
        return min(max(0.0, float(stated)), MAX_WAIT_SECONDS)
    except (TypeError, ValueError):
        return 0


async def _send_all(hub: Hub) -> None:
    failures = 0
    while waiting := await hub.run(_next_message, hub):
        status, wait, _ = response = await _send(*waiting)
        await hub.run(_record, hub, waiting[0], response)
        failures = failures + 1 if status in (0, 429) or status >= 500 else 0
        await asyncio.sleep(wait or (failures and FIRST_RETRY_SECONDS * 2 ** min(failures - 1, 6)))


async def keep_posting(hub: Hub) -> None:
    async for now in hub.moments():
        try:
            if now.settings.webhook:
                await _send_all(hub)
        except Refusal as refusal:
            log.warning("Cannot post to Discord: %s", refusal)
        except Exception:  # the next change tries again
            log.exception("Cannot post to Discord")
