"""The typed keys by which rules meet: steps to contribute to, slots to own, settings to read and books to fill."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tablelaw.errors import Refusal
from tablelaw.text import pick

if TYPE_CHECKING:
    from tablelaw.engine.rulesets.ruleset import Ruleset
    from tablelaw.engine.state.creature import Creature
    from tablelaw.engine.table import Table

T = TypeVar("T")
MAX_SETTING = 1_000_000


class Step(Generic[T]):
    """A moment that any number of rules contribute to. Each hook takes the table and the step's subject."""

    def __init__(self, name: str) -> None:
        self.name = name

    def run(self, table: Table, who: Creature, subject: T) -> None:
        """Call the hooks that apply to this creature."""
        for hook in who.stats.hooks[self]:
            hook(table, subject)

    def announce(self, table: Table, subject: T) -> None:
        """Call every hook, for a step that belongs to no one creature."""
        for hook in table.rules[self]:
            hook.run(table, subject)


class Slot(Generic[T]):
    """A decision that has one owner. `default` serves while no rule owns it."""

    def __init__(self, name: str, default: T) -> None:
        self.name = name
        self.default = default


class Book(Generic[T]):
    """Named entries of one type, such as conditions, that rules ship and a rules file can add to or replace."""

    def __init__(self, name: str, entry: type[T], large: bool = False) -> None:
        self.name = name
        self.large = large  # too much to read whole, so only a table's own entries are checked when its rules change
        self.entry = entry
        self.checkers: list[Callable[[Ruleset, str, T], None]] = []

    def checks(self, check: Callable[[Ruleset, str, T], None]) -> Callable[[Ruleset, str, T], None]:
        """Refuse an entry of a table's own, given with its name, before play can come upon it."""
        self.checkers.append(check)
        return check


class Glossary(Generic[T]):
    """Words that data may use, such as an outcome's verbs, each with the code that one rule gives it."""

    def __init__(self, name: str) -> None:
        self.name = name


class Setting(Generic[T]):
    def __init__(
        self, key: str, default: T, about: str, choices: tuple[Any, ...], check: Callable[[Any], object] | None
    ) -> None:
        self.key = key
        self.default = default
        self.about = about
        self.choices = choices
        self.check = check

    def read(self, typed: object) -> Any:
        """The value that a user typed or a file states, as this setting's type."""
        text = str(typed).strip()
        value: Any = text
        if isinstance(self.default, bool):
            value = pick(text, ("true", "false", "on", "off", "yes", "no"), f"value of {self.key}")
            return value in ("true", "on", "yes")
        if self.choices:
            known = {str(choice): choice for choice in self.choices}
            return known[text if text in known else pick(text, known, f"value of {self.key}")]
        if isinstance(self.default, int | float):
            try:
                value = type(self.default)(text)
            except ValueError:
                kind = "a whole number" if isinstance(self.default, int) else "a number"
                raise Refusal(f"{self.key} must be {kind}, not '{text}'.") from None
            if not 0 <= value <= MAX_SETTING:
                raise Refusal(f"{self.key} must be from 0 to {MAX_SETTING:,}.")
        if self.check:
            self.check(value)
        return value
