"""Against a mock of Discord on loopback."""

import email
import io
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image
from support import creature

from tablelaw.web.live import discord

USER = "123456789012345678"


class Mock(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/webhooks/1/secret-token"
        self.script, self.calls, self.posted = [], [], []
        self.paths = []
        self.answering = threading.Event()
        self.answering.set()

    def heard(self, words):
        return [each for each in self.posted if words in each["content"]]


class Handler(BaseHTTPRequestHandler):
    def message(self):
        body, kind = self.rfile.read(int(self.headers["content-length"])), self.headers["content-type"]
        if kind == "application/json":
            return json.loads(body)
        form = email.message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body).get_payload()
        parts = {each.get_param("name", header="content-disposition"): each.get_payload(decode=True) for each in form}
        return json.loads(parts.pop("payload_json")) | parts

    def do_POST(self):
        mock, message = self.server, self.message()
        mock.calls.append(time.monotonic())
        mock.paths.append(self.path)
        mock.answering.wait(20)
        status, headers, body = mock.script.pop(0) if mock.script else (200, {}, {})
        if status == 200:
            mock.posted.append(message)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def mock(table, monkeypatch):
    monkeypatch.setattr(discord, "FIRST_RETRY_SECONDS", 0.01)
    with Mock() as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        table.set(webhook=server.url, discord_ids={"player-one": USER})
        yield server
        server.shutdown()


def test_it_posts_only_public_events_and_pings_only_who_owes_an_answer(table, mock):
    table.game.add(creature("raider"), "--hidden")
    table.game.run("set brute", f"name=@everyone <@{USER}>")
    table.game.run("damage brute 3")
    table.game.run("attack brute ayla")
    table.game.run("damage tam 1")
    table.until(lambda: mock.heard("**Tam** takes") and mock.heard("Parry it?"))
    (ping,) = [each for each in mock.posted if each["allowed_mentions"] != {"parse": []}]
    assert ping["content"].startswith(f"<@{USER}>, for Ayla") and ping["allowed_mentions"] == {"users": [USER]}
    assert ping["content"].count(f"<@{USER}>") == 1 and mock.heard("everyone")
    assert not (mock.heard("Raider") or mock.heard("@everyone") or mock.heard("Ayla joins"))
    assert "secret-token" not in table.gm.get("/players").text + table.gm.get("/api/settings").text


def test_the_players_map_follows_the_story_when_it_has_changed(table, mock, tmp_path):
    table.game.play("map new 6x4", "map mask E1:F4", "place brute E1", "place ayla A1")
    (sent,) = table.until(lambda: [each for each in mock.posted if "files[0]" in each])
    table.game.run("map --as player-one --png", tmp_path / "map.png")
    assert sent["attachments"] == [{"id": 0, "filename": "map.png"}]
    assert Image.open(io.BytesIO(sent["files[0]"])).tobytes() == Image.open(tmp_path / "map.png").tobytes()
    for rounds in (1, 2):
        table.give(None, "wait", span=f"{rounds}r")
        table.until(lambda rounds=rounds: mock.heard(f"{rounds} round"))
    assert sum("files[0]" in each for each in mock.posted) == 1


def test_a_long_story_is_split_at_the_limit(table, mock):
    table.game.add(creature("raider"), "-n", 40, "--name", "R" * 80)
    table.game.run("remove brute")
    table.game.run("check foes climb")
    table.until(lambda: sum(each["content"].count("Climb check:") for each in mock.posted) == 40)
    assert len(mock.posted) > 1 and all(len(each["content"]) <= 2000 for each in mock.posted)
    assert sum(each["content"].count("R" * 80) for each in mock.posted) == 80


def test_it_waits_as_long_as_discord_says_and_loses_nothing(table, mock):
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.6"}
    mock.script += [(429, {}, {"retry_after": 0.3}), (502, {}, {}), (200, spent, {})]
    table.give(None, "wait", span="1r")
    table.until(lambda: mock.posted)
    table.give(None, "wait", span="2r")
    table.until(lambda: len(mock.posted) == 2)
    assert mock.calls[1] - mock.calls[0] >= 0.3 and mock.calls[3] - mock.calls[2] >= 0.6
    assert [each["content"] for each in mock.posted] == ["Time passes: 1 round.", "Time passes: 2 rounds."]


def test_play_goes_on_while_discord_hangs_and_a_restart_catches_up(table, mock):
    mock.answering.clear()
    table.give(None, "wait", span="1r")
    table.until(lambda: mock.calls)
    assert table.give(None, "wait", span="2r").status_code == 200 and not mock.posted
    mock.answering.set()
    table.until(lambda: mock.heard("2 rounds") and not discord.progress_of(table.game._campaign.store).outbox)
    table.stop()
    table.game.run("wait 3r")
    table.start(0)
    table.until(lambda: mock.heard("3 rounds"))
    assert len(mock.posted) == 3


def test_a_dead_webhook_is_not_called_again_and_the_gm_is_told(table, mock):
    mock.script.append((404, {}, {}))
    table.give(None, "wait", span="1r")
    table.until(lambda: "refused the webhook" in table.gm.get("/players").text)
    table.give(None, "wait", span="2r")
    time.sleep(0.3)
    assert len(mock.calls) == 1


def test_only_a_webhooks_address_is_taken(table, mock):
    for url in (mock.url.replace("/api/webhooks", "/admin"), mock.url.replace("http:", "ftp:"), "discord"):
        assert "not a Discord webhook" in table.gm.post("/api/settings", json={"webhook": url}).json()["error"]
    assert table.gm.post("/api/settings", json={"discord_ids": {"player-one": "@sam"}}).is_error


@pytest.mark.parametrize("typed", ["/api/", "/api/v6/"])
def test_the_version_of_the_api_is_named(table, mock, typed):
    table.set(webhook=mock.url.replace("/api/", typed))
    table.give(None, "wait", span="1r")
    table.until(lambda: mock.posted)
    assert mock.paths == ["/api/v10/webhooks/1/secret-token?wait=true"]


@pytest.mark.parametrize(
    ("status", "body"),
    [(400, {"code": 220001}), (404, {"code": 10003}), (400, {"code": 50035, "errors": {"thread_id": {}}})],
)
def test_messages_are_kept_until_the_thread_is_named(table, mock, status, body):
    mock.script.append((status, {}, body))
    table.give(None, "wait", span="1r")
    table.until(lambda: "?thread_id=NUMBER at its end" in table.gm.get("/players").text)
    table.give(None, "wait", span="2r")
    table.set(webhook=f"{mock.url}?thread_id=77")
    table.until(lambda: len(mock.posted) == 2)
    assert [each["content"] for each in mock.posted] == ["Time passes: 1 round.", "Time passes: 2 rounds."]
    assert mock.paths[1:] == ["/api/v10/webhooks/1/secret-token?thread_id=77&wait=true"] * 2
    assert "at its end" not in table.gm.get("/players").text


def test_one_message_that_discord_will_never_take_does_not_hold_up_the_rest(table, mock):
    mock.script.append((400, {}, {"code": 200000}))
    table.give(None, "wait", span="1r")
    table.until(lambda: not mock.script)  # or the two could go as one message
    table.give(None, "wait", span="2r")
    table.until(lambda: mock.posted)
    assert [each["content"] for each in mock.posted] == ["Time passes: 2 rounds."]
