"""The dead whose fight is over. They stay packed as text until one is named, so that play does no work for them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from tablelaw.engine.state.creature import Creature

if TYPE_CHECKING:
    from tablelaw.engine.rulesets.ruleset import Ruleset

Remains = list[Any]  # as it is stored: the name, whether it is hidden, and the whole creature as JSON


def pack(who: Creature) -> Remains:
    tally = {pool: amount for pool, amount in who.tally.items() if amount}
    return [who.name, who.hidden, msgspec.json.encode(replace(who, stats=None, watch=None, tally=tally)).decode()]


class Fallen:
    """A change makes a new one, so copies of a world can share it."""

    def __init__(self, remains: dict[str, Remains] | Callable[[], dict[str, Remains]], rules: Any = None) -> None:
        """`remains` may be a function that reads them. `rules` are for the stats of one that is unpacked."""
        self._remains, self.rules = remains, rules

    @property
    def unread(self) -> bool:
        return callable(self._remains)

    @property
    def remains(self) -> dict[str, Remains]:
        """By id."""
        if callable(self._remains):
            self._remains = self._remains()
        return self._remains

    def names(self, hidden_too: bool = True) -> dict[str, str]:
        """By id."""
        return {key: name for key, (name, hidden, _) in self.remains.items() if hidden_too or not hidden}

    def unpack(self, key: str) -> Creature:
        who = msgspec.json.decode(self.remains[key][2], type=Creature)
        who.bind(self.rules)
        return who

    def joined_by(self, dead: list[Creature], rules: Ruleset) -> Fallen:
        return Fallen(self.remains | {who.id: pack(who) for who in dead}, rules)

    def without(self, key: str) -> Fallen:
        return Fallen({other: each for other, each in self.remains.items() if other != key}, self.rules)


NOBODY = Fallen({})
