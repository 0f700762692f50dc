"""What a rule offers, by name alone, so that a command need import only the rules that it comes upon."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from tablelaw.engine.rulesets.entries import Source
from tablelaw.engine.rulesets.rule import Offer, Rule

T = TypeVar("T")


class Listing(Struct):
    modules: list[str]  # all that add to it
    name: str
    needs: tuple[str, ...]
    only_with: tuple[str, ...]
    replaces: tuple[str, ...]
    labels: dict[str, int | None]
    offers: tuple[tuple[Offer, str], ...]
    entries: list[tuple[str, str | dict[str, Any]]]  # by book: a path, or the entries themselves

    @classmethod
    def of(cls, rule: Rule, modules: list[str]) -> Listing:
        entries = [(book.name, str(each) if isinstance(each, Path) else dict(each)) for book, each in rule.books]
        return cls(modules, rule.name, rule.needs, rule.only_with, rule.replaces, rule.labels, rule.offers(), entries)


class Listed(Rule):
    """Stands for a rule. Its modules are imported when anything is asked of it that the listing lacks."""

    def __init__(self, listing: Listing) -> None:
        self._listing = listing
        self.name, self.labels = listing.name, listing.labels
        self.needs, self.only_with, self.replaces = listing.needs, listing.only_with, listing.replaces

    def __getattr__(self, name: str) -> Any:
        for module in self._listing.modules:
            vars(self).update(vars(importlib.import_module(module).rule))
        return super().__getattribute__(name)

    def offers(self) -> tuple[tuple[Offer, str], ...]:
        return self._listing.offers

    def entries(self, book: str) -> list[Source]:
        return [Path(each) if isinstance(each, str) else each for name, each in self._listing.entries if name == book]


class Offered(Mapping[str, T]):
    """Things that one rule each offers, fetched from it when they are looked up."""

    def __init__(self, offering: Mapping[str, list[Rule]], held: Callable[[Rule], Mapping[str, T]]) -> None:
        self._offering, self._held = offering, held
        self._fetched: dict[str, T] = {}

    def __getitem__(self, name: str) -> T:
        try:
            return self._fetched[name]
        except KeyError:
            return self._fetched.setdefault(name, self._held(self._offering[name][-1])[name])

    def __contains__(self, name: object) -> bool:
        return name in self._offering

    def __iter__(self) -> Iterator[str]:
        return iter(self._offering)

    def __len__(self) -> int:
        return len(self._offering)


def by_offer(rules: Iterable[Rule]) -> dict[Offer, dict[str, list[Rule]]]:
    found: dict[Offer, dict[str, list[Rule]]] = {}
    for rule in rules:
        for kind, name in rule.offers():
            found.setdefault(kind, {}).setdefault(name, []).append(rule)
    return found
