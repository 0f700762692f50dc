"""A campaign for Python programs. It runs the same commands as the terminal."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import Any, Self

import click

from tablelaw.campaign import campaign
from tablelaw.campaign.storage.state import plain
from tablelaw.cli.root import dispatch
from tablelaw.cli.session import Session
from tablelaw.errors import Refusal


class Campaign:
    """`Campaign.open("game.tablelaw").run("attack ayla brute")`. Bad input raises Refusal, and changes nothing."""

    def __init__(self, path: str | Path) -> None:
        self._campaign = campaign.Campaign.open(path)

    @classmethod
    def open(cls, path: str | Path) -> Self:
        return cls(path)

    @classmethod
    def new(cls, path: str | Path, rules: str | Path = "cinematic") -> Self:
        """Start one in a new file, under a ruleset's name or a rules file."""
        return cls(_run(Session(quiet=True), ["new", "--rules", str(rules), "--", str(path)])["file"])

    def run(self, command: str, *words: object) -> dict[str, Any]:
        """What `--json` would print. `command` is split as a shell would; any further words are taken whole."""
        try:
            first = shlex.split(command)
        except ValueError as error:
            raise Refusal(f"Cannot read the command: {error}.") from None
        return _run(Session(self._campaign, quiet=True), [*first, *map(str, words)])

    def close(self) -> None:
        self._campaign.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _run(session: Session, words: list[str]) -> dict[str, Any]:
    try:
        dispatch(session, words)
    except click.ClickException as error:
        raise Refusal(error.format_message()) from None
    data: dict[str, Any] = plain(session.reply.data)
    return data
