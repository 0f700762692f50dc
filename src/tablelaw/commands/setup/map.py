"""Draw the map, load one from a file, measure on it, and look ahead at a move or an area."""

from typing import Annotated, Any

from tablelaw.campaign.storage.state import State
from tablelaw.commands.catalog import commands_of
from tablelaw.commands.fields import AsPlayer, Typed
from tablelaw.commands.files import Source
from tablelaw.commands.playing import Played
from tablelaw.commands.reading.words import read_command
from tablelaw.commands.request import Query, Request, Result
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Word
from tablelaw.errors import Refusal
from tablelaw.rules.core.map import InEncounter, MapLoad
from tablelaw.rules.map.ground import grid_of
from tablelaw.rules.map.layout import read_grid
from tablelaw.rules.map.squares import Space, is_square, read_square, space_of
from tablelaw.rules.map.staging import staged
from tablelaw.text import listed, slug
from tablelaw.views.map.projection import map_view
from tablelaw.views.map.text import write_map
from tablelaw.views.projection import Viewer, whereabouts


class Drawn(Result):
    view: dict[str, Any]

    def data(self) -> dict[str, Any]:
        return self.view

    def text(self) -> str:
        return write_map(self.view)


class DrawMap(Query[Drawn], frozen=True):
    """Draw the map, with everyone on it."""

    key = "map"
    group = "Map"
    example = "map --as sam"

    viewer: AsPlayer = None
    encounter: InEncounter = ""

    def run(self, session: Session) -> Drawn:
        state = session.campaign.state()
        if self.encounter:
            state = State(staged(state.world, state.rules, self.encounter).world, state.rules)
        return Drawn(map_view(state, self.viewer))


class LoadMap(Request[Played], frozen=True):
    """Lay out a map from a text file, in which . is floor, # is wall and ~ is difficult ground."""

    key = "map load"
    group = "Map"
    example = "map load crypt.map"

    file: Source
    masked: Annotated[bool, Word("Mask all of it, until `map mask --off` shows a part.")] = False
    encounter: InEncounter = ""

    def run(self, session: Session) -> Played:
        rows = read_grid(self.file.read()).rows
        return Played(session.campaign.submit(MapLoad(rows, self.masked, encounter=self.encounter)))


class Measured(Result):
    start: str
    end: str
    feet: int

    def text(self) -> str:
        return f"From {self.start} to {self.end} is {self.feet} feet."


class Measure(Query[Measured], frozen=True):
    """Measure between two squares or creatures, as the crow flies."""

    key = "map distance"
    group = "Map"
    example = "map distance ayla F6"

    start: Annotated[str, Word(names="creature")]
    end: Annotated[str, Word(names="creature")]
    viewer: AsPlayer = None

    def run(self, session: Session) -> Measured:
        state = session.campaign.state()
        (start, one), (end, other) = (_located(state, typed, self.viewer) for typed in (self.start, self.end))
        return Measured(start, end, one.feet_to(other))


def _located(state: State, typed: str, viewer: Viewer) -> tuple[str, Space]:
    """A creature's whole name comes before a square's."""
    grid, namesake = grid_of(state.world), state.world.creatures.get(slug(typed))
    if is_square(typed) and not (namesake and (viewer is None or not namesake.hidden)):
        return typed.upper(), Space(*read_square(grid, typed))
    who = state.world.find(typed, hidden_too=viewer is None)
    if not whereabouts(state, who, viewer)["square"]:
        raise Refusal(f"{who.name} is not on the map.")
    return who.name, space_of(who)


class Foreseen(Result):
    view: dict[str, Any]

    def data(self) -> dict[str, Any]:
        return self.view

    def text(self) -> str:
        view, lines = self.view, []
        if "path" in view:
            provoked = listed(view["provokes"]) or "nobody"
            lines.append(f"{view['feet']} feet by {' '.join(view['path']) or 'the air'}, provoking {provoked}.")
        if "squares" in view:
            lines.append(f"{len(view['squares'])} squares, catching {listed(view['caught']) or 'nobody'}.")
        return "\n".join(lines) or "That has no path or area on the map."


class Foresee(Query[Foreseen], frozen=True):
    """Show the path that a move or a charge would take and whom it would provoke, or whom an area would catch."""

    key = "map preview"
    group = "Map"
    example = "map preview move ayla --to F6"

    words: Annotated[tuple[str, ...], Typed("COMMAND...", takes_flags=True)]
    viewer: AsPlayer = None

    def run(self, session: Session) -> Foreseen:
        from tablelaw.views.map.previews import preview

        state = session.campaign.state()
        grid_of(state.world)
        return Foreseen(preview(state, read_command(commands_of(state.rules), self.words), self.viewer))
