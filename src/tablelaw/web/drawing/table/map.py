"""The map on the table's page: the viewer's drawing, and what its script needs to know."""

from typing import Any
from urllib.parse import urlencode

from markupsafe import Markup

from tablelaw.campaign.storage.pictures import hash_of
from tablelaw.campaign.storage.state import State
from tablelaw.commands.fields import fields_of
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.views.map.drawing import SQUARE, draw_map
from tablelaw.views.map.pictures import backdrop
from tablelaw.views.map.projection import at_site, map_view
from tablelaw.views.map.text import words_for
from tablelaw.views.projection import Viewer
from tablelaw.web.drawing.rendering import render
from tablelaw.web.drawing.table.cards import audience
from tablelaw.web.live.snapshot import Snapshot


def _drawn(now: Snapshot, state: State, viewer: Viewer, encounter: str) -> tuple[dict[str, Any], Markup]:
    assert state.world.grid
    view, address = map_view(state, viewer), ""
    if picture := backdrop(now.store, state.world.grid, viewer):  # named by what the viewer gets, and no more
        query = {"encounter": encounter, "v": hash_of(picture)[:16], "players": "1" * (viewer is not None)}
        address = f"/map/picture?{urlencode(query)}"
    return view, Markup(draw_map(view, address))


def _deeds(rules: Ruleset) -> dict[str, tuple[str, dict[str, bool], str]]:
    """The ways of going somewhere: each one's command, its switches, and the field that takes the square."""
    if "move" not in rules.commands:
        return {}
    step = "Guarded step" if rules.game == "sf1" else "5-foot step"
    paces = {"Move": {}, step: {"step": True}, "Withdraw": {"withdraw": True}, "Run": {"run": True}}
    found = {words: ("move", switches, "to") for words, switches in paces.items()}
    return found | ({"Charge": ("attack", {"charge": True}, "targets")} if rules.has("charge") else {})


def map_panel(now: Snapshot, viewer: Viewer, encounter: str = "") -> str:
    state, seen = at_site(now.state, encounter), audience(viewer)
    if state.world.grid is None:
        return ""
    view, drawing = now.once(("map", seen, encounter), lambda: _drawn(now, state, seen, encounter))
    own = [who.name for who in (state.world.creatures.values() if encounter else now.commanded_by(viewer))]
    attack = None if encounter else state.rules.commands.get("attack")
    aimed = [field.name for field in fields_of(attack) if field.word.names == "creature"] if attack else []
    facts = {
        **{key: view[key] for key in ("width", "height", "rows")},
        "tokens": [token | {"about": words_for(token)} for token in view["tokens"]],
        "unit": SQUARE,
        "gm": viewer is None,
        "own": own,
        "encounter": encounter,
        "fighting": bool(state.world.fight),
        "deeds": {} if encounter else _deeds(state.rules),
        "targetField": aimed[1] if attack else "",
    }
    return render("map/panel", facts=facts, drawing=drawing, off_map=view["off_map"], grid=state.world.grid)
