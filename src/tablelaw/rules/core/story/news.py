"""Telling what has changed about a creature, in words that keep a foe's figures secret."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from tablelaw.engine.figures import figures
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Effect
from tablelaw.engine.table import Table
from tablelaw.rules.core.steps import SETTLE
from tablelaw.rules.core.story.bearing import begins_and_ends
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
    book = table.rules[CONDITIONS]
    gained, lost = (
        worth_naming(who, [name for name in these if name not in those and not (name in book and book[name].untold)])
        for these, those in ((now, before), (before, now))
    )
    falls = any("down" in book[name].flags for name in gained if name in book)
    if falls:  # what it is no longer, it is because it is worse
        gained, lost = ["dead"] if "dead" in gained else gained, []
    for ending, names in enumerate((gained, lost)):
        for seen in (True, False):
            some = [name for name in names if noticed(who, name) == seen]
            plain = [name for name in some if name in book and not (ending and book[name].ending)]
            if phrases := [book[name].phrase or name for name in plain]:
                state = f"no longer {listed(phrases, 'or')}" if ending else listed(phrases)
                table.tell(f"{who.name} is {state}.", who, secret=not seen, kind="fall" if falls else "state")
            for name in [name for name in some if name not in plain]:
                words = begins_and_ends(table, who, who.effect(name) or Effect(name))[ending]
                table.tell(f"{who.name} {words}.", who, secret=not seen, kind="fate")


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
    if who.stats is was.stats and who.tally == was.tally:
        return
    before = {figure.key: figure.value for figure in figures(was)}
    moved = [each for each in figures(who) if each.pool and each.label and each.value != before.get(each.key)]
    if moved:
        changes = ", ".join(f"{each.label} {before.get(each.key, 0)} → {each.value}" for each in moved)
        table.tell(f"{who.name}: {changes}.", who, secret=who.player is None)
    tell_conditions(table, who, was.stats.conditions)
