"""The API and the live stream, as a bot uses them."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from support import creature

from tablelaw import samples
from tablelaw.rules.catalog import RULESETS
from tablelaw.rules.core.creatures.roster import Add
from tablelaw.web.app import ROUTES
from tablelaw.web.live import deadline
from tablelaw.web.live.hub import Hub

ONE, SIX = "player-one", "player-six"


def test_a_command_in_the_terminal_reaches_every_stream(table):
    with table.events(ONE) as player, table.events(None, "/live/table") as gm:
        first, _ = next(player), next(gm)
        table.game.run("damage ayla 7")
        news, parts = next(player), next(gm)
    assert news["entry"] == first["entry"] + 1 and news["table"]["creatures"][0]["hp"] < 66
    assert "takes 7" in parts["story"] and "tools" not in parts


def test_the_same_request_acts_once_however_it_is_repeated(table):
    version = table.gm.get("/api/table").json()["version"]
    with ThreadPoolExecutor(4) as pool:
        sent = pool.map(lambda _: table.give(None, "wait", {"version": version}, span="1r").status_code, range(4))
        assert sorted(sent) == [200, 409, 409, 409]
    assert table.game.run("show")["clock"] == 1
    assert table.gm.post("/api/undo", json={"version": version}).status_code == 409

    def order():
        return table.give(ONE, "order", {"version": 0}, name="ayla", question="luck", rule=["never"])

    assert order().json()["version"] == 1
    table.stop()
    table.start(int(table.url.rpartition(":")[2]))
    assert order().status_code == 409
    assert table.give(SIX, "order", {"version": 0}, name="tam", question="luck", rule=["never"]).status_code == 200


def test_a_refused_command_leaves_the_version_good(table):
    assert "nobody" in table.give(ONE, "attack", {"version": 0}, name="ayla", targets=["nobody"]).json()["error"]
    assert "Fill in TARGETS" in table.give(ONE, "attack", {"version": 0}, name="ayla").json()["error"]
    assert table.give(ONE, "attack", {"version": 0}, name="ayla", targets="brute").json()["rolls"][0]["who"] == "Ayla"


def test_the_log_can_be_read_forward_without_a_gap(table):
    table.game.play(*["wait 1r"] * 5)
    numbers = [each["entry"] for each in table[ONE].get("/api/log?after=2&count=3").json()["entries"]]
    assert numbers == [3, 4, 5]
    assert [each["entry"] for each in table[ONE].get("/api/log?count=2").json()["entries"]] == [7, 8]


def test_a_question_takes_its_default_at_the_deadline_and_not_before(new_table, monkeypatch):
    monkeypatch.setattr(deadline, "LOOK_SECONDS", 0.02)
    table = new_table("cinematic", "ayla brute")
    table.set(deadline_minutes=60)
    table.game.run("attack brute ayla --dice attack=15")
    table.until(lambda: "pass in <time" in table[ONE].get("/").text)
    assert table.give(None, "wait", span="1r").is_error
    table.set(deadline_minutes=0.001)
    table.until(lambda: not table.game.run("show")["waiting"])
    assert table.game["ayla"]["hp"] < 66
    assert "Time is up for Ayla" in table[ONE].get("/api/log").text


def test_a_deadline_counts_only_the_time_in_which_the_question_could_be_answered(table, monkeypatch):
    table.set(deadline_minutes=1)
    table.stop()
    table.game.run("attack brute ayla --dice attack=15")

    def serve(start, seconds):
        """Whether the question is still open after so long."""
        hub = Hub(table.path, "", "")
        timekeeper = deadline.Timekeeper(hub)
        for second in range(start, start + seconds + 1, 5):
            monkeypatch.setattr(deadline, "time", SimpleNamespace(time=lambda second=second: 2e9 + second))
            timekeeper.look()
        hub.close()
        return bool(table.game.run("show")["waiting"])

    monkeypatch.setattr(deadline, "NOTE_SECONDS", 1)
    assert serve(0, 40)
    assert serve(9000, 15)
    assert not serve(20_000, 5)
    table.game.run("undo")
    assert serve(30_000, 55)


def test_a_player_copies_only_their_latest_turn(table):
    assert table[ONE].get("/api/post").json()["parts"] == [""]
    table.game.play("fight start --first heroes")
    table.give(ONE, "check", name="ayla", skill="swim")
    table.game.play("proceed", "fight next", "fight next")
    table.give(ONE, "attack", name="ayla", targets=["brute"])
    table.give(SIX, "check", name="tam", skill="climb")
    table.game.run("proceed ayla")
    table.game.play("proceed", "fight next")
    (post,) = table[ONE].get("/api/post?format=paizo").json()["parts"]
    assert "Ayla's attack on Brute" in post and " — " in post
    assert not any(word in post.lower() for word in ("swim", "climb", "turn:"))


def test_the_gms_post_moves_on_only_when_it_is_marked(table):
    assert table.gm.get("/api/post").json()["post"] == table.gm.post("/api/post", json={}).json()["post"] == 1
    table.game.run("wait 1r")
    (post,) = table.gm.get("/api/post").json()["parts"]
    assert "Time passes" in post and "joins" not in post


def test_a_campaign_can_start_from_a_rules_file(new_table):
    table = new_table()
    assert table.gm.get("/api/table").status_code == 404
    assert table.gm.post("/api/campaign", json={"rules": "chess"}).is_error and not table.path.exists()
    table.gm.post("/api/campaign", json={"rules_file": 'extends = "cinematic"\noff = ["parry"]'}).raise_for_status()
    assert "Switch on Parry" in table.gm.get("/rules").text
    assert "started already" in table.gm.post("/api/campaign", json={}).json()["error"]
    text = creature("brute").read_text("utf-8")
    assert table.gm.post("/api/read", json={"text": text}).json()["creatures"][0]["name"] == "Brute"
    assert table.gm.post("/api/add", json={"text": text, "count": 2}).json()["added"] == ["Brute 1", "Brute 2"]


def test_a_simulation_shows_progress_lets_play_go_on_and_can_be_stopped(table):
    table.gm.post("/api/simulation", json={"fights": 100_000}).raise_for_status()
    assert table.gm.post("/api/simulation", json={}).status_code == 409
    with table.events(None, "/live/simulate") as parts:
        next(each for each in parts if "0 of 100,000" in each.get("result", "") and ">0 of" not in each["result"])
        assert table.give(None, "wait", span="1r").status_code == 200
        table.gm.post("/api/simulation/stop")
        assert "stopped early" in next(each for each in parts if "they win" in each.get("result", ""))["result"]
    run = table.gm.get("/api/simulation").json()
    assert 0 < run["result"]["fights"] == run["done"] < 100_000


@pytest.mark.parametrize("rules", RULESETS)
def test_every_command_of_every_ruleset_has_a_form_with_all_its_fields(new_table, rules):
    table = new_table(rules)
    table.game._campaign.submit(Add(tuple(samples.creatures(RULESETS[rules].game))))
    table.game.run("map new 6x6")
    for each in table.of_play():
        form = table.gm.get(f"/dialogs/command/{each['command'].replace(' ', '/')}").text
        lacking = {field["name"] for field in each["fields"] if f'name="fields.{field["name"]}"' not in form}
        assert lacking <= {"on", "power_attack", "using"}, each["command"]  # with a creature's blows and feats
    for who in table.game.run("show")["creatures"]:
        for dialog in ("sheet", "orders", "menu"):
            table.gm.get(f"/dialogs/{dialog}", params={"name": who["name"]}).raise_for_status()
    assert all(table.gm.get(path).status_code == 200 for path in ("/", "/rules", "/simulate", "/players"))


def test_serve_prints_the_gms_link_and_listens_on_loopback(tmp_path):
    words = [sys.executable, "-m", "tablelaw", "serve", "--port", "0", "--json"]
    with subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            page = httpx.get(url, follow_redirects=True, trust_env=False, timeout=20)
        finally:
            server.terminate()
    assert url.startswith("http://127.0.0.1:") and "Set the table" in page.text


def test_the_manual_lists_just_the_routes_that_there_are():
    manual = (Path(__file__).parents[2] / "docs" / "http-api.md").read_text("utf-8")
    everyone, gm = (set(re.findall(r"^\| `(\w+ /api/[^`]+)`", part, re.M)) for part in manual.split("## For the GM"))
    for role, listed in (("player", everyone), ("gm", gm)):
        paths = {f"{each.method} {each.path}" for each in ROUTES if each.role == role and "/api/" in each.path}
        assert {re.sub(r"\{(\w+).*", lambda part: part[1].upper(), path) for path in paths} == listed
