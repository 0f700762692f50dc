"""Retake the picture of the GM's screen from the demo: `python docs/images/retake.py`, with Chromium installed."""

import os
import shutil
import tempfile
import threading
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tablelaw import Campaign
from tablelaw.commands.session import Session
from tablelaw.commands.setup.demo import Demo
from tablelaw.web.server import Server

HERE = Path(__file__).parent
PLAYED = ["invite alice", "invite bob", "invite carol", "hide cutthroat-3", "cast maud bless brenna corvin"]
PLAYED += ["damage bog-reaver-1 40", "effect cutthroat-1 prone", "attack brenna bog-reaver-1 --dice attack=2"]


def set_the_scene(path):
    (session := Session()).path = str(path)
    Demo().run(session)
    with Campaign.open(path) as game:
        for words in PLAYED:
            game.run(words)


def take(browser, link, name, width, height):
    page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
    page.goto(link)
    page.get_by_label("Who acts").select_option("Corvin")
    page.get_by_label("Square", exact=True).fill("I5")
    page.keyboard.press("Enter")
    expect(page.locator("#map-said")).to_contain_text("provoking", timeout=30_000)
    page.evaluate("document.activeElement.blur()")
    page.screenshot(path=HERE / name)


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    set_the_scene(path := Path(folder, "the-sunken-road.tablelaw"))
    server = Server(path, "127.0.0.1", 0)
    (serving := threading.Thread(target=server.run_until_stopped, daemon=True)).start()
    program = os.environ.get("TABLELAW_CHROMIUM") or shutil.which("chromium")
    take(playwright.chromium.launch(executable_path=program), server.gm_link, "gm-screen.png", 1500, 960)
    server.should_exit = True
    serving.join()
