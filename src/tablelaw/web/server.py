"""Serving one campaign until Ctrl-C."""

import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import uvicorn

from tablelaw.errors import Refusal
from tablelaw.text import printable
from tablelaw.web.app import make_app
from tablelaw.web.hub import Hub
from tablelaw.web.links import address
from tablelaw.web.settings import DEFAULT_HOST, DEFAULT_PORT, read_base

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


def announcement(server: Server) -> str:
    doing = "Serving" if server.hub.ready() else "Ready to start"
    told = f"{doing} {server.hub.path}. This is the GM's link, so keep it to yourself:"
    return printable("\n\n".join([*server.hub.ways_back(), told, f"  {server.gm_link}", "Ctrl-C stops the server."]))


def open_browser(server: Server) -> None:
    """Only on a desktop: elsewhere a text browser would take over the terminal."""
    if sys.platform in ("darwin", "win32") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        link = address(server.url, server.hub.gm_token)
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()


def serve(path: str | Path, host: str = DEFAULT_HOST, port: int = DEFAULT_PORT) -> None:
    """Print the GM's link, and serve. If there is no file yet, the first page makes it."""
    server = Server(Path(path), host, port)
    print(announcement(server), flush=True)
    if sys.stdout.isatty():
        open_browser(server)
    server.run_until_stopped()
