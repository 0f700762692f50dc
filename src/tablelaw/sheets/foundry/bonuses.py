"""The bonuses that an actor's items give, stacked by type."""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

from tablelaw.sheets.foundry import formulas

MAX_WARNINGS = 20

_STACKING = ("", "untyped", "untypedPerm", "dodge", "racial", "circumstance", "penalty")


class Change(NamedTuple):
    item: str
    target: str
    type: str
    formula: str
    values: dict[str, float]  # what only this item's formulas can name


class Bonuses:
    def __init__(self, changes: Iterable[Change]) -> None:
        self.values: dict[str, float] = {}  # what formulas can name, filled in as totals become known
        self.warnings: list[str] = []
        self._changes: dict[str, list[Change]] = {}
        self._known: dict[tuple[str, ...], dict[str, int]] = {}
        for change in changes:
            self._changes.setdefault(change.target, []).append(change)

    def by_type(self, *targets: str) -> dict[str, int]:
        if targets not in self._known:
            found: dict[str, list[int]] = {}
            for target in targets:
                for change in self._changes.get(target, ()):
                    found.setdefault(change.type, []).append(self.figure(change.item, change.formula, change.values))
            self._known[targets] = {
                kind: sum(amounts) if kind in _STACKING else max(0, *amounts) + min(0, *amounts)
                for kind, amounts in found.items()
            }
        return self._known[targets]

    def total(self, *targets: str) -> int:
        return sum(self.by_type(*targets).values())

    def of_weapon(self, named: dict[str, float]) -> "Bonuses":
        """The same bonuses and warnings, for formulas that name the weapon in use as `@item`."""
        bonuses = copy(self)
        bonuses.values, bonuses._known = self.values | named, {}
        return bonuses

    def figure(self, item: str, formula: str, values: dict[str, float] | None = None) -> int:
        try:
            return formulas.evaluate(formula, self.values | values if values else self.values)
        except formulas.Unreadable:
            self._unreadable(item, formula)
            return 0

    def damage(self, item: str, formula: str) -> tuple[list[str], int]:
        try:
            return formulas.damage(formula, self.values)
        except formulas.Unreadable:
            self._unreadable(item, formula)
            return [], 0

    def warn(self, item: str, problem: str) -> None:
        warning = f'"{item[:60]}": {problem}'
        if warning not in self.warnings and len(self.warnings) < MAX_WARNINGS:
            self.warnings.append(warning)

    def _unreadable(self, item: str, formula: str) -> None:
        self.warn(item, f"the formula '{formula[:60]}' cannot be worked out, so it is left out.")
