"""The campaign at one moment, shared by everything that is drawn from it."""

from collections.abc import Callable, Hashable
from itertools import count
from typing import Any, TypeVar

import msgspec

from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.hosting.links import as_on_the_sheets, links_of
from tablelaw.campaign.hosting.settings import settings_of
from tablelaw.campaign.storage.store import Store
from tablelaw.engine.state.creature import Creature
from tablelaw.views.projection import Viewer
from tablelaw.web.live.simulation import Run

T = TypeVar("T")
_NUMBERS = count()


def moves_of(store: Store) -> dict[str, int]:
    return store.meta("moves", dict[str, int], {})


def version_of(store: Store, viewer: Viewer) -> int:
    """A player's counts only their own commands, so it tells them nothing of the GM's."""
    return store.latest() if viewer is None else moves_of(store).get(viewer, 0)


def _remembered(memory: dict[Hashable, Any], key: Hashable, make: Callable[[], T]) -> T:
    if key not in memory:
        memory[key] = make()
    made: T = memory[key]
    return made


class Snapshot:
    def __init__(self, campaign: Campaign, simulation: Run, earlier: "Snapshot | None") -> None:
        self.number = next(_NUMBERS)  # a later one has a higher number
        self.campaign, self.store = campaign, campaign.store
        self.state = campaign.state()
        self.settings = settings_of(self.store)
        self.simulation = simulation
        self.links = as_on_the_sheets(links_of(self.store), self.state)
        self.title = self.store.path.stem.replace("-", " ").replace("_", " ")
        self._made: dict[Hashable, Any] = {}
        kept = earlier._by_creature if earlier and earlier.state.rules is self.state.rules else {}
        self._marks = {key: msgspec.json.encode(who) for key, who in self.state.world.creatures.items()}
        self._by_creature: dict[bytes, dict[Hashable, Any]] = {
            mark: kept.get(mark, {}) for mark in self._marks.values()
        }

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """What many viewers see alike is drawn for the first of them."""
        return _remembered(self._made, key, make)

    def until_changed(self, who: Creature, key: Hashable, make: Callable[[], T]) -> T:
        """What depends on one creature and the rules alone is kept from one moment to the next."""
        if who.id not in self._marks:  # one of the fallen
            return make()
        return _remembered(self._by_creature[self._marks[who.id]], key, make)

    def may(self, viewer: Viewer, permission: str) -> bool:
        return viewer is None or permission in self.settings.allow

    def commanded_by(self, viewer: Viewer) -> list[Creature]:
        creatures = self.state.world.creatures.values()
        return [who for who in creatures if viewer is None or (who.player == viewer and not who.hidden)]

    def find(self, name: str, viewer: Viewer) -> Creature:
        world = self.state.world  # it is shared, so one of the fallen is fetched into a copy
        return msgspec.structs.replace(world, creatures={**world.creatures}).find(name, hidden_too=viewer is None)
