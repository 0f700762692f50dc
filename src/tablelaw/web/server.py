"""Serving one campaign until Ctrl-C."""

import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import uvicorn

from tablelaw.campaign.hosting.links import address
from tablelaw.campaign.hosting.settings import DEFAULT_HOST, read_base
from tablelaw.errors import Refusal
from tablelaw.text import printable
from tablelaw.web.app import make_app
from tablelaw.web.live.hub import Hub

MAX_CONNECTIONS = 900  # under the usual limit on open files


class Server(uvicorn.Server):
    """It listens as soon as it is made, so `url` is known even for port 0."""

    def __init__(self, path: Path, host: str, port: int, base: str = "") -> None:
        base = base and read_base(base)
        self.socket = _listen(host, port)
        shown = {"0.0.0.0": DEFAULT_HOST, "::": "::1", "": DEFAULT_HOST}.get(host, host)
        self.url = f"http://{f'[{shown}]' if ':' in shown else shown}:{self.socket.getsockname()[1]}"
        try:
            self.hub = Hub(path, self.url, base)
        except Refusal:
            self.socket.close()
            raise
        self.gm_link = address(base or self.url, self.hub.gm_token)
        config = uvicorn.Config(
            make_app(self.hub, host),
            log_level="warning",
            access_log=False,  # it would hold the links
            server_header=False,
            ws="none",
            limit_concurrency=MAX_CONNECTIONS,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    def announcement(self) -> str:
        doing = "Serving" if self.hub.ready() else "Ready to start"
        told = f"{doing} {self.hub.path}. This is the GM's link, so keep it to yourself:"
        told = "\n".join([*self.hub.ways_back(), told])
        return printable(f"{told}\n\n  {self.gm_link}\n\nCtrl-C stops the server.")

    def open_browser(self) -> None:
        """Only on a desktop: elsewhere a text browser would take over the terminal."""
        if sys.platform in ("darwin", "win32") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
            link = address(self.url, self.hub.gm_token)
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.hub.end_streams()
        await super().shutdown(sockets)

    def run_until_stopped(self) -> None:
        try:
            with suppress(KeyboardInterrupt):
                self.run([self.socket])
        finally:
            self.hub.close()


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        why = os.strerror(number) if number > 0 else "there is no such address"
        raise Refusal(f"Cannot listen on {host}, port {port}: {why}. Choose another with --host or --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
    return listener
