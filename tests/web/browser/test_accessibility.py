"""axe finds nothing on any screen: the GM's on a desktop and a player's on a phone, by day and by night."""

from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from gestures import ONE, press
from PIL import Image
from playwright.sync_api import expect
from support import creature

from tablelaw.web.app import ROUTES

# Only colours differ in the dark, and behind an open dialog all is inert.
AUDIT = """async () => {
    const faults = [];
    for (const [theme, rules] of [["light", { rules: { "target-size": { enabled: true } } }],
                                  ["dark", { runOnly: ["color-contrast", "link-in-text-block"] }]]) {
        document.documentElement.dataset.theme = theme;
        const within = document.querySelector("dialog[open]") ?? document;
        const { violations } = await axe.run(within, { ...rules, resultTypes: ["violations"], preload: false });
        for (const { id, nodes: [first] } of violations)
            faults.push(`${theme}, ${id}: ${first.html} ${first.failureSummary}`);
    }
    return faults;
}"""
OPEN = "async path => (await import('/static/lib/dialog.js')).openDialog(path)"
UNFOLD = "selector => document.querySelectorAll(selector).forEach(each => (each.open = true))"
GM_DIALOGS = [
    *("menu", "paste", "thread", "foes", "say", "post", "posts", "handout", "rules-file", "dice", "map", "map/align"),
    *("sheet?name=brute", "new-sheet?name=ayla", "amend?entry={attack}", "enlist", "begin?encounter=ambush"),
    *("command/attack?name=brute&section=attack", "command/damage", "command/effect"),
]
PLAYERS_DIALOGS = ["sheet?name={}", "menu?name={}", "orders?name={}", "command/attack?name={}&section=attack"]
GM_PAGES = ["/log", "/rules", "/prepare", "/simulate", "/players"]
PASTED = {
    "paste": (creature("raider").read_text("utf-8"), ".reading"),
    "new-sheet": (creature("tam").read_text("utf-8"), ".preview *"),
    "thread": ("Ayla\nLongsword: 1d20 + 9 ⇒ (12) + 9 = 21\nWhatever: 1d7 ⇒ 3", ".lines"),
}


class Auditor:
    def __init__(self):
        self.faults = []

    def look(self, page, name, unfold="details"):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        page.evaluate(UNFOLD, unfold)
        self.faults += [f"{name}, {fault}" for fault in page.evaluate(AUDIT)]

    def visit(self, page, path, **more):
        page.goto(urlsplit(page.url)._replace(path=path, query="").geturl())
        self.look(page, path, **more)

    def open(self, page, path):
        page.evaluate(OPEN, f"/dialogs/{path}")
        expect(page.locator("dialog"), path).to_be_visible()
        if pasted := PASTED.get(path.partition("?")[0]):
            page.locator("dialog textarea").fill(pasted[0])
            expect(page.locator("dialog").locator(pasted[1]).first).to_be_visible()
        self.look(page, path, "dialog details")
        page.locator("dialog").evaluate("dialog => dialog.close()")


@pytest.fixture
def auditor():
    return Auditor()


def test_no_screen_is_left_out():
    paths = {route.path.removesuffix("/{words:path}") for route in ROUTES if route.method == "GET"}
    parts = ("/api/", "/live/", "/download/", "/map", "/join/", "/reports.css", "/rules/switch", "/dialogs/bestiary")
    dialogs = {f"/dialogs/{each.partition('?')[0]}" for each in (*GM_DIALOGS, *PLAYERS_DIALOGS, "tags", "command")}
    assert {path for path in paths if not path.startswith(parts)} <= {"/", "/editor", *GM_PAGES, *dialogs}


def test_the_first_page_a_refusal_and_that_axe_can_find_a_fault(new_table, sit, auditor):
    gm = sit(new_table().link())
    auditor.look(gm, "the first page")
    press(gm, "Start the campaign")
    expect(gm.locator(".guide")).to_be_visible()
    auditor.look(gm, "an empty table")
    auditor.visit(gm, "/join/no-such-link")
    assert auditor.faults == []
    gm.evaluate("document.querySelector('main').append(document.createElement('input'))")
    auditor.look(gm, "spoilt")
    assert any(fault.startswith("spoilt, light, label:") for fault in auditor.faults)


def test_the_gms_screens(table, sit, auditor, tmp_path):
    Image.new("RGB", (420, 300), "tan").save(picture := tmp_path / "cave.png")
    table.game.add(creature("raider"), "--encounter", "ambush")
    table.game.run("map new 7x5 --image", str(picture))
    table.game.play("place ayla B2", "place brute C2", "effect tam prone", "fight start --first heroes", "fight next")
    attack = table.game.run("attack brute ayla --force --dice attack=2 --order 'points never'")["entry"]
    table.gm.post("/api/post", json={}).raise_for_status()
    block = {"name": "raider.txt", "text": creature("raider").read_text("utf-8")}
    table.gm.post("/api/bestiary", json={"files": [block]}).raise_for_status()
    table.game.run("say", "The lantern gutters.")
    gm = sit(table.link())
    for path in GM_DIALOGS:
        auditor.open(gm, path.format(attack=attack))
    press(gm, f"Invite {ONE}")
    expect(gm.locator("#link")).to_be_visible()
    auditor.look(gm, "a link")
    press(gm, "Done")
    table.game.run("attack brute ayla --force --dice attack=15")
    expect(gm.locator(".question")).to_be_visible()
    expect(gm.locator("[aria-disabled=true]")).to_have_count(0)
    auditor.look(gm, "the table")
    table.game.run("undo")
    table.gm.post("/api/simulation", json={"fights": 5}).raise_for_status()
    table.until(lambda: table.gm.get("/api/simulation").json()["result"])
    for path in GM_PAGES:
        auditor.visit(gm, path, **({"unfold": "#rule-parry"} if path == "/rules" else {}))
    assert auditor.faults == []


@pytest.mark.parametrize(
    ("rules", "names", "asking", "more"),
    [
        ("cinematic", "ayla brute", "attack brute ayla --dice attack=15", ["tags?name={}", "post?name={}"]),
        ("shadowfinder", "vex lurker", "attack vex lurker --dice attack=2", []),
        ("ratings", "brann sela", "", ["command/check?name={}&section=check", "command/boost?name={}&section=boost"]),
    ],
    ids=["cinematic", "shadowfinder", "ratings"],
)
def test_a_players_screens(new_table, sit, auditor, rules, names, asking, more):
    table = new_table(rules, names)
    table.set(allow=["dice"])
    table.game.run("fight start --first heroes")
    page = sit(table.link(ONE), phone=True)
    for path in (*PLAYERS_DIALOGS, *more):
        auditor.open(page, path.format(names.split()[0]))
    if asking:
        table.game.run(f"{asking} --force")
    auditor.visit(page, "/")
    page.goto(f"{table.url}/editor?name={names.split()[0]}")
    expect(page.locator("#outcome")).not_to_be_empty()
    auditor.look(page, "the editor")
    assert auditor.faults == []
