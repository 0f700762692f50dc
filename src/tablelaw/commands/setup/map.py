"""Draw the map, load one from a file, measure on it, and look ahead at a move or an area."""

import io
from pathlib import Path
from typing import Annotated, Any

from tablelaw.campaign.storage import pictures
from tablelaw.campaign.storage.state import State
from tablelaw.commands.catalog import commands_of
from tablelaw.commands.fields import AsPlayer, Typed
from tablelaw.commands.files import Output, Source
from tablelaw.commands.playing import Played
from tablelaw.commands.reading.words import read_command
from tablelaw.commands.request import Query, Request, Result
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Word
from tablelaw.engine.state.grid import Picture
from tablelaw.errors import Refusal
from tablelaw.rules.core.map import InEncounter, MapLoad, MapNew, Margin
from tablelaw.rules.map.ground import grid_of
from tablelaw.rules.map.layout import read_grid
from tablelaw.rules.map.squares import Space, is_square, read_square, space_of
from tablelaw.text import listed, slug
from tablelaw.views.map.projection import at_site, map_view
from tablelaw.views.map.text import write_map
from tablelaw.views.projection import Viewer, whereabouts

Masked = Annotated[bool, Word("Mask all of it, until `map mask --off` shows a part.")]


class Drawn(Result):
    view: dict[str, Any]
    contents: dict[str, str] = {}  # by format; a PNG's is in base64
    written: list[Path] = []

    def data(self) -> dict[str, Any]:
        return self.view | self.contents | ({"written": [*map(str, self.written)]} if self.written else {})

    def text(self) -> str:
        if self.contents or not self.written:
            return "\n".join(self.contents.values()) or write_map(self.view)
        whose = " It is the GM's map. To attach one to a post, add --as PLAYER." * ("masks" in self.view)
        return f"Wrote {listed(map(str, self.written))}.{whose}"


class DrawMap(Query[Drawn], frozen=True):
    """Draw the map, with everyone on it."""

    key = "map"
    group = "Map"
    example = "map --as sam"

    viewer: AsPlayer = None
    encounter: InEncounter = ""
    svg: Annotated[Output | None, Word("Write a drawing to this file, or with - give it."), Typed("FILE")] = None
    png: Annotated[Output | None, Word("Write a picture to this file, or with - give base64."), Typed("FILE")] = None

    def run(self, session: Session) -> Drawn:
        state = at_site(session.campaign.state(), self.encounter)
        drawn = Drawn(map_view(state, self.viewer))
        if wanted := {format: output.path for format, output in (("svg", self.svg), ("png", self.png)) if output}:
            self._write(session, state, drawn, wanted)
        return drawn

    def _write(self, session: Session, state: State, drawn: Drawn, wanted: dict[str, Path | None]) -> None:
        import base64

        from tablelaw.views.documents.saving import require_room, save
        from tablelaw.views.map.drawing import write_svg
        from tablelaw.views.map.files import kinds, write_png
        from tablelaw.views.map.pictures import backdrop

        kind = kinds(for_gm := self.viewer is None)
        paths = {format: path for format, path in wanted.items() if path}
        for format, path in paths.items():
            require_room(path, kind[format])
        if len({path.resolve() for path in paths.values()}) < len(paths):
            raise Refusal(f"--svg and --png would both write {paths['svg']}. Give each a file of its own.")
        svg = write_svg(drawn.view, backdrop(session.campaign.store, grid_of(state.world), self.viewer))
        for format in wanted:
            content = write_png(svg, for_gm) if format == "png" else svg.encode()
            if format in paths:
                save(paths[format], io.BytesIO(content), kind[format])
                drawn.written.append(paths[format])
            else:
                drawn.contents[format] = svg if format == "svg" else base64.b64encode(content).decode()


class NewMap(Request[Played], frozen=True):
    """Lay out a map of so many squares across by so many down: a blank one, or over a picture of your own."""

    key = "map new"
    group = "Map"
    example = "map new 20x15 --image crypt.jpg"

    size: str
    image: Annotated[Source | None, Word("A picture in PNG, JPEG, WebP or GIF."), Typed("FILE")] = None
    left: Margin = None
    top: Margin = None
    right: Margin = None
    bottom: Margin = None
    masked: Masked = False
    encounter: InEncounter = ""

    def run(self, session: Session) -> Played:
        campaign, picture = session.campaign, None
        margins = [each or 0 for each in (self.left, self.top, self.right, self.bottom)]
        if self.image:
            from tablelaw.views.map.pictures import MAX_BYTES, take_in

            body, size = take_in(self.image.read_bytes(MAX_BYTES), self.image.name or "That file")
            picture = Picture(pictures.hash_of(body), *size, *margins)
        elif any(margins):
            raise Refusal("Only a picture has margins.", "Add {--image}.")
        with campaign.store.transaction(write=True):
            if picture:
                pictures.keep(campaign.store.db, body)
            return Played(campaign.submit(MapNew(self.size, self.masked, picture, encounter=self.encounter)))


class LoadMap(Request[Played], frozen=True):
    """Lay out a map from a text file, in which . is floor, # is wall and ~ is difficult ground."""

    key = "map load"
    group = "Map"
    example = "map load crypt.map"

    file: Source
    masked: Masked = False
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
