"""Retake the manual's two pictures from the demo: `python docs/images/retake.py`, with Chromium installed."""

import os
import shutil
import tempfile
import threading
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from playwright.sync_api import expect, sync_playwright

from tablelaw import Campaign
from tablelaw.commands.session import Session
from tablelaw.commands.setup.demo import Demo
from tablelaw.web.server import Server

HERE = Path(__file__).parent
PLAYED = ["invite bob", "invite carol", "hide cutthroat-3", "cast maud bless brenna corvin"]
PLAYED += ["damage bog-reaver-1 14", "effect cutthroat-1 prone", "save brenna will --dc 15 --dice save=9"]


def set_the_scene(path):
    (session := Session()).path = str(path)
    Demo().run(session)
    with Campaign.open(path) as game:
        for words in PLAYED:
            game.run(words)
        return urlsplit(game.run("invite alice")["url"]).path


def take_gm_screen(browser, link):
    page = browser.new_page(viewport={"width": 1640, "height": 960}, reduced_motion="reduce")
    page.goto(link)
    page.get_by_label("Who acts").select_option("Corvin")
    page.get_by_label("Square", exact=True).fill("H7")
    page.keyboard.press("Enter")
    expect(page.locator("#map-said")).to_contain_text("provoking", timeout=30_000)
    page.evaluate("document.activeElement.blur()")
    page.screenshot(path=HERE / "gm-screen.png")


def take_phone(browser, link):
    page = browser.new_page(viewport={"width": 390, "height": 844}, reduced_motion="reduce")
    page.goto(link)
    expect(page.locator(".question .pass")).to_be_enabled(timeout=30_000)
    page.screenshot(path=HERE / "phone.png")


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    invitation = set_the_scene(path := Path(folder, "the-sunken-road.tablelaw"))
    server = Server(path, "127.0.0.1", 0)
    (serving := threading.Thread(target=server.run_until_stopped, daemon=True)).start()
    program = os.environ.get("TABLELAW_CHROMIUM") or shutil.which("chromium")
    with playwright.chromium.launch(executable_path=program) as browser:
        take_gm_screen(browser, server.gm_link)
        take_phone(browser, urljoin(server.gm_link, invitation))
    server.should_exit = True
    serving.join()
