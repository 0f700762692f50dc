"""A table's rules, checked against each other and put together."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, TypeVar, overload

import msgspec

from tablelaw.engine.orders import Decision
from tablelaw.engine.rulesets.contents import Offered, by_offer
from tablelaw.engine.rulesets.declared import Vocabulary
from tablelaw.engine.rulesets.entries import Entries, Source
from tablelaw.engine.rulesets.parts import Book, Glossary, Setting, Slot, Step
from tablelaw.engine.rulesets.rule import Deriver, Hook, Offer, Rule
from tablelaw.engine.state.effects import CONDITIONS, STATS, Condition, Modifier, read_modifier
from tablelaw.errors import Refusal
from tablelaw.sheets.sheet import Game

if TYPE_CHECKING:
    from tablelaw.engine.rulesets.rule import Show
    from tablelaw.engine.state.creature import Creature
    from tablelaw.engine.state.stats import Stats

T = TypeVar("T")
_ONE_EACH: dict[Offer, str] = {"slot": "decide", "task": "provide", "word": "define"}


class Config(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a campaign stores of its rules: a ruleset by name, and the table's differences from it."""

    base: str
    on: tuple[str, ...] = ()
    off: tuple[str, ...] = ()
    settings: dict[str, Any] = {}
    books: dict[str, dict[str, Any]] = {}
    title: str = ""


class Ruleset(dict[object, Any]):
    """Look up a setting for its value, a slot for its owner, a book for its entries and a step for its hooks."""

    def __init__(self, config: Config, rules: Iterable[Rule], game: Game, missing: Iterable[str] = ()) -> None:
        self.config = config
        self.vocabulary: Vocabulary | None = None  # only under test
        self.known_stats: dict[tuple[bytes, bool], Stats] = {}
        self._modifiers = lru_cache(1024)(lambda text: read_modifier(text, self[STATS]))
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
        self._offers = defaultdict(dict, by_offer(active))
        for kind, verb in _ONE_EACH.items():
            for name, (first, *others) in self._offers[kind].items():
                if others:
                    what = name if kind == "slot" else f"'{name}'"
                    raise Refusal(f"The rules {first.name} and {others[0].name} conflict: both {verb} {what}.")
        self.tasks = Offered(self._offers["task"], lambda rule: rule.tasks)
        self.commands = Offered(self._offers["command"], lambda rule: rule.commands)
        self.settings = Offered(self._offers["setting"], lambda rule: {each.key: each for each in rule.settings})
        self.labels = {label: sides for rule in active for label, sides in rule.labels.items()}

    def _offering(self, kind: Offer, name: str) -> list[Rule]:
        return self._offers[kind].get(name, [])

    @cached_property
    def decisions(self) -> dict[str, Decision]:
        return dict(Offered(self._offers["decision"], lambda rule: {each.name: each for each in rule.decisions}))

    @cached_property
    def spends_unasked(self) -> bool:
        """On a roll, with no orders."""
        orders = [order for each in self.decisions.values() if each.on_die for order in (each.pcs, each.others)]
        return any(order.rule not in ("ask", "never") for order in orders)

    @cached_property
    def figures(self) -> list[tuple[int, Show, Rule]]:
        """In the order of their sections."""
        shows = [(section, show, rule) for rule in self._offering("other", "figures") for section, show in rule.figures]
        return sorted(shows, key=lambda each: each[0])

    def derivers(self, *stats: str) -> list[Deriver]:
        """Of any of these stats, in their order."""
        if stats not in self:
            rules = {rule.name: rule for stat in stats for rule in self._offering("stat", stat)}
            found = [each for name in sorted(rules) for each in rules[name].derivers if each.stat in stats]
            self[stats] = sorted(found, key=lambda each: each.order)
        derivers: list[Deriver] = super().__getitem__(stats)
        return derivers

    def checkers(self, book: Book[T]) -> list[Callable[[Ruleset, str, T], None]]:
        for rule in self.active.values():
            rule.summary  # noqa: B018  (imports it, for any rule may have a check to add)
        return book.checkers

    if TYPE_CHECKING:

        @overload  # type: ignore[override]
        def __getitem__(self, key: Setting[T] | Slot[T]) -> T: ...
        @overload
        def __getitem__(self, key: Book[T]) -> Entries[T]: ...
        @overload
        def __getitem__(self, key: Glossary[T]) -> Mapping[str, T]: ...
        @overload
        def __getitem__(self, key: Step[Any]) -> list[Hook]: ...
        def __getitem__(self, key: object) -> Any: ...

    def __missing__(self, key: Setting[Any] | Slot[Any] | Book[Any] | Glossary[Any] | Step[Any]) -> Any:
        value: Any
        if isinstance(key, Book):
            value = self._read(key, self._offering("book", key.name))
        elif isinstance(key, Step):
            hooks = [hook for rule in self._offering("step", key.name) for step, hook in rule.hooks if step is key]
            value = sorted(hooks, key=lambda hook: hook.order)
        elif isinstance(key, Slot):
            value = next((rule.slots.get(key, key.default) for rule in self._offering("slot", key.name)), key.default)
        elif isinstance(key, Glossary):
            glossary, start = key, f"{key.name}:"
            words = {word[len(start) :]: by for word, by in self._offers["word"].items() if word.startswith(start)}
            value = Offered(words, lambda rule: rule.words[glossary])
        elif key.key in self.config.settings:
            value = key.read(self.config.settings[key.key])
        else:
            value = key.default
        self[key] = value
        return value

    def _read(self, book: Book[T], rules: Iterable[Rule]) -> Entries[T]:
        return Entries(book.name, book.entry, [*_sources(book, rules), self.config.books.get(book.name, {})])

    def decisions_of(self, who: Creature) -> dict[str, Decision]:
        """All that a creature can leave an order for: the rules' questions, and those of its own abilities."""
        listers = [listed for rule in self._offering("other", "own_decisions") for listed in rule.own_decisions]
        own = [each for listed in listers for each in listed(who)]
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
        return self._modifiers(text)


def _sources(book: Book[Any], rules: Iterable[Rule]) -> list[Source]:
    return [source for rule in rules for source in rule.entries(book.name)]
