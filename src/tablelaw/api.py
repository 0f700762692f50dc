"""A campaign for Python programs. It runs the same commands as the terminal."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Self

from tablelaw.campaign import campaign
from tablelaw.commands.reading.words import split
from tablelaw.commands.running import run_words
from tablelaw.commands.session import Session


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
        return cls(run_words(Session(), ["new", "--rules", str(rules), "--", str(path)])["file"])

    def run(self, command: str, *words: object) -> dict[str, Any]:
        """What `--json` would print. `command` is split as a shell would; any further words are taken whole."""
        return run_words(Session(self._campaign), [*split(command), *map(str, words)])

    def close(self) -> None:
        self._campaign.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
