"""A table's rules, checked against each other and put together."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar, overload

import msgspec

from tablelaw.engine.declared import Vocabulary
from tablelaw.engine.effects import CONDITIONS, STATS, Condition, Modifier, read_modifier
from tablelaw.engine.entries import Entries, Source
from tablelaw.engine.orders import Decision
from tablelaw.engine.parts import Book, Glossary, Setting, Slot, Step
from tablelaw.engine.rule import Hook, Rule
from tablelaw.errors import Refusal
from tablelaw.sheets.sheet import Game

if TYPE_CHECKING:
    from tablelaw.engine.creature import Creature

T = TypeVar("T")


class Config(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a campaign stores of its rules: a ruleset by name, and the table's differences from it."""

    base: str
    on: tuple[str, ...] = ()
    off: tuple[str, ...] = ()
    settings: dict[str, Any] = {}
    books: dict[str, dict[str, Any]] = {}
    title: str = ""


class Ruleset(dict[object, Any]):
    """`rules[SETTING]` is a setting's value, `rules[SLOT]` its owner, and `rules[BOOK]` its entries."""

    __slots__ = ("__dict__", "active", "spends_unasked")

    def __init__(self, config: Config, rules: Iterable[Rule], game: Game, missing: Iterable[str] = ()) -> None:
        self.config = config
        self.vocabulary: Vocabulary | None = None  # only under test
        self.game = game  # whose sheets it reads
        self.missing = tuple(missing)  # rules that are switched on, but not installed
        chosen = {rule.name: rule for rule in rules}
        self.replaced = {old: rule.name for rule in chosen.values() for old in rule.replaces}
        self.active = {name: rule for name, rule in sorted(chosen.items()) if name not in self.replaced}
        while idle := [name for name, rule in self.active.items() if not all(map(self.has, rule.only_with))]:
            self.active = {name: rule for name, rule in self.active.items() if name not in idle}
        active = self.active.values()
        for rule in active if not self.missing else ():
            for need in rule.needs:
                if not self.has(need):
                    raise Refusal(f"The rule {rule.name} needs {need}, which would be off.")
        self.update(self._one_each("decide", {rule: rule.slots for rule in active}))
        self.tasks = self._one_each("provide", {rule: rule.tasks for rule in active})
        self.commands = {words: command for rule in active for words, command in rule.commands.items()}
        self.settings = {setting.key: setting for rule in active for setting in rule.settings}
        self.decisions = {decision.name: decision for rule in active for decision in rule.decisions}
        orders = [order for each in self.decisions.values() if each.on_die for order in (each.pcs, each.others)]
        self.spends_unasked = any(order.rule not in ("ask", "never") for order in orders)  # on a roll, with no orders
        self.labels = {label: sides for rule in active for label, sides in rule.labels.items()}
        self.derivers = sorted((each for rule in active for each in rule.derivers), key=lambda each: each.order)
        shows = sorted((each for rule in active for each in rule.figures), key=lambda each: each[0])
        self.figures = [show for _, show in shows]
        self.hooks: dict[Step[Any], list[Hook]] = {}
        for step, hook in sorted((each for rule in active for each in rule.hooks), key=lambda each: each[1].order):
            self.hooks.setdefault(step, []).append(hook)

    @staticmethod
    def _one_each(verb: str, claims: Mapping[Rule, Mapping[Any, T]]) -> dict[Any, T]:
        owners: dict[Any, Rule] = {}
        for rule, keys in claims.items():
            for key in keys:
                if (other := owners.setdefault(key, rule)) is not rule:
                    what = getattr(key, "name", f"'{key}'")
                    raise Refusal(f"The rules {other.name} and {rule.name} conflict: both {verb} {what}.")
        return {key: claims[rule][key] for key, rule in owners.items()}

    if TYPE_CHECKING:

        @overload  # type: ignore[override]
        def __getitem__(self, key: Setting[T] | Slot[T]) -> T: ...
        @overload
        def __getitem__(self, key: Book[T]) -> Entries[T]: ...
        @overload
        def __getitem__(self, key: Glossary[T]) -> dict[str, T]: ...
        def __getitem__(self, key: object) -> Any: ...

    def __missing__(self, key: Setting[Any] | Slot[Any] | Book[Any] | Glossary[Any]) -> Any:
        value: Any
        if isinstance(key, Book):
            value = self._read(key, self.active.values())
        elif isinstance(key, Glossary):
            value = self._one_each("define", {rule: rule.words.get(key, {}) for rule in self.active.values()})
        elif isinstance(key, Setting) and key.key in self.config.settings:
            value = key.read(self.config.settings[key.key])
        else:
            value = key.default
        self[key] = value
        return value

    def _read(self, book: Book[T], rules: Iterable[Rule]) -> Entries[T]:
        return Entries(book.name, book.entry, [*_sources(book, rules), self.config.books.get(book.name, {})])

    def decisions_of(self, who: Creature) -> dict[str, Decision]:
        """All that a creature can leave an order for: the rules' questions, and those of its own abilities."""
        own = [each for rule in self.active.values() for listed in rule.own_decisions for each in listed(who)]
        return {decision.name: decision for decision in own} | self.decisions

    def check_names(self, others: Iterable[Rule], more_flags: Book[Any]) -> None:
        """From now on, fail on any name that neither these rules nor the `others`, which may be off, declare."""
        rules = [*others, *self.active.values()]
        stats = [name for rule in rules for name in (*rule.stats, *(each.stat for each in rule.derivers))]
        stats += self._read(STATS, rules).values()
        flags = [*(name for rule in rules for name in rule.flags), *self._read(more_flags, rules)]
        for source in (*_sources(CONDITIONS, rules), self.config.books.get(CONDITIONS.name, {})):
            for name, condition in Entries(CONDITIONS.name, Condition, [source]).items():
                flags += [name, *condition.flags]
        self.vocabulary = Vocabulary(stats, flags)

    def has(self, name: str) -> bool:
        """Whether a rule is on, or another in its place."""
        return name in self.active or name in self.replaced

    def modifier(self, text: str) -> Modifier:
        """Read one such as `+2 morale attack`."""
        return read_modifier(text, self[STATS])


def _sources(book: Book[Any], rules: Iterable[Rule]) -> list[Source]:
    return [source for rule in rules for filled, source in rule.books if filled is book]
