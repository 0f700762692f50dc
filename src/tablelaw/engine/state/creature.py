"""One creature in play: its sheet, and all that has happened to it since."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from tablelaw.engine.orders import Order
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.grid import Square
from tablelaw.engine.state.stats import Stats, bearing, stats_of
from tablelaw.sheets.sheet import Sheet

if TYPE_CHECKING:
    from tablelaw.engine.rulesets.ruleset import Ruleset


class Upset(Struct, frozen=True):
    """What a change of rules did to a creature's health, for the next change to take back if nothing came between."""

    tally_before: dict[str, int]
    tally_after: dict[str, int]
    effects_before: tuple[Effect, ...]


class Creature(Struct, omit_defaults=True, eq=False):
    """`who["hp"]` is what is left of a pool: the derived stat of that name, plus the creature's tally.

    Damage is a negative tally, so it survives a new level or another set of rules. A count that no
    rule derives, such as XP, is its tally alone.
    """

    id: str
    sheet: Sheet
    side: str
    player: str | None = None  # who gives it orders
    owner: str | None = None  # of a companion or a summoned creature
    hidden: bool = False
    tally: dict[str, int] = {}
    used: dict[str, int] = {}  # since its turn began
    effects: tuple[Effect, ...] = ()
    orders: dict[str, Order] = {}
    waiting: bool = False  # it stays out of fights until it is named
    shelved: tuple[Effect, ...] = ()  # of rules that are off, to come back with them
    upset: Upset | None = None
    square: Square | None = None  # on the map: its top left one
    height: int = 0  # in feet
    nicknames: tuple[str, ...] = ()  # that the GM has given it
    if TYPE_CHECKING:
        stats: Stats = ...  # type: ignore[assignment]
    else:
        stats: Any = None  # set by `bind`, and never stored
    watch: list[str] | None = None  # gets its id whenever its stats change; never stored

    def bind(self, rules: Ruleset) -> None:
        """Derive its stats anew. Call this after its sheet or the rules change."""
        base = stats_of(rules, self.sheet, self.pc)
        self.sheet, self.stats = base.sheet, base.under(self.effects)
        if self.watch is not None:
            self.watch.append(self.id)

    def copy(self) -> Creature:
        return replace(self, tally={**self.tally}, used={**self.used}, orders={**self.orders}, watch=None)

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def pc(self) -> bool:
        return self.player is not None and self.owner is None

    def __getitem__(self, pool: str) -> int:
        return self.stats[pool] + self.tally.get(pool, 0)

    def __setitem__(self, pool: str, left: int) -> None:
        self.tally[pool] = left - self.stats[pool]

    def lose(self, pool: str, amount: int) -> int:
        """Take up to this much from a pool, and say how much there was to take."""
        tally = self.tally.get(pool, 0)
        left = self.stats[pool] + tally
        if left < amount:
            amount = left if left > 0 else 0
        self.tally[pool] = tally - amount
        return amount

    def regain(self, pool: str, amount: int) -> int:
        """Restore up to this much to a pool, and say how much it had room for."""
        amount = min(amount, -self.tally.get(pool, 0))
        if amount <= 0:
            return 0
        self.tally[pool] += amount
        return amount

    def has(self, flag: str) -> bool:
        """Whether it has this condition, flag or effect, which some rule has declared."""
        return flag in self.stats.flags

    def bears(self, name: str) -> bool:
        """As `has`, for a name that came from a user or from data."""
        return self.stats.flags.issuperset((name,))

    def effect(self, name: str) -> Effect | None:
        return next((effect for effect in self.effects if effect.name == name), None)

    def add(self, effect: Effect) -> None:
        self._change(bearing(effect), (*self.effects, effect))

    def recount(self, effect: Effect, counts: dict[str, int]) -> Effect:
        """Change some of an effect's counts, on which no stat depends."""
        changed = replace(effect, counts=effect.counts | counts)
        self.effects = tuple(changed if each is effect else each for each in self.effects)
        return changed

    def remove(self, *names: str) -> None:
        if self.stats.flags.intersection(names):
            self.drop(lambda effect: effect.name in names)

    def drop(self, unwanted: Callable[[Effect], bool]) -> list[Effect]:
        """Take off the effects that match, and return them."""
        gone, left, places = [], [], 0  # a bit for each effect
        for effect in self.effects:
            places += places
            if unwanted(effect):
                gone.append(effect)
                places += 1
            else:
                left.append(effect)
        if gone:
            self._change(places, tuple(left))
        return gone

    def keep(self, source: str, *names: str, quiet: bool = False) -> None:
        """Make these conditions the only ones that `source` keeps on the creature."""
        if names != self.stats.kept.get(source, ()):
            effects = [effect for effect in self.effects if effect.source != source]
            effects += [Effect(name, source, quiet=quiet) for name in names]
            self._change((source, names), tuple(effects))

    def _change(self, change: object, effects: tuple[Effect, ...]) -> None:
        self.effects, self.stats = effects, self.stats.after(change, effects)
        if self.watch is not None:
            self.watch.append(self.id)
