"""The live part of the page on which encounters are prepared."""

from tablelaw.commands.session import Session
from tablelaw.commands.setup.encounter import ListEncounters
from tablelaw.views.projection import Viewer
from tablelaw.web.drawing.rendering import render
from tablelaw.web.drawing.screens import frame
from tablelaw.web.live.hub import Screen
from tablelaw.web.live.snapshot import Snapshot


def preparation(now: Snapshot, viewer: Viewer) -> Screen:
    listed = ListEncounters().run(Session(now.campaign)).encounters
    drawn = render("gm/encounters", encounters=listed, fighting=bool(now.state.world.fight))
    return frame(now, viewer) | {"encounters": drawn}
