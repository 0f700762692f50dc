"""Kinds of result that a skin may present in a way of its own. Another is `playing.Played`."""

from __future__ import annotations

from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from tablelaw.campaign.storage.state import State
from tablelaw.commands.playing import Played
from tablelaw.commands.request import Request, Result
from tablelaw.commands.session import Session
from tablelaw.engine.state.creature import Creature
from tablelaw.errors import Refusal
from tablelaw.views.projection import Viewer, creature_view, table_view

if TYPE_CHECKING:
    from tablelaw.views.reports.charts import Report


class Shown(Result):
    """The table, or one creature."""

    state: State
    who: Creature | None
    viewer: Viewer

    def data(self) -> dict[str, Any]:
        return creature_view(self.state, self.who, self.viewer) if self.who else table_view(self.state, self.viewer)


class Preview(Result):
    """What a command would do. Nothing has changed."""

    confirmed: Request[Result] | None  # does it, unless only a look was asked for
    latest: int  # the log's last entry when it was made

    def lines(self) -> list[str]:
        raise NotImplementedError

    def text(self) -> str:
        advice = " Add --yes to go ahead." if self.confirmed else ""
        return "\n".join([*self.lines(), f"This is a preview, and nothing has changed.{advice}"])

    def go_ahead(self, session: Session) -> Played:
        assert self.confirmed
        with session.campaign.store.transaction(write=True):
            if session.campaign.store.latest() != self.latest:
                raise Refusal("Someone has acted since that preview. Nothing has changed: look again.")
            played = self.confirmed.run(session)
        assert isinstance(played, Played)
        return played


class Findings(Result, kw_only=True):
    """Figures that make a report, with charts."""

    contents: dict[str, str] = {}  # the report in each format that was asked for with no path
    written: list[Path] = []

    def figures(self) -> dict[str, Any]:
        raise NotImplementedError

    def report(self) -> Report:
        raise NotImplementedError

    def data(self) -> dict[str, Any]:
        return self.figures() | self.contents


class Download(Result):
    """A file's content, which may be too large to hold."""

    def opened(self) -> AbstractContextManager[IO[bytes]]:
        raise NotImplementedError


class Demonstrated(Result):
    file: Path
    rules: str
    aside: Path | None  # where an earlier demo that was played on has gone
    scenes: list[tuple[str, Result | None]]  # commands with what came of them, and remarks
    hero: str  # two who may fight next
    foe: str
    port: int | None  # on which it is to be served

    def data(self) -> dict[str, Any]:
        return {"file": str(self.file), "rules": self.rules}


class Messages(Result):
    """Text for a forum, in as many messages as the forum needs."""

    format: str
    parts: list[str]

    def data(self) -> dict[str, Any]:
        return {"format": self.format, "parts": self.parts, "text": "\n\n".join(self.parts)}

    def text(self) -> str:
        if len(self.parts) == 1:
            return self.parts[0]
        total = len(self.parts)
        return "\n".join(f"----- message {at} of {total} -----\n{part}" for at, part in enumerate(self.parts, 1))
