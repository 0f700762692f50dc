"""The campaign at one moment, shared by everything that is drawn from it."""

from collections.abc import Callable, Hashable
from itertools import count
from typing import Any, TypeVar

from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.store import Store
from tablelaw.engine.creature import Creature
from tablelaw.views.projection import Viewer
from tablelaw.web.links import links_of
from tablelaw.web.settings import settings_of
from tablelaw.web.simulation import Run

T = TypeVar("T")
_NUMBERS = count()


def moves_of(store: Store) -> dict[str, int]:
    return store.meta("moves", dict[str, int], {})


def version_of(store: Store, viewer: Viewer) -> int:
    """A player's counts only their own commands, so it tells them nothing of the GM's."""
    return store.latest() if viewer is None else moves_of(store).get(viewer, 0)


class Snapshot:
    def __init__(self, campaign: Campaign, simulation: Run) -> None:
        self.number = next(_NUMBERS)  # a later one has a higher number
        self.campaign, self.store = campaign, campaign.store
        self.state = campaign.state()
        self.settings = settings_of(self.store)
        self.simulation = simulation
        self.links = links_of(self.store)
        self.title = self.store.path.stem.replace("-", " ").replace("_", " ")
        self._made: dict[Hashable, Any] = {}

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """What many viewers see alike is drawn for the first of them."""
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made

    def may(self, viewer: Viewer, permission: str) -> bool:
        return viewer is None or permission in self.settings.allow

    def commanded_by(self, viewer: Viewer) -> list[Creature]:
        creatures = self.state.world.creatures.values()
        return [who for who in creatures if viewer is None or (who.player == viewer and not who.hidden)]

    def find(self, name: str, viewer: Viewer) -> Creature:
        return self.state.world.find(name, hidden_too=viewer is None)
