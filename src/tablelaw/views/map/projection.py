"""The one projection of the map, from which it is drawn in any form. Whatever it leaves out stays secret."""

from typing import Any

from tablelaw.campaign.storage.state import State
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.grid import MASKED, Grid
from tablelaw.rules.map.ground import grid_of
from tablelaw.rules.map.squares import side_of
from tablelaw.rules.map.staging import staged
from tablelaw.views.projection import Viewer, conditions, health, visible, whereabouts


def at_site(state: State, encounter: str) -> State:
    """The table; or else the prepared encounter that is named, with its creatures alone."""
    return State(staged(state.world, state.rules, encounter).world, state.rules) if encounter else state


def map_view(state: State, viewer: Viewer) -> dict[str, Any]:
    """A player's `rows` have MASKED in place of the ground. Only the GM has `masks`, which lie over the rows."""
    grid = grid_of(state.world)
    standing = {who: whereabouts(state, who, viewer) for who in visible(state, viewer)}
    view = {
        "width": grid.width,
        "height": grid.height,
        "rows": list(grid.rows) if viewer is None else _as_seen(grid),
        "tokens": [_token(state, who, viewer) | place for who, place in standing.items() if place["square"]],
        "off_map": [who.name for who, place in standing.items() if not place["square"]],
    }
    return view | ({"masks": list(grid.masks)} if viewer is None else {})


def _as_seen(grid: Grid) -> list[str]:
    return [
        "".join(MASKED if mask == MASKED else ground for ground, mask in zip(row, masks, strict=True))
        for row, masks in zip(grid.rows, grid.masks or grid.rows, strict=True)
    ]


def _token(state: State, who: Creature, viewer: Viewer) -> dict[str, Any]:
    assert who.square
    return {
        "name": who.name,
        "side": who.side,
        "player": who.player,
        "x": who.square[0],
        "y": who.square[1],
        "size": side_of(who),
        "looks": health(who),
        "conditions": conditions(who, viewer),
        "hidden": who.hidden,
        "its_turn": who.id in state.world.whose_turn(),
    }
