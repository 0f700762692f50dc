"""Real programs, killed in mid-write or racing one another."""

import json
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urljoin

import httpx

from tablelaw.campaign.storage import backups
from tablelaw.campaign.storage.layout import journal_of
from trust import SOAK
from trust.files import rows_of, tablelaw

KILLS = 200 if SOAK else 4
EACH = 250 if SOAK else 10  # commands from each of 4 terminals and 4 clients of the server


def writer(path, count, *commands):
    words = [sys.executable, Path(__file__).with_name("writer.py"), path, str(count), *commands]
    return subprocess.Popen(words, stdout=subprocess.PIPE)


def test_a_killed_command_is_whole_or_absent_and_no_acknowledged_one_is_lost(new_game):
    game = new_game("pf1", "ayla pim brute")
    game.play(*(f"set {name} hp_max=100000" for name in ("ayla", "pim", "brute")))  # or one would die of it
    store = game._campaign.store
    path, rng, latest, cut_short = store.path, random.Random(1), store.latest(), 0
    game.close()
    watched = (journal_of(path), journal_of(path), journal_of(backups.folder_of(path) / backups.LATEST), None)
    for kill in range(KILLS):
        with writer(path, 10**6, "damage ayla,pim,brute 1d4", "heal ayla,pim,brute 4d4", "undo", "redo") as process:
            printed = process.stdout.readline()
            journal, deadline = watched[kill % 4], time.monotonic() + 2
            while journal and not journal.exists() and time.monotonic() < deadline:
                pass
            time.sleep(rng.random() * (0.001 if journal else 0.03))
            process.kill()
            printed += process.stdout.read()
        cut_short += journal_of(path).exists()
        told = [json.loads(line) for line in printed.split(b"\n")[:-1]]
        assert [each["entry"] for each in told] == list(range(latest + 1, latest + 1 + len(told)))
        latest = tablelaw("verify", path)["entries"]  # which holds the state and the dice against the log
        assert latest - told[-1]["entry"] in (0, 1)
        logged = tablelaw("-c", path, "log", "--last", latest - told[0]["entry"] + 1)["entries"]
        assert [each["events"] for each in logged[: len(told)]] == [each["events"] for each in told]
        assert tablelaw("verify", backups.backups_of(path)[0].path)["entries"] >= told[-1]["entry"]
    print(f"{KILLS} kills, {cut_short} in the middle of a write, {latest} entries")
    assert cut_short or not SOAK


def test_terminals_and_the_server_at_once_lose_nothing(new_game):
    game = new_game("pf1", "ayla")
    path, xp = game._campaign.store.path, game["ayla"]["xp"]

    def from_a_terminal():
        with writer(path, EACH, "set ayla xp+=1") as process:
            return [json.loads(line)["entry"] for line in process.stdout]

    def from_a_browser():
        entries, fields = [], {"name": "ayla", "changes": ["xp+=1"]}
        with httpx.Client(
            headers={"authorization": f"Bearer {token}"}, trust_env=False, verify=False, timeout=60
        ) as client:
            while len(entries) < EACH:
                reply = client.post(urljoin(link, "/api/commands/set"), json={"fields": fields})
                if reply.status_code == 429:
                    time.sleep(0.2)
                else:
                    entries.append(reply.raise_for_status().json()["entry"])
        return entries

    with writer(path, 1, "serve --host 127.0.0.1 --port 0") as server:
        try:
            link = json.loads(server.stdout.readline())["url"]
            token = link.rpartition("/")[2]
            with ThreadPoolExecutor(8) as pool:
                jobs = [pool.submit(job) for job in (from_a_terminal, from_a_browser) * 4]
                told = [job.result() for job in jobs]
        finally:
            server.kill()
    assert sorted(entry for entries in told for entry in entries) == list(range(2, 2 + 8 * EACH))
    assert game["ayla"]["xp"] == xp + 8 * EACH
    assert game.run("verify")["entries"] == 1 + 8 * EACH
    assert rows_of(backups.folder_of(path) / backups.LATEST) == rows_of(path)
