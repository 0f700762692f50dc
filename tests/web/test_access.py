import re
from contextlib import ExitStack

import pytest

from tablelaw.commands.catalog import commands_of
from tablelaw.errors import Refusal
from tablelaw.web.app import ROUTES
from tablelaw.web.door import guard
from tablelaw.web.live import hub
from tablelaw.web.server import Server

ONE, SIX = "player-one", "player-six"
# Written out, so that a new route is the GM's alone until someone decides otherwise.
FOR_PLAYERS = {
    *("GET /editor", "GET /live/editor", "POST /editor/trial", "POST /editor/save", "POST /editor/withdraw"),
    *("GET /", "GET /join/{token}", "GET /rules", "GET /log", "GET /live/table", "GET /live/rules", "GET /live/log"),
    *("GET /dialogs/command/{words:path}", "GET /dialogs/menu", "GET /dialogs/sheet", "GET /dialogs/orders"),
    *("GET /dialogs/post", "GET /api/table", "GET /api/events", "GET /api/creatures/{name:path}", "GET /api/log"),
    *("GET /dialogs/tags", "POST /dialogs/tags"),
    "POST /dialogs/terms/{words}",
    *("GET /map/panel", "GET /map/picture", "GET /map.png", "GET /map/areas", "POST /map/preview/{words}"),
    *("GET /api/commands", "POST /api/commands/{words:path}", "POST /api/undo", "GET /api/post"),
}


def status(client, route, query=""):
    with client.stream(route.method, re.sub(r"\{.*\}", "attack", route.path) + query) as response:
        return response.status_code


def test_every_route_refuses_the_wrong_role(table, monkeypatch):
    monkeypatch.setattr("tablelaw.web.door.guard.MAX_RATE", 10**6)  # it asks for more pages than any person would
    before = table.game.run("show")
    table.set(allow=["undo", "dice", "edit", "force"])
    for route in ROUTES:
        assert status(table.stranger, route) == 401, route.path
        if f"{route.method} {route.path}" not in FOR_PLAYERS:
            assert status(table[ONE], route) == 403, route.path
            assert status(table[ONE], route, "?as=") == 403, route.path
    assert table.game.run("show") == before
    assert {f"{route.method} {route.path}" for route in ROUTES if route.role == "player"} == FOR_PLAYERS


def test_a_player_gives_no_command_of_the_gms_and_none_for_another(table):
    for words, command in commands_of(table.game._campaign.rules()).items():
        if not command.for_players:
            assert table.give(ONE, words.replace(" ", "/"), name="ayla").status_code == 403, words
    assert table.give(ONE, "rules/off", rules=["parry"]).status_code == 403
    for name in ("tam", "brute"):
        assert table.give(ONE, "attack", name=name, targets=["ayla"]).status_code == 403
        assert table[ONE].get(f"/dialogs/orders?name={name}").status_code == 403
    assert table.give(ONE, "check", name="ayla,brute", skill="climb").is_error
    table.game.run("attack brute tam")
    assert table.give(ONE, "answer", name="tam", choice="pass").status_code == 403
    table.give(ONE, "proceed")
    assert table.game.run("show")["waiting"][0]["who"] == "Tam"
    assert table[ONE].get(f"/api/table?as={SIX}").json()["you"] == ONE
    assert table.gm.get(f"/api/table?as={SIX}").json()["you"] == SIX


def test_players_enter_dice_force_edit_and_undo_only_if_allowed(table):
    table.game.play("order ayla luck never", "order ayla hero never", "order ayla action never")
    table.game.play("order ayla destiny never", "fight start --first foes")
    attempts = {
        "dice": lambda: table.give(ONE, "check", {"dice": ["check=20"]}, name="ayla", skill="climb"),
        "force": lambda: table.give(ONE, "attack", {"force": True}, name="ayla", targets=["brute"]),
        "edit": lambda: table.give(ONE, "set", name="ayla", changes=["hp=5"]),
        "undo": lambda: table[ONE].post("/api/undo"),
    }
    for permission, attempt in attempts.items():
        table.set(allow=[other for other in attempts if other != permission])
        assert attempt().status_code == 403, permission
        table.set(allow=[permission])
        assert attempt().status_code == 200, permission
    assert table.game["ayla"]["hp"] == 66


def test_a_player_who_may_edit_and_undo_still_touches_only_their_own(table):
    table.set(allow=["edit", "undo"])
    assert table.give(ONE, "set", name="brute", changes=["hp=1"]).status_code == 403
    assert table.give(ONE, "damage", name="foes", expression="9").is_error
    for change in ("player=x", "pla=x", "name=Lurker", "side=foes"):
        assert table.give(ONE, "set", name="ayla", changes=[change]).status_code == 403
    assert table.give(SIX, "damage", name="tam", expression="3").status_code == 200
    assert table[ONE].post("/api/undo").status_code == 403


def test_a_players_edit_is_told_as_theirs_even_after_an_amendment(table):
    table.set(allow=["edit", "force"])
    entry = table.game.run("set ayla hp=60")["entry"]
    assert table.give(ONE, "set", name="ayla", changes=["hp=50"]).json()["events"][0].startswith(f"{ONE} sets Ayla's")
    told = " ".join(table.game.run(f"amend {entry} --strike --yes")["events"])
    assert table.game["ayla"]["hp"] == 50 and f"{ONE} sets Ayla's HP 66 → 50" in told
    table.game.run("fight start --first foes")
    forced = table.give(ONE, "attack", {"force": True}, name="ayla", targets=["brute"])
    assert forced.json()["events"][0].startswith(f"{ONE} overrules")


