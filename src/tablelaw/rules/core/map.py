"""A map is a grid of 5-foot squares, which shows where everyone stands. Every second diagonal counts as 10 feet.

The players see neither a hidden creature nor the squares that the GM has masked.
"""

from typing import Annotated

from msgspec.structs import replace

from tablelaw.engine.commands import MAX_LABEL, Command, Who, Word
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.grid import DIFFICULT, FLOOR, WALL, Picture
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.encounters import ARRIVED, Arrival
from tablelaw.rules.map import layout
from tablelaw.rules.map.ground import MAX_SIDE, grid_of
from tablelaw.rules.map.squares import is_masked
from tablelaw.rules.map.staging import arrive, site
from tablelaw.text import pick

rule = Rule("map", __doc__, rulings=["It is flat: a height is a number on a token, which counts toward distance."])

GROUNDS = {"wall": WALL, "difficult": DIFFICULT, "floor": FLOOR}
rule.names("ground")(lambda who: GROUNDS)
Squares = Annotated[tuple[str, ...], Word("Squares such as B2, blocks such as B2:D4, or all.")]
InEncounter = Annotated[str, Word("In this prepared encounter, and not at the table.", names="encounter")]
Margin = Annotated[int | None, Word("How many pixels of the picture lie outside the grid at this edge.")]


class Arranging(Command, frozen=True, kw_only=True):
    """A change to the table's map, or to a prepared encounter's."""

    encounter: InEncounter = ""

    def perform(self, table: Table) -> None:
        with site(table, self.encounter) as there:
            self.arrange(there)

    def arrange(self, table: Table) -> None:
        raise NotImplementedError


@rule.task("map new")
class MapNew(Arranging, frozen=True):
    size: Annotated[str, Word(longest=MAX_LABEL)]
    masked: bool = False
    picture: Picture | None = None

    def arrange(self, table: Table) -> None:
        grid = layout.masked(layout.blank_grid(self.size), ["all"], on=self.masked)
        layout.lay_out(table, layout.lined_up(grid, self.picture) if self.picture else grid)


@rule.command("map align", group="Map", example="map align --left 12 --top 8")
class MapAlign(Arranging, frozen=True):
    """Line the grid up with the map's picture."""

    left: Margin = None
    top: Margin = None
    right: Margin = None
    bottom: Margin = None

    def arrange(self, table: Table) -> None:
        grid = grid_of(table.world)
        if grid.picture is None:
            raise Refusal("This map has no picture.")
        margins = {"left": self.left, "top": self.top, "right": self.right, "bottom": self.bottom}
        picture = replace(grid.picture, **{edge: pixels for edge, pixels in margins.items() if pixels is not None})
        table.world.grid = layout.lined_up(grid, picture)
        stated = ", ".join(f"{edge} {getattr(picture, edge)}" for edge in margins)
        table.tell(f"The picture's margins are {stated}.", secret=True)


@rule.task("map load")
class MapLoad(Arranging, frozen=True):
    rows: Annotated[tuple[str, ...], Word(longest=MAX_SIDE**2)]
    masked: bool = False

    def arrange(self, table: Table) -> None:
        layout.lay_out(table, layout.masked(layout.read_grid("\n".join(self.rows)), ["all"], on=self.masked))


@rule.command("map clear", group="Map", example="map clear")
class MapClear(Arranging, frozen=True):
    """Put the map away, and play on by flags."""

    def arrange(self, table: Table) -> None:
        grid_of(table.world)
        layout.lay_out(table, None)


@rule.command("map paint", group="Map", example="map paint wall B2:B6 D4")
class MapPaint(Arranging, frozen=True):
    """Make squares wall, difficult or floor."""

    ground: Annotated[str, Word(names="ground", longest=MAX_LABEL)]
    squares: Squares

    def arrange(self, table: Table) -> None:
        world, ground = table.world, pick(self.ground, GROUNDS, "kind of ground")
        world.grid = layout.painted(grid_of(world), layout.on_map(world), self.squares, GROUNDS[ground])
        table.tell(f"Painted as {ground}: {' '.join(self.squares).upper()}.", secret=True)


@rule.command("map mask", group="Map", example="map mask F1:L12")
class MapMask(Arranging, frozen=True):
    """Keep squares, and whoever is in them, off the players' map."""

    squares: Squares
    off: Annotated[bool, Word("Show them again.")] = False

    def arrange(self, table: Table) -> None:
        table.world.grid = layout.masked(grid_of(table.world), self.squares, on=not self.off)
        table.tell(f"{'Unmasked' if self.off else 'Masked'}: {' '.join(self.squares).upper()}.", secret=True)


@rule.command("place", group="Map", example="place ayla B2")
class Place(Arranging, frozen=True):
    """Put a creature on a square, which takes no action and provokes nobody. A big one's is its top left square."""

    name: Who
    square: Annotated[str, Word(positional=True, longest=MAX_LABEL)] = ""
    height: Annotated[int, Word("How many feet above the ground it is.")] = 0
    off: Annotated[bool, Word("Take it off the map.")] = False

    def arrange(self, table: Table) -> None:
        grid, who = grid_of(table.world), table.find(self.name)
        if self.off == bool(self.square):
            raise Refusal(f"Name one square for {who.name}.", "Or take it off the map with {--off} alone.")
        if not self.off:
            layout.place(table, who, self.square, self.height)
        elif who.square:
            table.tell(f"{who.name} is off the map.", who, secret=is_masked(grid, who), kind="books")
            who.square, who.height = None, 0


@rule.on(ARRIVED)
def take_their_places(table: Table, arrival: Arrival) -> None:
    arrive(table, arrival)
