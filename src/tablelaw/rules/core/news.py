"""Telling what has changed about a creature, in words that keep a foe's figures secret."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from tablelaw.engine.creature import Creature
from tablelaw.engine.effects import CONDITIONS
from tablelaw.engine.figures import figures
from tablelaw.engine.table import Table
from tablelaw.rules.core.steps import SETTLE
from tablelaw.text import listed

_UNTOLD = nullcontext()


def noticed(who: Creature, name: str) -> bool:
    """Whether the players can tell that a creature has this condition or effect."""
    condition = who.stats.rules[CONDITIONS].get(name)
    return who.player is not None or (condition is not None and condition.visible)


def worth_naming(who: Creature, names: list[str]) -> list[str]:
    """Without those that go without saying, as `helpless` does beside `unconscious`."""
    book = who.stats.rules[CONDITIONS]
    implied = {each for name in names if name in book for each in book[name].implies}
    return [name for name in names if not (name in implied and name in book and book[name].tacit)]


def tell_conditions(table: Table, who: Creature, before: tuple[str, ...]) -> None:
    now = who.stats.conditions
    if now == before or not table.listening:
        return
    gained = worth_naming(who, [name for name in now if name not in before])
    lost = worth_naming(who, [name for name in before if name not in now])
    if "dead" in gained:
        gained, lost = ["dead"], []
    book = table.rules[CONDITIONS]
    for names, verb, label in ((gained, "is", "now has"), (lost, "is no longer", "no longer has")):
        for seen in (True, False):
            some = [name for name in names if noticed(who, name) == seen]
            if phrases := [book[name].phrase or name for name in some if name in book]:
                table.tell(f"{who.name} {verb} {listed(phrases)}.", who, secret=not seen)
            if others := [name for name in some if name not in book]:
                table.tell(f"{who.name} {label}: {listed(others)}.", who, secret=not seen)


def settle(table: Table, who: Creature, before: tuple[str, ...] | None = None) -> None:
    """Bring a creature's conditions in line with its figures, and tell how they differ from `before` or from now."""
    if before is None:
        before = who.stats.conditions
    SETTLE.run(table, who, who)
    if table.listening:
        tell_conditions(table, who, before)


def changes_told(table: Table, who: Creature) -> AbstractContextManager[None]:
    """Tell how a creature's pools and conditions end up, for rules that change them quietly."""
    return _telling_changes(table, who) if table.listening else _UNTOLD


@contextmanager
def _telling_changes(table: Table, who: Creature) -> Iterator[None]:
    was = who.copy()
    yield
    if who.stats is was.stats and all(who.tally[pool] == was.tally.get(pool, 0) for pool in who.tally):
        return
    before = {figure.key: figure.value for figure in figures(was)}
    moved = [each for each in figures(who) if each.pool and each.label and each.value != before.get(each.key)]
    if moved:
        changes = ", ".join(f"{each.label} {before.get(each.key, 0)} → {each.value}" for each in moved)
        table.tell(f"{who.name}: {changes}.", who, secret=who.player is None)
    tell_conditions(table, who, was.stats.conditions)
