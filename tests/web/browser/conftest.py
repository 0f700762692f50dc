"""Real browsers, one of each for all these tests, and a real reverse proxy."""

import os
import re
import shutil
import socket
import subprocess
import sys
import warnings
from contextlib import ExitStack
from pathlib import Path

import pytest
from gestures import HOST
from playwright.sync_api import expect, sync_playwright

PROGRAMS = {
    "chromium": (
        *("chromium", "chromium-browser", "google-chrome"),
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ),
    "firefox": ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"),
    "nginx": ("nginx", "/usr/sbin/nginx", f"{sys.prefix}/usr/sbin/nginx"),
    "openssl": ("openssl",),
}
MANUAL = Path(__file__).parents[3] / "docs" / "web.md"
NGINX = """
daemon off; pid nginx.pid; error_log stderr; events {{}}
http {{
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
    access_log access.log;
    server {{ listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem; {location} }}
}}
"""
PATIENCE = 40_000
expect.set_options(timeout=PATIENCE)


def program(name):
    setting = f"TABLELAW_{name.upper()}"
    if found := next(filter(None, map(shutil.which, (os.environ.get(setting, ""), *PROGRAMS[name]))), None):
        return found
    message = f"NO {name.upper()}: some browser tests did not run. Install it, or set {setting}."
    if os.environ.get("CI") == "true":
        pytest.fail(message)
    warnings.warn(message, stacklevel=1)
    pytest.skip(message)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def chromium(playwright):
    names = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with playwright.chromium.launch(executable_path=program("chromium"), args=[names, "--no-proxy-server"]) as browser:
        yield browser


@pytest.fixture(scope="session")
def firefox(playwright):
    """The channel drives a stock Firefox, by WebDriver BiDi."""
    prefs = {"network.dns.forceResolve": "127.0.0.1", "network.proxy.type": 0, "ui.prefersReducedMotion": 1}
    with playwright.firefox.launch(
        channel="moz-firefox", executable_path=program("firefox"), firefox_user_prefs=prefs
    ) as browser:
        yield browser


@pytest.fixture
def browser(request):
    """Chromium, but for a test that is marked `in_both_browsers`."""
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@pytest.fixture
def sit(browser):
    """Open a link: the GM's on a desktop, a player's on a phone. A script's fault or a broken policy fails the test."""
    faults = []

    def open_link(link, phone=False):
        size = {"width": 375, "height": 740} if phone else {"width": 1280, "height": 800}
        page = browser.new_context(viewport=size, ignore_https_errors=True, reduced_motion="reduce").new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: re.search("Content.Security.Policy", said.text) and faults.append(said.text))
        page.goto(link)
        return page

    yield open_link
    for context in browser.contexts:
        for page in context.pages:  # pytest shows this if the test failed
            print(page.url, *page.locator("#toast, .problem, .slip, dialog[open], main").all_inner_texts())
        context.close()
    assert not faults


@pytest.fixture
def proxy(tmp_path):
    """`proxy(table.url)` puts nginx in front, with the `location` that the manual gives, and returns its address."""

    def start(url):
        nginx, openssl = program("nginx"), program("openssl")
        certify = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={HOST} -keyout key.pem -out cert.pem"
        subprocess.run([openssl, *certify.split()], cwd=tmp_path, check=True, capture_output=True)
        location = re.search(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
        # nginx inherits a socket that already listens, so there is no port to race for and no start to wait for.
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port, inherited = listener.getsockname()[1], listener.fileno()
            listener.setblocking(False)
            config = NGINX.format(port=port, location=location.replace("http://127.0.0.1:8020", url))
            (tmp_path / "nginx.conf").write_text(config, "utf-8")
            command = [nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
            process = subprocess.Popen(command, env={"NGINX": f"{inherited};"}, pass_fds=[inherited])
        running.enter_context(process)
        running.callback(process.terminate)
        return f"https://{HOST}:{port}"

    with ExitStack() as running:
        yield start
