import json
import threading
import time
from contextlib import contextmanager

import httpx
import pytest

from tablelaw.web.server import Server


class Table:
    """A real server on loopback. `game` is the GM's terminal on the same file."""

    def __init__(self, path, game=None):
        self.path, self.game, self._clients, self._links = path, game, {}, {}
        self.start(0)

    def start(self, port, base=""):
        self.server = Server(self.path, "127.0.0.1", port, base)
        self.url = self.server.url
        self._thread = threading.Thread(target=self.server.run_until_stopped, daemon=True)
        self._thread.start()

    def stop(self):
        self.server.should_exit = True
        self._thread.join(20)

    def close(self):
        for client in self._clients.values():
            client.close()
        self.stop()

    def link(self, player=None):
        if player not in self._links:
            self._links[player] = self.game.run("invite", player)["url"] if player else self.server.gm_link
        return self._links[player]

    def _client(self, key, **headers):
        if key not in self._clients:
            self._clients[key] = httpx.Client(
                base_url=self.url, headers=headers, verify=False, trust_env=False, timeout=20
            )
        return self._clients[key]

    def __getitem__(self, player):
        """A bot with this player's link."""
        return self._client(player, authorization=f"Bearer {self.link(player).rpartition('/')[2]}")

    @property
    def gm(self):
        return self[None]

    @property
    def stranger(self):
        return self._client(0)

    def give(self, player, words, more=None, /, **fields):
        return self[player].post(f"/api/commands/{words}", json={"fields": fields, **(more or {})})

    def of_play(self, player=None):
        """The commands that have a form."""
        return [each for each in self[player].get("/api/commands").json()["commands"] if each["plays"]]

    def set(self, **settings):
        self.gm.post("/api/settings", json=settings).raise_for_status()

    @contextmanager
    def events(self, player, path="/api/events"):
        def read(response, deadline):
            for line in response.iter_lines():
                assert time.monotonic() < deadline, "only pings have come"
                if line.startswith("data:"):
                    yield json.loads(line[5:])

        with self[player].stream("GET", path) as response:
            yield read(response, time.monotonic() + 40)

    @staticmethod
    def until(condition):
        deadline = time.monotonic() + 20
        while not (found := condition()):
            assert time.monotonic() < deadline, "it never came about"
            time.sleep(0.02)
        return found


@pytest.fixture
def new_table(new_game, tmp_path):
    """`new_table("cinematic", "ayla brute")`, or `new_table()` for one with no campaign yet."""
    tables = []

    def make(rules=None, names=""):
        game = rules and new_game(rules, names)
        tables.append(Table(game._campaign.store.path if game else tmp_path / "campaign.tablelaw", game))
        return tables[-1]

    yield make
    for table in tables:
        table.close()


@pytest.fixture
def table(new_table):
    """Ayla is player-one's, and Tam is player-six's."""
    return new_table("cinematic", "ayla tam brute")
