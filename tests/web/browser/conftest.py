"""One real Chromium, which all these tests share."""

import os
import shutil
import warnings

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSERS = (
    os.environ.get("TABLELAW_CHROMIUM", ""),
    *("chromium", "chromium-browser", "google-chrome"),
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def chromium():
    if not (program := next(filter(None, map(shutil.which, BROWSERS)), None)):
        message = "NO CHROMIUM: the browser tests did not run. Install it, or set TABLELAW_CHROMIUM."
        if os.environ.get("CI") == "true":
            pytest.fail(message)
        warnings.warn(message, stacklevel=1)
        pytest.skip(message)
    with sync_playwright() as playwright:
        as_root = hasattr(os, "geteuid") and os.geteuid() == 0
        browser = playwright.chromium.launch(executable_path=program, args=["--no-sandbox"] * as_root)
        yield browser
        browser.close()


@pytest.fixture
def sit(chromium):
    """Open a link: the GM's on a desktop, a player's on a phone. A script's fault or a broken policy fails the test."""
    faults = []

    def open_link(link, phone=False):
        size = {"width": 375, "height": 740} if phone else {"width": 1280, "height": 800}
        page = chromium.new_context(
            viewport=size, reduced_motion="reduce", permissions=["clipboard-read", "clipboard-write"]
        ).new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.goto(link)
        return page

    yield open_link
    for context in chromium.contexts:
        context.close()
    assert not faults
