"""Whom a typed name means. It is looked up once, and the command is bound to that creature from then on."""

from collections.abc import Callable

from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import World
from tablelaw.errors import Refusal

# The id of the creature that a name is already bound to, or None if it is to be looked up.
Meant = Callable[[str], str | None]


def unbound(typed: str) -> None:
    """For a command that is given for the first time."""


def present(world: World, key: str) -> Creature | None:
    """The creature with just this id."""
    return world.find(key) if key in world.creatures or key in world.fallen.remains else None


def creature_named(world: World, typed: str, key: str | None, player: str | None) -> Creature:
    if key is None:
        return world.find(typed, hidden_too=player is None)
    who = present(world, key)
    if who is None or (who.hidden and player is not None):
        raise Refusal(f"The creature that '{typed}' meant is not there.")
    return who
