"""Posting public events to a Discord webhook. It follows the log at its own pace, so play never waits for it."""

import asyncio
import http.client
import threading
from concurrent.futures import Future
from contextlib import closing, suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import msgspec

from tablelaw.campaign.store import Store
from tablelaw.views.log import log_view
from tablelaw.views.markup import FORMATS
from tablelaw.views.projection import ANYONE, questions_view
from tablelaw.views.questions import choice_line
from tablelaw.web.hub import Hub, log
from tablelaw.web.snapshot import Snapshot

BATCH = 20  # entries
TIMEOUT_SECONDS = 10
FIRST_RETRY_SECONDS = 1.0
MAX_WAIT_SECONDS = 3600
SUPPRESS_EMBEDS = 4


class Progress(msgspec.Struct):
    """Kept in the file, so that a restart neither repeats nor skips."""

    entry: int = 0  # in the players' numbering
    pinged: list[str] = []
    outbox: list[dict[str, Any]] = []
    trouble: str = ""
    stopped: bool = False


class Response(NamedTuple):
    status: int  # 0 if there was none
    wait: float  # before the next call


def progress_of(store: Store) -> Progress:
    with store.transaction():
        return store.meta("discord", Progress, Progress())


def start_afresh(now: Snapshot) -> None:
    """A new webhook hears nothing of what came before it."""
    with now.store.transaction(write=True):
        latest = log_view(now.campaign, ANYONE, last=1)
        now.store.set_meta(discord=Progress(latest[0]["entry"] if latest else 0))


def _message(content: str, ping: str | None = None) -> dict[str, Any]:
    return {
        "content": content,
        "allowed_mentions": {"users": [ping]} if ping else {"parse": []},
        "flags": SUPPRESS_EMBEDS,
    }


def _fill_outbox(now: Snapshot, progress: Progress) -> None:
    markup = FORMATS["discord"]
    entries = log_view(now.campaign, ANYONE, BATCH, progress.entry, progress.entry + BATCH + 1)
    story = markup.split(markup.lines(map(markup.text, entry["events"])) for entry in entries)
    progress.outbox = [_message(part) for part in story if part.strip()]
    progress.entry = entries[-1]["entry"] if entries else progress.entry
    if len(entries) == BATCH:
        return
    owed = [each for each in questions_view(now.state, now.state.questions(), ANYONE) if each["player"]]
    for question in [each for each in owed if each["id"] not in progress.pinged]:
        ping = now.settings.discord_ids.get(question["player"])
        called = f"<@{ping}>" if ping else markup.bold(markup.text(question["player"]))
        asked = f"{called}, for {markup.text(question['who'])}: {markup.text(question['prompt'] or '')}"
        choices = markup.bullets(markup.text(choice_line(option)) for option in question["options"])
        progress.outbox += [_message(part, ping) for part in markup.split([markup.lines([asked, choices])])]
    progress.pinged = [each["id"] for each in owed]


def _next_message(hub: Hub) -> tuple[str, dict[str, Any]] | None:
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
    return (now.settings.webhook, progress.outbox[0]) if progress.outbox else None


def _record(hub: Hub, webhook: str, status: int) -> None:
    store = hub.campaign.store
    with store.transaction(write=True):
        if hub.snapshot().settings.webhook != webhook:
            return
        progress = progress_of(store)
        if status in (401, 403, 404):  # Discord bans those who keep calling a dead webhook
            progress.trouble, progress.stopped = f"Discord refused the webhook ({status}). Give it a new one.", True
        elif status == 0 or status >= 500:
            progress.trouble = "Discord cannot be reached. Messages wait, and are sent when it can."
        elif status != 429:
            progress.trouble = "" if status < 300 else f"Discord refused a message ({status}), which was skipped."
            del progress.outbox[:1]
        store.set_meta(discord=progress)


def _call(webhook: str, message: dict[str, Any]) -> Response:
    url = urlsplit(webhook)
    kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
    headers = {"Content-Type": "application/json", "User-Agent": "DiscordBot (tablelaw, 1)"}
    try:
        with closing(kind(url.netloc, timeout=TIMEOUT_SECONDS)) as connection:
            path = f"{url.path}?{'&'.join(filter(None, ['wait=true', url.query]))}"
            connection.request("POST", path, msgspec.json.encode(message), headers)
            reply = connection.getresponse()
            body = reply.read(100_000)
    except (OSError, OverflowError, http.client.HTTPException):
        return Response(0, 0)
    waits: list[Any] = [reply.getheader("Retry-After")]
    if reply.getheader("X-RateLimit-Remaining") == "0":
        waits.append(reply.getheader("X-RateLimit-Reset-After"))
    if reply.status == 429:
        with suppress(msgspec.DecodeError):
            waits.append(msgspec.json.decode(body, type=dict).get("retry_after"))
    return Response(reply.status, max(map(_seconds, waits)))


def _seconds(stated: Any) -> float:
    try:
        return min(max(0.0, float(stated)), MAX_WAIT_SECONDS)
    except (TypeError, ValueError):
        return 0


async def _send(webhook: str, message: dict[str, Any]) -> Response:
    """On a thread that nothing waits for, so a Discord that hangs can't even delay the server's exit."""
    future: Future[Response] = Future()
    future.set_running_or_notify_cancel()
    threading.Thread(target=lambda: future.set_result(_call(webhook, message)), daemon=True).start()
    return await asyncio.wrap_future(future)


async def _send_all(hub: Hub) -> None:
    failures = 0
    while waiting := await hub.run(_next_message, hub):
        status, wait = await _send(*waiting)
        await hub.run(_record, hub, waiting[0], status)
        failures = failures + 1 if status in (0, 429) or status >= 500 else 0
        await asyncio.sleep(wait or (failures and FIRST_RETRY_SECONDS * 2 ** min(failures - 1, 6)))


async def keep_posting(hub: Hub) -> None:
    async for now in hub.moments():
        try:
            if now.settings.webhook:
                await _send_all(hub)
        except Exception:  # the next change tries again
            log.exception("Cannot post to Discord")
