"""What a player is sent depends on no secret, and what users type stays text."""

import time
from html.parser import HTMLParser
from types import SimpleNamespace

from support import creature

from tablelaw.campaign import campaign
from tablelaw.views.posts.markup import FORMATS

ONE, SIX = "player-one", "player-six"
NASTY = '"><img src=x onerror=alert(1)>[b]{{7*7}}`x`@everyone'


def pages_of(table, player, name):
    commands = [each["command"].replace(" ", "/") for each in table.of_play(player)]
    paths = [
        "/",
        "/log",
        "/log?before=3",
        "/rules",
        "/dialogs/menu",
        "/dialogs/sheet",
        "/dialogs/orders",
        "/dialogs/post",
    ]
    paths += [f"/dialogs/command/{words}" for words in commands]
    paths += [f"/dialogs/menu?section={key}" for key in ("powers", "maneuvers", "points", "more")]
    paths += ["/players", "/simulate", "/dialogs/paste"] if player is None else []
    return {path: table[player].get(path + "?&"["?" in path] + "name=" + name) for path in paths}


def all_that_a_player_gets(table, play):
    got = {path: response.text for path, response in pages_of(table, ONE, "ayla").items()}
    for path in ("table", "log", "log?after=1", "post", "commands", "creatures/brute", "creatures/lu", "creatures/rai"):
        got[path] = table[ONE].get(f"/api/{path}").text
    for name in ("brute", "raider", "raidr", "r"):
        got[f"sheet of {name}"] = table[ONE].get(f"/dialogs/sheet?name={name}").text
        got[f"attack by {name}"] = table.give(ONE, "attack", name=name, targets=["ayla"]).text
        got[f"answer for {name}"] = table.give(ONE, "answer", name=name, choice="pass").text
    got["attack on the hidden"] = table.give(ONE, "attack", name="ayla", targets=["raider"]).text
    aimed = {"name": "tam", "spell": "bless", "targets": ["spies"]}
    got["spell on a hidden side"] = table.give(SIX, "cast", {"force": True}, **aimed).text
    assert "There is no creature" in got["spell on a hidden side"]
    got["dice for the hidden"] = table.give(ONE, "save", {"dice": ["save.raider=3"]}, name="ayla", save="ref").text
    with table.events(ONE) as events, table.events(ONE, "/live/table") as parts:
        got["streams"] = [next(events), next(parts)]
        play()
        time.sleep(0.5)  # long enough for a secret to be sent, if it were to be
        got["reply"] = table.give(ONE, "order", {"version": 0}, name="ayla", question="luck", rule=["never"]).text
        assert '"version":1' in got["reply"]
        got["streams"] += [next(events), next(parts)]
    return got


def test_campaigns_that_differ_only_in_secrets_look_the_same_to_a_player(new_table, monkeypatch):
    monkeypatch.setattr(campaign, "time", SimpleNamespace(time=lambda: 1_800_000_000.0))
    plain, sly = new_table("cinematic", "ayla tam brute"), new_table("cinematic", "ayla tam brute")
    sly.game.add(creature("raider"), "--hidden", "--side", "spies")
    sly.game.play("set brute hp_max=300 ac=31 saves.will=9", "order brute parry always", "check raider stealth")
    sly.game.play("fight start --first heroes --dice init.ayla=9 --dice init.tam=9 --dice init.brute=9")
    plain.game.play("fight start --first heroes --dice init.ayla=9 --dice init.tam=9 --dice init.brute=9")
    for table in (plain, sly):
        table.set(allow=["dice", "force"])
        table.game.run("attack ayla brute --with longbow --dice attack=3")
    seen = all_that_a_player_gets(plain, lambda: None)
    twin = all_that_a_player_gets(sly, lambda: [sly.game.run(each) for each in ("damage raider 1", "set brute ac=12")])
    assert "Brute" in seen["/"] and "Your call" in seen["/"]
    for what in seen:
        assert twin[what] == seen[what], what
    assert "Raider" in sly.gm.get("/").text


def test_what_a_fight_is_worth_is_the_gms_secret(new_table):
    tables, seen = [new_table("pf1", "ayla"), new_table("pf1", "ayla")], []
    for table, worth in zip(tables, ("CR 1\nXP 400", "CR 9\nXP 6,400"), strict=True):
        block = creature("brute").read_text("utf-8").replace("CR 3\nXP 800", worth)
        table.gm.post("/api/add", json={"text": block}).raise_for_status()
        table.game.play("fight start --dice init.ayla=9 --dice init.brute=3", "damage brute 99")
        during = table[ONE].get("/").text
        table.game.run("fight end")
        seen.append((during, table[ONE].get("/").text))
    assert seen[0] == seen[1]
    assert "400 XP</b>" in tables[0].gm.get("/").text and "6,400 XP</b>" in tables[1].gm.get("/").text


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.attributes = set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.attributes.update(name for name, _ in attributes)


def test_a_name_made_of_markup_stays_text_on_every_page_and_in_every_post(new_table):
    table = new_table("cinematic", "brute")
    table.game.add(creature("ayla"), "--name", NASTY, "--player", NASTY, "--side", NASTY)
    table.game.run("effect", NASTY, NASTY, "--custom")
    table.give(NASTY, "check", name=NASTY, skill="climb").raise_for_status()
    table.game.run("attack brute", NASTY)
    for player in (None, NASTY):
        pages = pages_of(table, player, "img")
        for path, response in pages.items():
            assert response.status_code == 200, path
            assert "onerror" not in Tags(response.text).attributes, path
        assert "&lt;img src=x" in pages["/"].text and "{{7*7}}`x`" in pages["/log"].text
        with table.events(player, "/live/table") as parts:
            html = [part for name, part in next(parts).items() if isinstance(part, str) and name != "title"]
        assert "onerror" not in Tags("".join(html)).attributes
        posts = {name: "".join(table[player].get(f"/api/post?format={name}").json()["parts"]) for name in FORMATS}
        assert all("7}}" in post for post in posts.values())
        assert not any("[b]{{" in posts[name] for name in ("paizo", "gamersplane", "bbcode", "markdown", "discord"))
        assert "@everyone" not in posts["discord"]
    refused = table[NASTY].get("/dialogs/sheet", params={"name": "<b onerror=x>"}, headers={"accept": "text/html"})
    assert refused.status_code == 400 and "onerror" not in Tags(refused.text).attributes
