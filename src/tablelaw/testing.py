"""For testing rules, Tablelaw's own or a plug-in's: a campaign whose dice are scripted or seeded."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tablelaw.api import Campaign
from tablelaw.campaign.dice.streams import Streams
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.errors import Refusal
from tablelaw.rules import catalog
from tablelaw.rules.plugins import ON_TRIAL
from tablelaw.rules.shipped import in_folder

__all__ = ["Game", "installed"]


@contextmanager
def installed(*rules: Rule) -> Iterator[None]:
    """Within this block the rules can be switched on, as if a package had installed them."""
    before = dict(ON_TRIAL)
    ON_TRIAL.update({rule.name: rule for rule in rules})
    catalog.assembled.cache_clear()
    try:
        yield
    finally:
        ON_TRIAL.clear()
        ON_TRIAL.update(before)
        catalog.assembled.cache_clear()


def check_names() -> None:
    """For the rest of this process, a stat, a pool or a flag that no rule declares is an AssertionError."""
    if not catalog.DECLARING:
        catalog.DECLARING += [rule for folder in catalog.FOLDERS for rule in in_folder(folder).values()]
        catalog.assembled.cache_clear()


class Game(Campaign):
    """Script dice with `--dice`. Those that a test leaves to chance fall the same way every time."""

    def __init__(self, path: str | Path) -> None:
        check_names()
        super().__init__(path)
        self._folder = Path(path).parent
        self._campaign.store.db.execute("PRAGMA synchronous = OFF")
        self.story: list[str] = []  # all that the GM has been told

    @classmethod
    def start(cls, folder: Path, rules: str | Path, *sheets: str | Path, seed: int = 1) -> Game:
        """A new campaign in an empty folder. Each sheet is a file's Path, or the text of a sheet or a stat block."""
        game = cls.new(folder / "test.tablelaw", rules)
        game._campaign.store.set_meta(streams=Streams(f"{seed:064x}", f"{seed + 2**255:064x}"))
        for sheet in sheets:
            game.add(sheet)
        return game

    def add(self, sheet: str | Path, *flags: object) -> dict[str, Any]:
        if isinstance(sheet, str):
            text, sheet = sheet, self._folder / "pasted.txt"
            sheet.write_text(text, "utf-8")
        return self.run("add", sheet, *flags)

    def run(self, command: str, *words: object) -> dict[str, Any]:
        reply = super().run(command, *words)
        self.story += reply.get("events", [])
        return reply

    def play(self, *commands: str) -> None:
        """Run each, and take the default for whatever it asks."""
        for command in commands:
            self.run(command)
            self.run("proceed")

    def refusal(self, command: str, *words: object) -> str:
        """Why a command is refused. It is an AssertionError if it is not, or if it changes anything."""
        before = self._campaign.store.state()
        try:
            self.run(command, *words)
        except Refusal as refusal:
            if self._campaign.store.state() != before:
                raise AssertionError(f"`{command}` was refused, and still changed the campaign") from None
            return str(refusal)
        raise AssertionError(f"`{command}` was not refused")

    def __getitem__(self, name: str) -> dict[str, Any]:
        """A creature, as `show NAME --json` has it."""
        return self.run("show", name)
