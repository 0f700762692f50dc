"""The map: its panel, its pictures, the GM's dialogs, and previews of moves and areas."""

from typing import Any

from starlette.responses import Response

from tablelaw.campaign.play.permissions import check_lengths, check_player
from tablelaw.campaign.storage import pictures
from tablelaw.campaign.storage.state import State
from tablelaw.rules.map.ground import MAX_SIDE, grid_of
from tablelaw.views.map.aiming import areas_of
from tablelaw.views.map.drawing import write_svg
from tablelaw.views.map.files import write_png
from tablelaw.views.map.pictures import MAX_BYTES, backdrop
from tablelaw.views.map.previews import preview
from tablelaw.views.map.projection import at_site, map_view
from tablelaw.views.projection import ANYONE
from tablelaw.web import giving
from tablelaw.web.door.refusals import Forbidden, Missing
from tablelaw.web.door.routing import Aside, Routes, Visit
from tablelaw.web.drawing.rendering import render
from tablelaw.web.drawing.table.map import map_panel

routes = Routes()
_FORESEEN = ("move", "attack", "cast", "use")


def _encounter(visit: Visit) -> str:
    if visit.query("encounter") and visit.viewer is not None:
        raise Forbidden("That is for the GM alone.")
    return visit.query("encounter")


def _site(visit: Visit) -> State:
    return at_site(visit.now.state, _encounter(visit))


@routes.add("GET", "/map/panel", "player")
def panel(visit: Visit) -> str:
    return map_panel(visit.now, visit.viewer, _encounter(visit))


@routes.add("GET", "/map/picture", "player", cost=5)
def picture(visit: Visit) -> Response:
    viewer = ANYONE if visit.query("players") else visit.viewer
    if not (shown := backdrop(visit.now.store, grid_of(_site(visit).world), viewer)):
        raise Missing("This map has no picture.")
    return Response(shown, media_type="image/jpeg")


@routes.add("GET", "/map/whole-picture", "gm")
def whole_picture(visit: Visit) -> Response:
    """With its margins, to line the grid up over."""
    if not (kept := grid_of(_site(visit).world).picture):
        raise Missing("This map has no picture.")
    with visit.now.store.transaction():
        return Response(pictures.read(visit.now.store.db, kept.hash), media_type="application/octet-stream")


@routes.add("GET", "/map.png", "player", cost=40)
def to_attach(visit: Visit) -> Aside:
    """The players' map, whoever asks."""
    now = visit.now
    svg = write_svg(map_view(now.state, ANYONE), backdrop(now.store, grid_of(now.state.world), ANYONE))
    return Aside(lambda: Response(write_png(svg), media_type="image/png"))


@routes.add("GET", "/map/areas", "player")
def areas(visit: Visit) -> dict[str, Any]:
    who = visit.now.find(visit.query("name"), visit.viewer)
    if visit.viewer not in (None, who.player):
        raise Forbidden(f"{who.name} is not your character.")
    return {"areas": [each._asdict() for each in areas_of(who)]}


@routes.add("POST", "/map/preview/{words}", "player")
def foresee(visit: Visit) -> dict[str, Any]:
    now, viewer, words = visit.now, visit.viewer, visit.request.path_params["words"]
    if words not in _FORESEEN:
        raise Missing("That has no path or area on the map.")
    command = giving.build(giving.command_named(now, viewer, words), visit.json(giving.Given).fields, viewer)
    check_lengths(command)
    if viewer is not None:
        check_player(command, now.may(viewer, "force"))
    return preview(now.state, command, viewer)


@routes.add("GET", "/dialogs/map", "gm")
def new_map(visit: Visit) -> str:
    world = visit.now.state.world
    return render(
        "map/new",
        encounters=[each.name for each in world.encounters.values()],
        drawn=[each.name for each in world.encounters.values() if each.grid or world.grid],
        encounter=_encounter(visit),
        most=MAX_SIDE,
        most_bytes=MAX_BYTES,
    )


@routes.add("GET", "/dialogs/map/align", "gm")
def align(visit: Visit) -> str:
    if not (grid := grid_of(_site(visit).world)).picture:
        raise Missing("This map has no picture.")
    return render("map/align", grid=grid, encounter=_encounter(visit))
