"""The simulator knows no map. This fits what it would do to where everyone stands: it aims, steps and closes in."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import groupby, islice, product
from typing import Any

from msgspec.structs import replace

from tablelaw.campaign.storage.state import State
from tablelaw.engine.commands import Command
from tablelaw.engine.rehearsal import Rehearsal
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.grid import Square
from tablelaw.engine.state.world import World
from tablelaw.errors import Refusal
from tablelaw.rules.d20.attack.command import Attack
from tablelaw.rules.d20.attack.weapons import by_name
from tablelaw.rules.d20.turns.moving import Move
from tablelaw.rules.map.areas import Spread
from tablelaw.rules.map.field import Field
from tablelaw.rules.map.layout import in_the_way
from tablelaw.rules.map.paths import halves_within
from tablelaw.rules.map.routes import Mover, speed_of
from tablelaw.rules.map.squares import FEET, name_of, read_square, space_of

NEAREST = 5  # foes that are considered, beside those that the simulator chose
MAX_SQUARES = 4_000  # that are searched for a way to a foe
_AIMING = ("targets", "target", "feed")


class _Trial(Rehearsal):
    area: Spread | None = None

    def foresee(self, plan: object) -> None:
        if isinstance(plan, Spread):
            self.area = plan


def fitted(state: State, commands: Sequence[Command]) -> list[Command]:
    """Each creature's commands, as the map allows them once those before it have moved."""
    if state.world.grid is None or not state.rules.has("map-tactics"):
        return list(commands)
    world, found = state.world.copy(), list[Command]()
    for key, group in groupby(commands, lambda each: getattr(each, "name", "")):
        who, own = world.creatures.get(key), list(group)
        found += own if who is None or who.square is None else _Turn(world, state.rules, who).fit(own)
    return found


class _Turn:
    def __init__(self, world: World, rules: Ruleset, who: Creature) -> None:
        self.world, self.rules, self.who = world, rules, who
        self.field, self.planned = Field(world, for_gm=True), list[Command]()
        standing = [each for each in self.field.foes_of(who) if not each.has("down")]
        self.foes = sorted(standing, key=lambda each: space_of(who).feet_to(space_of(each)))[:NEAREST]

    def fit(self, commands: Sequence[Command]) -> list[Command]:
        for command in commands:
            self.planned += self._instead_of(command)
        if moves := [each for each in self.planned if isinstance(each, Move) and each.to]:
            self.who.square = read_square(self.field.grid, moves[-1].to)
        return self.planned

    def _tried(self, *commands: Command) -> _Trial | None:
        table = _Trial(self.world, self.rules)
        try:
            for command in (*self.planned, *commands):
                table.area = None
                table.perform(command)
        except Refusal:
            return None
        return table

    def _named(self, command: Command) -> list[Creature]:
        given = next((value for name in _AIMING if (value := getattr(command, name, ""))), ())
        named = [self.world.creatures.get(key) for key in ([given] if isinstance(given, str) else given)]
        return [each for each in named if each and each.square and each is not self.who]

    def _instead_of(self, command: Command) -> list[Command]:
        """It as it is, or after a step or a move; failing that, a single blow; failing that, two moves closer."""
        if not (named := self._named(command)):
            return [command] if self._tried(command) else []
        hostile = named[0].side != self.who.side
        among = list(dict.fromkeys([*named, *self.foes])) if hostile else named
        if aimed := self._aimed([], command, among):
            return [aimed]
        moves = self._moves(self._way(self._in_reach(command, among)))
        ways: list[list[Command]] = [[], [replace(moves[0], step=True)], [moves[0]]] if moves else [[]]
        lesser = [replace(command, full=False)] if isinstance(command, Attack) and command.full else []
        blows = [Attack(self.who.id, weapon=name) for name in by_name(self.who.stats)] if hostile else []
        for deed, way in product([command, *lesser, *blows], ways):
            if self._tried(*way) and (aimed := self._aimed(way, deed, among)):
                return [*way, aimed]
        return next(([*moves[:count]] for count in (2, 1) if self._tried(*moves[:count])), [])

    def _aimed(self, way: Sequence[Command], command: Any, among: list[Creature]) -> Command | None:
        """At as many of them as it was meant for and can get to."""
        if areas := list(self._areas(way, command, among)):
            worth, best = max(areas, key=lambda each: each[0])
            return best if worth > 0 else None
        field = next(name for name in _AIMING if hasattr(command, name))

        def at(chosen: Sequence[Creature]) -> Command:
            keys = tuple(each.id for each in chosen)
            aimed: Command = replace(command, **{field: keys if field == "targets" else keys[0]})
            return aimed

        within = (each for each in among if self._tried(*way, at([each])))
        chosen = list(islice(within, max(1, len(self._named(command)))))
        return next((at(some) for some in (chosen, chosen[:1]) if some and self._tried(*way, at(some))), None)

    def _areas(self, way: Sequence[Command], command: Any, among: list[Creature]) -> Iterator[tuple[int, Command]]:
        """If it has an area, each way to aim it. A friend who is caught outweighs a foe."""
        for target in among if hasattr(command, "square") and among[0].side != self.who.side else ():
            for square in (name_of(space_of(target).square), ""):  # what spreads from its owner takes none
                aimed = replace(command, targets=(), square=square)
                if (trial := self._tried(*way, aimed)) and trial.area:
                    caught = [each for each in trial.area.caught if square or each.id != self.who.id]
                    yield sum(-2 if each.side == self.who.side else not each.has("down") for each in caught), aimed
                    break

    def _in_reach(self, command: Command, among: list[Creature]) -> Callable[[], bool]:
        """Whether, from where it stands, it gets to any of them."""
        who = self.who
        if weapon := by_name(who.stats).get(getattr(command, "weapon", "")):
            return lambda: any(not self.field.out_of_reach(who, each, weapon) for each in among)
        return lambda: any(
            space_of(who).reaches(space_of(each), FEET) and not self.field.no_line(who, each) for each in among
        )

    def _way(self, arrived: Callable[[], bool]) -> list[tuple[Square, int]]:
        """To the nearest free square where it has arrived: each square on the way, and how far it is."""
        who, start = self.who, space_of(self.who).square
        mover, trail = Mover(self.field, who, who.height), dict[Square, tuple[Square, int]]()
        heap = [(0, start, start)]
        while heap and len(trail) < MAX_SQUARES:
            halves, here, before = heappop(heap)
            if here in trail:
                continue
            trail[here] = before, halves
            who.square = here
            there_now = self._is_free(here) and arrived()
            who.square = start
            if there_now:
                way = []
                while here != start:
                    way.append((here, trail[here][1]))
                    here = trail[here][0]
                return way[::-1]
            for there in product(range(here[0] - 1, here[0] + 2), range(here[1] - 1, here[1] + 2)):
                if there not in trail and (cost := mover.price(here, there)):
                    heappush(heap, (halves + cost, there, here))
        return []

    def _is_free(self, square: Square) -> bool:
        return not in_the_way(self.who, space_of(self.who).at(square), self.field.seen)

    def _moves(self, way: Sequence[tuple[Square, int]]) -> list[Move]:
        """The first two move actions along it."""
        most, gone, moves = halves_within(speed_of(self.who, bool(self.who.height))), 0, []
        for _ in range(2):
            if stops := [(at, far) for at, far in way if gone < far <= gone + most and self._is_free(at)]:
                square, gone = stops[-1]
                moves.append(Move(self.who.id, to=name_of(square)))
        return moves
