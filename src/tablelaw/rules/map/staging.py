"""A prepared encounter's map, and the squares that its creatures will take."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from tablelaw.engine.rehearsal import Rehearsal
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import World
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.encounters import Arrival, encounter_named, keep, rehearsed
from tablelaw.rules.map.layout import lay_out, on_map, place
from tablelaw.rules.map.squares import name_of


class Stage(Rehearsal):
    """An encounter's creatures alone, on its own map or else on the table's."""

    cast: dict[str, Creature]


def _cast(arrival: Arrival) -> dict[str, Creature]:
    """By a key that holds however they come to be numbered."""
    counts, cast = Counter[str](), {}
    for group, creatures in zip(arrival.encounter.groups, arrival.groups, strict=True):
        for who in creatures:
            counts[group.sheet.name] += 1
            cast[f"{group.sheet.name}/{counts[group.sheet.name]}"] = who
    return cast


def staged(world: World, rules: Ruleset, typed: str) -> Stage:
    encounter, stage = encounter_named(world, typed), Stage(World(), rules)
    stage.cast = _cast(Arrival(encounter, rehearsed(rules, encounter)))
    stage.world.creatures = {who.id: who for who in stage.cast.values()}
    grid = stage.world.grid = encounter.grid or world.grid
    for key, (square, height) in encounter.places.items():
        if key in stage.cast and grid and grid.holds(square):
            stage.cast[key].square, stage.cast[key].height = square, height
    return stage


@contextmanager
def site(table: Table, typed: str) -> Iterator[Table]:
    """The table itself; or a stage for the encounter that is named, which keeps what is done there."""
    if not typed:
        yield table
        return
    encounter, stage = encounter_named(table.world, typed), staged(table.world, table.rules, typed)
    before = stage.world.grid
    yield stage
    places = {key: (who.square, who.height) for key, who in stage.cast.items() if who.square}
    grid = encounter.grid if stage.world.grid is before else stage.world.grid
    keep(table.world, replace(encounter, grid=grid, places=places))
    own = f"a map of {grid.width} by {grid.height}" if grid else "no map of its own"
    table.tell(f"The encounter {encounter.name} has {own}, and {len(places)} of {len(stage.cast)} placed.", secret=True)


def arrive(table: Table, arrival: Arrival) -> None:
    encounter, world = arrival.encounter, table.world
    own, laid = encounter.grid, world.grid
    if own and laid and (own.rows, own.picture) == (laid.rows, laid.picture):  # another room of the same place
        world.grid = replace(laid, masks=own.masks or laid.masks)
    elif own:
        lay_out(table, own)
    for key, who in _cast(arrival).items():
        if key in encounter.places and world.grid:
            square, height = encounter.places[key]
            try:
                place(table, who, name_of(square), height)
            except Refusal as refusal:
                table.tell(f"{who.name} stays off the map. {refusal.cause}", secret=True)
    if encounter.grid and (
        left := [who.name for who in world.creatures.values() if who.pc and who not in on_map(world)]
    ):
        table.note(f"Not on the map yet: {', '.join(left)}. Put them on it with `place`.")
