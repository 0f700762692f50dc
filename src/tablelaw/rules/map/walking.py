"""A creature goes along its route square by square, and stops wherever something happens."""

from msgspec.structs import replace

from tablelaw.engine.narration import secret
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.grid import Square
from tablelaw.engine.table import Table, Void
from tablelaw.rules.core.creatures.naming import is_gm
from tablelaw.rules.d20.attack.opportunity import provoke
from tablelaw.rules.d20.turns.on_the_map import Bump, Walk
from tablelaw.rules.map import auras
from tablelaw.rules.map.field import Field
from tablelaw.rules.map.layout import in_the_way, on_map, spoken
from tablelaw.rules.map.lines import sees
from tablelaw.rules.map.routes import Route, lets_by, provoked_by_leaving
from tablelaw.rules.map.shapes import heading
from tablelaw.rules.map.squares import FEET, Space, is_masked, space_of, steps

_VERBS = {
    "move": "moves",
    "double": "moves twice,",
    "step": "steps",
    "withdraw": "withdraws",
    "run": "runs",
    "charge": "charges",
}


def set_out(table: Table, field: Field, who: Creature, route: Route, pace: str) -> None:
    start, grid = space_of(who).square, field.grid
    end = route.squares[-1] if route.squares else start
    feet = f" ({route.feet} feet)" + (f", ending {route.height} feet up" if route.height != who.height else "")
    unseen = who.player is None and any(map(grid.is_masked, (start, *route.squares)))
    way = f"from {spoken(grid, start, who)} to {spoken(grid, end, who)}{secret(feet) if unseen else feet}"
    table.foresee(route)
    table.tell(f"{who.name} {_VERBS[pace]} {way}.", who)
    table.then(Walk(who.id, (start, *route.squares), route.height, pace, who.has("prone")))


def walk(table: Table, task: Walk) -> None:
    who = table.creature(task.who)
    if table.world.grid is None or who.square != task.squares[task.done]:
        raise Void(f"{who.name} has been put elsewhere, so the move ends.")
    field = Field(table.world, is_gm(table))
    halted = not who.stats.flags.isdisjoint(("down", "no-actions", "no-movement"))
    if (halted and (task.provoked or not table.forced)) or (who.has("prone") and not task.prone):
        _stop_short(table, field, who, task.squares[: task.done + 1])
        return
    unseen = [each for each in on_map(table.world) if each.hidden and each is not who and not each.has("dead")]
    foes, last = field.foes_of(who) if task.pace != "step" else [], len(task.squares) - 1
    for done in range(task.done, max(1, last)):
        who.square = task.squares[done]
        if provoked := provoked_by_leaving(field, foes, who, space_of(who), task.pace == "withdraw" and not done):
            who.used |= {f"moved past {each.id}": 1 for each in provoked}
            provoke(table, who, [each.id for each in provoked])
            table.then(replace(task, done=done, provoked=True))
            return
        ahead = space_of(who).at(task.squares[min(last, done + 1)])
        if done + 1 >= last:
            ahead = ahead._replace(z=task.height // FEET)
            met = in_the_way(who, ahead, on_map(table.world))
        else:
            met = next((each for each in unseen if ahead.overlaps(space_of(each)) and not lets_by(each, who)), None)
        if met or (any(map(field.wall, ahead.squares())) and not table.forced):
            _stop_short(table, field, who, task.squares[: done + 1])
            if met and met.hidden:
                table.then(Bump(who.id, met.id))
            return
    who.square, who.height = task.squares[-1], task.height
    if task.provoked:
        table.tell(f"{who.name} gets to {spoken(field.grid, who.square, who)}.", who, kind="books")
    auras.come_near(table, field, who, "")
    auras.give_off(table, field, who, "")


def _stop_short(table: Table, field: Field, who: Creature, behind: tuple[Square, ...]) -> None:
    """In the last square that it did not share."""
    others, space = on_map(table.world), space_of(who)
    who.square = next((each for each in reversed(behind) if not in_the_way(who, space.at(each), others)), behind[0])
    table.tell(f"{who.name} gets no farther than {spoken(field.grid, who.square, who)}.", who)


def shove(table: Table, mover: Creature, who: Creature, feet: int) -> None:
    """In a straight line, until a wall or a creature is in the way."""
    field, start, others = Field(table.world, for_gm=True), space_of(who), on_map(table.world)
    across, down = heading(space_of(mover), start) if feet > 0 else heading(start, space_of(mover))
    at, stopped = start, False
    for count in range(1, abs(feet) // FEET + 1):
        if FEET * steps(abs(across) * count, abs(down) * count) > abs(feet):
            break
        swept: list[Space] = [at.at((at.x + x, at.y + y)) for x, y in ((across, 0), (0, down), (across, down))]
        walled = any(field.wall(square) for space in swept for square in space.squares())
        if stopped := walled or in_the_way(who, swept[-1], others) is not None:
            break
        at = swept[-1]
    who.square = at.square
    where = f"{'gets no farther than' if stopped else 'ends up at'} {spoken(field.grid, at.square, who)}"
    table.tell(f"{who.name} {where}.", who, secret=is_masked(field.grid, who))


def draw_in(table: Table, holder: Creature, who: Creature) -> None:
    """To the nearest free space beside the holder, if there is one."""
    field, others, own, start = Field(table.world, for_gm=True), on_map(table.world), space_of(holder), space_of(who)
    if own.feet_to(start) <= FEET:
        return
    ring = map(start.at, Space(own.x - start.side, own.y - start.side, own.side + start.side + 1).squares())
    for each in sorted(ring, key=lambda each: (each.x - start.x) ** 2 + (each.y - start.y) ** 2):
        free = not any(map(field.wall, each.squares())) and not in_the_way(who, each, others)
        if free and own.feet_to(each) == FEET and sees(own, each, field.wall):
            who.square = each.square
            table.tell(f"{who.name} is pulled to {spoken(field.grid, each.square, who)}.", who, kind="fate")
            return


def make_room(table: Table, field: Field, who: Creature) -> None:
    """It grows into whichever squares are free, keeping its top left one under it."""
    space = space_of(who)
    shifts = sorted(Space(0, 0, space.side).squares(), key=sum)
    for each in [space.at((space.x - across, space.y - down)) for across, down in shifts]:
        if not any(map(field.wall, each.squares())) and not in_the_way(who, each, field.seen):
            who.square = each.square
            return
    table.note(f"{who.name} has no room for its new size. The GM can give it some with `place`.")