def test_a_field_that_is_the_gms_is_refused(new_table):
    table = new_table("ratings", "sela brann")
    assert table.give("player-two", "boost", name="sela", ability="x", shares=["sela.might"], cp=99).status_code == 403


def test_a_link_becomes_a_cookie_and_neither_is_in_the_file(table):
    response = table.stranger.get(table.link(ONE))
    cookie = response.headers["set-cookie"]
    assert (response.status_code, response.headers["location"]) == (303, "/")
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie and "Secure" not in cookie
    assert table.stranger.get("/api/table").json()["you"] == ONE
    for secret in (table.link(ONE).rpartition("/")[2], *table.stranger.cookies.values()):
        assert len(secret) >= 32 and secret.encode() not in table.path.read_bytes()
    kept = next(iter(table.game._campaign.store.meta("links", dict, {})))
    for headers in ({"authorization": f"Bearer {kept}"}, {"cookie": f"{cookie.partition('=')[0]}={kept}"}):
        assert table.stranger.get("/api/table", headers=headers).status_code == 401


def test_revoking_ends_a_link_and_its_open_stream(table):
    with table.events(ONE) as events:
        next(events)
        assert table.game.run("invite ayla --revoke") == {"player": ONE, "revoked": 1}
        assert list(events) == [{}]
    assert table[ONE].get("/").status_code == 401
    assert "no link" in table.game.refusal("invite ayla --revoke")
    spare = table.game.run("invite gm")["url"]
    assert table.gm.post("/api/revoke", json={"player": "gm"}).json()["revoked"] == 1
    assert (table.stranger.get(spare).status_code, table.gm.get("/players").status_code) == (401, 200)


def test_a_link_made_before_the_character_finds_it_in_any_letter_case(table):
    assert table["sam"].get("/api/table").json()["you"] == "sam"
    table.game.run("set tam player=Sam")
    assert table.give("sam", "check", name="tam", skill="climb").status_code == 200
    assert table.game.run("invite tam --revoke")["revoked"] == 1


def test_host_and_origin_are_checked(table):
    assert table.gm.get("/", headers={"host": "table.example.org"}).status_code == 403
    for origin in ("https://other.example.org", "null", "http://127.0.0.1:1"):
        assert table.gm.post("/api/undo", headers={"origin": origin}).status_code == 403
    assert table.gm.post("/api/undo", headers={"origin": table.url}).status_code == 200
    link = table.game.run("invite tam --base HTTPS://Table.example.org/")["url"]
    assert link.startswith("https://table.example.org/join/")
    proxied = table.stranger.get(link.partition(".org")[2], headers={"host": "table.example.org"})
    assert "Secure" in proxied.headers["set-cookie"]
    assert "no path" in table.game.refusal("invite tam --base https://example.org/table")


def test_every_reply_has_the_policy_and_no_page_needs_an_exception(table):
    for path in ("/", "/rules", "/players", "/simulate", "/api/table", "/static/lib/page.js", "/nowhere"):
        response = table.gm.get(path)
        assert response.headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
        assert not re.search(r'<style|\sstyle=|\son\w+="|(?:src|href)="(?:https?:)?//', response.text)


def test_size_rate_and_work_are_capped(table, monkeypatch):
    def chunks():
        yield from [b" " * 1000] * 40

    assert table.give(ONE, "check", name="ayla", skill="x" * 40_000).status_code == 413
    assert table[ONE].post("/api/undo", content=chunks()).status_code == 413
    assert "up to 100" in table.give(ONE, "attack", name="ayla", targets=["brute"] * 101).json()["error"]
    table.set(allow=["edit"])
    assert "1,000 dice" in table.give(ONE, "heal", name="ayla", expression="600d6+600d6").json()["error"]
    assert table[ONE].get("/api/log?count=201").status_code == 400
    assert table.gm.post("/api/simulation", json={"fights": 100_001}).status_code == 400
    monkeypatch.setattr(hub, "MAX_STREAMS_EACH", 2)
    with ExitStack() as streams:
        kept = [streams.enter_context(table.events(ONE)) for _ in range(2)]
        assert all(next(events) for events in kept)
        assert table[ONE].get("/api/events").status_code == 429
    monkeypatch.setattr(guard, "MAX_BURST", 3)
    monkeypatch.setattr(guard, "MAX_RATE", 0)
    assert [table[SIX].get("/api/table").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert [table.stranger.get("/").status_code for _ in range(4)] == [401, 401, 401, 429]
    assert table.gm.get("/").status_code == 200


def test_a_bad_body_is_refused_in_words(table):
    for body in (
        b"{",
        b"[]",
        b'{"feilds": {}}',
        b'{"fields": {"name": 3}}',
        b'"\xff"',
        b'{"fields":{"a":' + b"[" * 9000,
    ):
        response = table[ONE].post("/api/commands/attack", content=body, headers={"content-type": "application/json"})
        assert response.status_code == 400 and response.json()["error"], body


def test_a_port_in_use_is_refused(table):
    with pytest.raises(Refusal, match="--port"):
        Server(table.path, "127.0.0.1", int(table.url.rpartition(":")[2]))
