from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from tablelaw.campaign.hosting.settings import DEFAULT_HOST, DEFAULT_PORT
from tablelaw.commands.fields import Typed, Within
from tablelaw.commands.request import Request, Result
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Word

if TYPE_CHECKING:
    from tablelaw.web.server import Server


class Listening(Result):
    server: "Server"
    opens_browser: bool

    def data(self) -> dict[str, Any]:
        return {"url": self.server.gm_link, "file": str(self.server.hub.path)}

    def text(self) -> str:
        return self.server.announcement()

    def delivered(self, session: Session) -> None:
        if self.opens_browser:
            self.server.open_browser()
        self.server.run_until_stopped()


class Serve(Request[Listening], frozen=True):
    """Serve the table to browsers: a GM screen, and a page for each player. With no campaign, it starts one."""

    key = "serve"
    group = "Share"
    example = "serve --base https://table.example.org"
    local = True

    host: Annotated[str, Word(f"0.0.0.0 opens it to your network; {DEFAULT_HOST} unless given.")] = DEFAULT_HOST
    port: Annotated[int, Word(f"0 takes any; {DEFAULT_PORT} unless given."), Within(0, 65535)] = DEFAULT_PORT
    base: Annotated[str, Word("Where players reach it, as through a proxy. It is remembered."), Typed("URL")] = ""
    no_browser: Annotated[bool, Word("Only print the GM's link.")] = False

    def run(self, session: Session) -> Listening:
        from tablelaw.web.server import Server  # only this command pays for Starlette

        chosen = session.named_campaign() or any(Path().glob("*.tablelaw"))
        path = session.find_campaign() if chosen else Path("campaign.tablelaw")
        return Listening(Server(path, self.host, self.port, self.base), session.asks and not self.no_browser)
