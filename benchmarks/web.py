"""From a player's action to every screen, with 100 viewers against one, on a real server over loopback."""

import asyncio
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.figure import Figure
from tablelaw import samples
from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.hosting.links import grant, new_token
from tablelaw.campaign.hosting.settings import change_settings
from tablelaw.rules.catalog import preset
from tablelaw.rules.core.creatures.fiat import Set
from tablelaw.rules.core.creatures.roster import Add
from tablelaw.rules.core.standing_orders import LeaveOrder

PLAYERS = 8
FOES = 6
VIEWERS = 100
ACTIONS = 25  # by each player
PAUSE = 1.0  # seconds between one player's actions, on average
PATIENCE = 20
MARK = re.compile(rb'total\\">(\d{3})\d{3}<')  # the thousands of a roll's total


class Run(NamedTuple):
    p95: float
    lost: int
    megabytes: float | None


def measure() -> list[Figure]:
    one, many = _run(1), _run(VIEWERS)
    detail = f"{many.p95 * 1000:.0f} ms against {one.p95 * 1000:.0f} ms; {PLAYERS} players each roll once a second"
    updates = f"of {VIEWERS * PLAYERS * ACTIONS:,}"
    figures = [
        Figure("Action to every screen (p95), 100 viewers against 1", many.p95 / one.p95, at_most=5, detail=detail),
        Figure("Updates lost with 100 viewers", many.lost, "", at_most=0, detail=updates),
    ]
    if many.megabytes is not None:
        figures.append(Figure("The server's peak memory with 100 viewers", many.megabytes, "MB", at_most=150))
    return figures


def _set_the_table(path: Path) -> list[str]:
    """A party of eight and six foes. The result is each player's token, and then the GM's."""
    sheets, tokens = samples.creatures("pf1"), [new_token() for _ in range(PLAYERS + 1)]
    heroes, foe = [each for each in sheets if each.player], next(each for each in sheets if not each.player)
    party = [replace(heroes[n % len(heroes)], name=f"Hero {n}", player=f"player {n}") for n in range(PLAYERS)]
    with Campaign.create(path, preset("cinematic")) as campaign:
        campaign.submit(Add(tuple(party)))
        campaign.submit(Add((replace(foe, name="Foe"),), FOES))
        state = campaign.state()
        for who in state.world.creatures.values():
            if not who.pc:
                campaign.submit(Set(who.id, ("hp_max=9000", "hp=9000")))
            for decision in state.rules.decisions.values():
                if not decision.rulings:  # so that no roll waits for an answer
                    campaign.submit(LeaveOrder(who.id, decision.name, ("never",)))
        with campaign.store.transaction(write=True):
            change_settings(campaign.store, {"allow": ["dice", "force"]})
        for player, token in zip([*(each.player for each in party), None], tokens, strict=True):
            grant(campaign.store, player, token)
    return tokens


def _run(viewers: int) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        tokens = _set_the_table(path := Path(folder, "bench.tablelaw"))
        words = [sys.executable, "-m", "tablelaw", "-c", str(path), "serve", "--port", "0", "--json"]
        with subprocess.Popen(words, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                port = int(json.loads(server.stdout.readline())["url"].split("/")[2].partition(":")[2])
                return Run(*asyncio.run(_play(port, tokens, viewers)), _peak_megabytes(server.pid))
            finally:
                server.terminate()


def _peak_megabytes(pid: int) -> float | None:
    status = Path(f"/proc/{pid}/status")
    found = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return int(found[1]) / 1024 if found else None


async def _ask(port: int, token: str, path: str, body: str = "") -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    """Bare HTTP, so that the load costs little beside the server's work."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**22)
    head = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
    writer.write(f"{head}Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
    if b" 200 " not in (status := await reader.readline()):
        raise RuntimeError(f"{path}: {status.decode()}")
    return reader, writer


async def _play(port: int, tokens: list[str], viewers: int) -> tuple[float, int]:
    """Each check or attack has a total of its own, and has arrived when a screen shows that number."""
    sent: dict[bytes, float] = {}
    screens: list[dict[bytes, float]] = [{} for _ in range(viewers)]
    streams = [await _ask(port, tokens[n % len(tokens)], "/live/table") for n in range(viewers)]
    for reader, _ in streams:
        await reader.readuntil(b"}\n\n")

    async def watch(reader: asyncio.StreamReader, seen: dict[bytes, float]) -> None:
        while len(seen) < PLAYERS * ACTIONS:
            event, now = await reader.readuntil(b"}\n\n"), time.perf_counter()
            for mark in MARK.findall(event):
                seen.setdefault(mark, now)

    async def act(player: int) -> None:
        pauses = Random(player)
        for turn in range(ACTIONS):
            await asyncio.sleep(pauses.uniform(0, 2 * PAUSE))
            mark = 100 + ACTIONS * player + turn
            words = "attack" if turn % 2 else "check"
            aim = {"targets": [f"foe-{turn % FOES + 1}"]} if turn % 2 else {"skill": "climb"}
            fields = {"name": f"Hero {player}", "bonus": 1000 * mark + 100, **aim}
            body = {"fields": fields, "dice": ["attack=12"] * (turn % 2)}  # no fumble takes the weapon away
            sent[b"%d" % mark] = time.perf_counter()
            _, writer = await _ask(port, tokens[player], f"/api/commands/{words}", json.dumps(body))
            writer.close()

    watching = [asyncio.create_task(watch(reader, seen)) for (reader, _), seen in zip(streams, screens, strict=True)]
    await asyncio.gather(*map(act, range(PLAYERS)))
    await asyncio.wait(watching, timeout=PATIENCE)
    for _, writer in streams:
        writer.close()
    delays = [max(seen.get(mark, began + PATIENCE) for seen in screens) - began for mark, began in sent.items()]
    return statistics.quantiles(delays, n=20)[-1], sum(mark not in seen for seen in screens for mark in sent)
