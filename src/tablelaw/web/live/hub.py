"""The server's one hold on the campaign, and the open pages that follow it."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.hosting.links import Links, grant, new_token, revoked_of, stored
from tablelaw.campaign.hosting.settings import change_settings
from tablelaw.campaign.storage.backups import lost_campaigns
from tablelaw.campaign.storage.store import way_back
from tablelaw.errors import Refusal
from tablelaw.views.projection import Viewer
from tablelaw.web.door.refusals import Missing, TooMany
from tablelaw.web.live.simulation import Simulator
from tablelaw.web.live.snapshot import Snapshot

T = TypeVar("T")
POLL_SECONDS = 0.2  # how soon another program's command shows
MAX_STREAMS_EACH = 128

Screen = dict[str, Any]  # named parts, of which only those that change are sent
Draw = Callable[[Snapshot, Viewer], Screen]
log = logging.getLogger("tablelaw.web")


class Watch(NamedTuple):
    draw: Draw
    viewer: Viewer


class Hub:
    """The file is used only through `run`, on one thread, so a busy disk never stalls the open connections."""

    def __init__(self, path: Path, url: str, base: str) -> None:
        self.path, self.url, self.base = path, url, base
        self.gm_token = new_token()
        self.simulator = Simulator()
        self._campaign: Campaign | None = None
        self._worker = ThreadPoolExecutor(1, "campaign")
        self._latest: tuple[object, Snapshot] | None = None
        self._drawn: Snapshot | None = None
        self._screens: dict[Watch, Screen] = {}
        self._watches: Counter[Watch] = Counter()
        self._poked = asyncio.Event()
        self._waiting: set[asyncio.Event] = set()
        self.closing = False
        self._revoked = False  # the link that this server printed
        self._trouble = ""
        self.ready()

    def ready(self) -> bool:
        """Whether there is a campaign yet. It may be made on the first page, or in a terminal meanwhile."""
        if self._campaign is None and self.path.exists():
            campaign = Campaign.open(self.path)
            self._admit_gm(campaign)
            self._campaign = campaign
        return self._campaign is not None

    def ways_back(self) -> list[str]:
        """Before a campaign is started: how to bring back each one that is gone from the folder."""
        lost = [] if self.ready() else lost_campaigns(self.path.parent)
        return [f"{path} is gone. {way_back(path)}" for path in lost]

    def _admit_gm(self, campaign: Campaign) -> None:
        with campaign.store.transaction(write=True):
            grant(campaign.store, None, self.gm_token)
            campaign.prefer("served", self.url)  # for `invite`
            if self.base:
                change_settings(campaign.store, {"base": self.base})

    @property
    def campaign(self) -> Campaign:
        if self._campaign is None:
            raise Missing("There is no campaign yet. The GM starts one on the first page.")
        return self._campaign

    def door(self) -> tuple[Links, str, str]:
        """Who may come in, at what address, and what is wrong with the file. Without it, the last known links hold."""
        trouble = ""
        try:
            if self.ready():
                self._keep_gm_admitted()
                self.snapshot()
        except Refusal as refusal:
            trouble = str(refusal)
        if self._latest is None:
            return {stored(self.gm_token): None}, self.base, trouble
        return self._latest[1].links, self._latest[1].settings.base, trouble

    def _keep_gm_admitted(self) -> None:
        """A file that was restored or copied back lacks the link that this server printed."""
        link = stored(self.gm_token)
        if not self._revoked and link not in self.snapshot().links:
            self._revoked = link in revoked_of(self.campaign.store)
            if not self._revoked:
                self._admit_gm(self.campaign)

    def snapshot(self) -> Snapshot:
        store, run = self.campaign.store, self.simulator.run
        with store.transaction():
            store.latest()  # the first read is what makes other programs' writes known
            others = (store.openings, store.db.execute("PRAGMA data_version").fetchone()[0])
            mark = (others, store.db.total_changes, run)
            if self._latest is None or self._latest[0] != mark:
                self._latest = (mark, Snapshot(self.campaign, run, self._latest[1] if self._latest else None))
        return self._latest[1]

    async def run(self, job: Callable[..., T], *given: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._worker, job, *given)

    def poke(self) -> None:
        """Look for changes now."""
        self._poked.set()

    async def keep_current(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._poked.wait()
            self._poked.clear()
            try:
                drawn, screens = await self.run(self._draw, list(self._watches))
            except Exception as error:  # one bad moment must not end live updates
                if str(error) != self._trouble:
                    log.warning("Cannot draw the table: %s", error, exc_info=not isinstance(error, Refusal))
                self._trouble = str(error)
                self._wake()
                await asyncio.sleep(1)
                continue
            self._trouble = ""
            if drawn is not self._drawn or screens.keys() != self._screens.keys():
                self._drawn, self._screens = drawn, screens
                self._wake()

    def _draw(self, watches: list[Watch]) -> tuple[Snapshot | None, dict[Watch, Screen]]:
        if not self.ready():
            return None, {}
        self._keep_gm_admitted()
        with self.campaign.store.transaction():
            now = self.snapshot()
            kept = self._screens if now is self._drawn else {}
            return now, {watch: kept.get(watch) or watch.draw(now, watch.viewer) for watch in watches}

    def _wake(self) -> None:
        for event in self._waiting:
            event.set()

    async def moments(self) -> AsyncIterator[Snapshot]:
        """The campaign now, and after each change. One who is slow skips to the latest."""
        changed = asyncio.Event()
        self._waiting.add(changed)
        try:
            while not self.closing:
                if self._drawn:
                    yield self._drawn
                await changed.wait()
                changed.clear()
        finally:
            self._waiting.discard(changed)

    def check_room(self, viewer: Viewer) -> None:
        if sum(count for watch, count in self._watches.items() if watch.viewer == viewer) >= MAX_STREAMS_EACH:
            raise TooMany(f"One person can have up to {MAX_STREAMS_EACH} pages open.")

    async def follow(self, watch: Watch, link: str) -> AsyncIterator[bytes]:
        """Server-sent events: the whole screen, and then its parts as they change, until the link is revoked."""
        sent: Screen = {}
        self._watches[watch] += 1
        try:
            yield b"retry: 1000\n\n"
            opened = await self.run(self.snapshot)
            self.poke()
            async for now in self.moments():
                if self._trouble:
                    return  # the page asks why, and keeps trying
                if now.number < opened.number or watch not in self._screens:
                    continue
                if link not in now.links:
                    yield b"event: revoked\ndata: {}\n\n"
                    return
                if now.links[link] != opened.links.get(link):
                    return  # the page reconnects under its new name
                screen = self._screens[watch]
                if screen.get("version", 0) < sent.get("version", 0):
                    return  # the file was put back, and only a page that reconnects takes a lower version
                if changed := {name: part for name, part in screen.items() if name not in sent or sent[name] != part}:
                    sent = screen
                    yield b"data: " + msgspec.json.encode(changed, enc_hook=str) + b"\n\n"
        finally:
            self._watches -= Counter([watch])

    def end_streams(self) -> None:
        self.closing = True
        self._wake()

    def close(self) -> None:
        self.simulator.stop()
        self._worker.shutdown()
        if self._campaign:
            self._campaign.close()
