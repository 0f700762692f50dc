"""The route that a move or a charge would take. Planning one changes nothing."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.grid import Square
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.tags import size_of
from tablelaw.rules.d20.attack.weapons import Weapon
from tablelaw.rules.map.field import Field
from tablelaw.rules.map.ground import Way
from tablelaw.rules.map.layout import check_fit, check_height, in_the_way
from tablelaw.rules.map.lines import lane, sees, straight
from tablelaw.rules.map.paths import Path, best_path
from tablelaw.rules.map.reach import reach_of
from tablelaw.rules.map.squares import FEET, Space, name_of, read_square, shares_squares, space_of, steps
from tablelaw.sheets.lines.armor import find_armor

MAX_STOPS = 10
Forbid = Callable[[str], None]  # refuses, unless the GM forces it


class Route(NamedTuple):
    squares: tuple[Square, ...]  # without the first
    feet: int
    height: int
    provoked: list[Creature]  # in the order met


def lets_by(other: Creature, who: Creature) -> bool:
    """Whether a creature can move through the other's space."""
    small = shares_squares(who) or "swarm" in other.sheet.subtypes or abs(size_of(other.stats) - size_of(who.stats)) > 2
    return other.side == who.side or other.has("helpless") or other.has("down") or small


def provoked_by_leaving(field: Field, foes: list[Creature], who: Creature, space: Space, wary: bool) -> list[Creature]:
    """One who is `wary` is withdrawing from this space, and provokes only the invisible."""
    foes = [each for each in foes if f"moved past {each.id}" not in who.used and (not wary or each.has("invisible"))]
    return [each for each in foes if field.has_opening(each, who, space)]


def speed_of(who: Creature, aloft: bool) -> int:
    """What changes its speed on foot changes it in the air in proportion."""
    speed, sheet = who.stats["speed"], who.sheet
    other = aloft and (sheet.speeds.get("fly") or sheet.speeds.get("climb"))
    return other * speed // sheet.speed // FEET * FEET if other and sheet.speed else other or speed


def _skims(who: Creature, feet: int, on_foot: int) -> bool:
    """Whether it flies along the ground, to get where its feet would not carry it."""
    faster = who.sheet.speeds.get("fly", 0) > (who.sheet.speed or 0)
    return faster and feet > on_foot and not who.has("prone")


class Mover:
    def __init__(self, field: Field, who: Creature, height: int, withdraws: bool = False, skims: bool = False) -> None:
        self.field, self.who, self.start, self.withdraws = field, who, space_of(who), withdraws
        self.height, self.aloft = height, bool(height or who.height or skims)
        others = [each for each in field.seen if each is not who and not lets_by(each, who)]
        passing = self.start._replace(z=max(height // FEET, self.start.z))
        level = [space for each in others if not passing.gaps(space := space_of(each))[2]]
        self.barred = {square for space in level for square in space.squares()} - {*self.start.squares()}
        self.foes = field.foes_of(who)
        self.footing = cache(self._footing)
        self.threats = cache(self._threats)

    def _footing(self, square: Square) -> int | None:
        """How many times over it counts to come here: 0 if a foe is there, and None for a wall."""
        squares = self.start.at(square).squares()
        if any(map(self.field.wall, squares)):
            return None
        if not self.barred.isdisjoint(squares):
            return 0
        return 2 if not self.aloft and any(map(self.field.difficult, squares)) else 1

    def price(self, here: Square, there: Square) -> int | None:
        if not (times := self.footing(there)):
            return None
        if here[0] == there[0] or here[1] == there[1]:
            return 2 * times
        cuts = self.footing((here[0], there[1])) is None or self.footing((there[0], here[1])) is None
        return None if cuts else 3 * times

    def _threats(self, square: Square) -> list[Creature]:
        wary = self.withdraws and square == self.start.square
        return provoked_by_leaving(self.field, self.foes, self.who, self.start.at(square), wary)

    def danger(self, square: Square) -> int:
        return sum(1 << self.foes.index(each) for each in self.threats(square))

    def along(self, squares: list[Square]) -> Path | None:
        prices = [self.price(here, there) for here, there in pairwise([self.start.square, *squares])]
        return None if None in prices else Path(tuple(squares), sum(filter(None, prices)))

    def route(self, path: Path, provokes: bool = True) -> Route:
        left = (self.start.square, *path.squares)[: max(1, len(path.squares))] if provokes else ()
        provoked = list(dict.fromkeys(each for square in left for each in self.threats(square)))
        feet = FEET * steps(path.feet // FEET, 0, abs(self.height - self.who.height) // FEET)
        return Route(path.squares, feet, self.height, provoked)


def _allowance(who: Creature, pace: str, aloft: bool) -> tuple[int, str]:
    """In feet, and in words."""
    speed = speed_of(who, aloft)
    if pace == "step":
        return FEET, f"a step is {FEET}"
    if who.has("prone"):
        crawl = FEET * (1 + (pace == "double"))
        return crawl, f"{who.name} is prone, and can crawl {crawl}"
    armor = find_armor(who.sheet.armor or "") if pace == "run" and who.sheet.game == "pf1" else None
    heavy = armor is not None and armor.category == "heavy"
    times = {"move": 1, "double": 2, "withdraw": 2, "run": 4 - heavy + who.sheet.has("run")}[pace]
    farther = f", or {speed * times} {'in two moves' if pace == 'double' else f'to {pace}'}"
    return speed * times, f"{who.name}'s speed is {speed}" + farther * (times > 1)


def _stop(field: Field, who: Creature, typed: str) -> Square:
    space = space_of(who).at(read_square(field.grid, typed))
    if unknown := next(filter(field.unknown, space.squares()), None):
        raise Refusal(f"{name_of(unknown)} has not been seen yet. Ask the GM what is there.")
    check_fit(field.grid, who, space)
    return space.square


def plan_move(field: Field, who: Creature, way: Way, forbid: Forbid) -> Route:
    if len(way.via) > MAX_STOPS:
        raise Refusal(f"A move can go by way of {MAX_STOPS} squares at most.")
    check_height(height := who.height if way.height is None else way.height)
    mover = Mover(field, who, height, way.pace == "withdraw")
    stops = [_stop(field, who, typed) for typed in (*way.via, way.to or name_of(mover.start.square))]
    end, start = name_of(stops[-1]), mover.start.square
    if stops == [start] and height == who.height:
        raise Refusal(f"{who.name} is already at {end}.")
    if other := in_the_way(who, Space(*stops[-1], mover.start.side, height // FEET), field.seen):
        raise Refusal(f"{other.name} is in the way at {end}, and a move cannot end on someone.")
    if height > who.height and who.sheet.speeds.keys().isdisjoint(("fly", "climb")) and not who.bears("fly"):
        forbid(f"{who.name} has no speed for flying or climbing")
    most, limit = _allowance(who, way.pace, mover.aloft)
    path = _path(mover, stops, way.pace, most, forbid)
    if way.pace != "step" and not mover.aloft and _skims(who, path.feet, most):
        mover = Mover(field, who, height, mover.withdraws, skims=True)
        most, limit = _allowance(who, way.pace, aloft=True)
        path = _path(mover, stops, way.pace, most, forbid)
    route = mover.route(path, provokes=way.pace != "step")
    if way.pace == "step" and mover.footing(stops[-1]) == 2:
        forbid(f"{end} is difficult ground, which allows no step")
    elif way.pace == "step" and (who.has("prone") or speed_of(who, mover.aloft) <= FEET):
        forbid(f"{who.name} is {'prone' if who.has('prone') else 'too slow'}, and cannot take a step")
    elif route.feet > most:
        forbid(f"The way to {end} is {route.feet} feet, and {limit}")
    return route


def _path(mover: Mover, stops: list[Square], pace: str, most: int, forbid: Forbid) -> Path:
    if pace == "run":
        return _run(mover, stops, forbid)
    start, danger = mover.start.square, (lambda square: 0) if pace == "step" else mover.danger
    if (path := best_path(start, stops, mover.price, danger, most)) is None:
        between = f"from {name_of(start)} to {name_of(stops[-1])}"
        raise Refusal(f"{mover.who.name} has no way {between}: walls or foes are in the way.")
    return path


def _run(mover: Mover, stops: list[Square], forbid: Forbid) -> Path:
    if len(stops) > 1:
        raise Refusal("A run is a straight line, so it goes by way of no other square.")
    if (path := mover.along(straight(mover.start.square, stops[0]))) is None:
        raise Refusal(f"A run is a straight line, and a wall or a foe is in the way to {name_of(stops[0])}.")
    if rough := next((square for square in path.squares if mover.footing(square) == 2), None):
        forbid(f"{name_of(rough)} is difficult ground, which nobody can run across")
    return path


def plan_charge(field: Field, who: Creature, target: Creature, weapon: Weapon, times: int, forbid: Forbid) -> Route:
    """`times` is how many times its speed it can cover."""
    mover, aim, reach = Mover(field, who, who.height), space_of(target), reach_of(who.stats, weapon)
    start, far = mover.start, min(reach.far // FEET, 20) + mover.start.side
    ring = map(start.at, Space(aim.x - far, aim.y - far, aim.side + 2 * far).squares())
    ends = [end for end in ring if reach.covers(end, aim) and not (reach.far and end.overlaps(aim))]
    ends = [end for end in ends if all(map(field.grid.holds, end.squares()))]
    if field.out_of_sight(target) or not ends:
        raise Refusal(f"{field.out_of_reach(who, target, weapon)}.")
    feet = min(map(start.feet_moved, ends))
    ends = [end for end in ends if start.feet_moved(end) == feet]
    if _skims(who, feet, times * speed_of(who, aloft=False)):
        mover = Mover(field, who, who.height, skims=True)
    ends.sort(key=lambda end: (end.x - start.x) ** 2 + (end.y - start.y) ** 2)
    obstacles = [_obstacle(mover, end, target) for end in ends]
    end, speed = ends[obstacles.index("") if "" in obstacles else 0], speed_of(who, mover.aloft)
    if feet < 2 * FEET:
        near = f"would reach {target.name} in {feet}" if feet else f"already reaches {target.name}"
        forbid(f"A charge covers at least 10 feet, and {who.name} {near}")
    elif feet > times * speed:
        forbid(f"The charge would be {feet} feet, and with a speed of {speed} {who.name} can charge {times * speed}")
    elif who.has("prone"):
        forbid(f"{who.name} is prone, and cannot charge")
    elif all(obstacles):
        forbid(f"A charge needs a clear line to {name_of(end.square)}, and {obstacles[0]} is in the way")
    if mover.footing(end.square) is None or in_the_way(who, end, field.seen):
        raise Refusal(f"The charge would end at {name_of(end.square)}, where there is no room.")
    return mover.route(Path(tuple(straight(start.square, end.square)), feet // FEET * 2))


def _obstacle(mover: Mover, end: Space, target: Creature) -> str:
    field, who = mover.field, mover.who
    standing = [each for each in field.seen if each not in (who, target) and not each.has("helpless")]
    level = [each for each in standing if not end.gaps(space_of(each))[2] and not each.has("down")]
    bodies = {square: each.name for each in level for square in space_of(each).squares()}
    for square in lane(mover.start, end.square):
        if field.wall(square):
            return f"{'unseen ground' if field.unknown(square) else 'a wall'} at {name_of(square)}"
        if square in bodies or (field.difficult(square) and not mover.aloft):
            return f"{bodies.get(square, 'difficult ground')} at {name_of(square)}"
    if other := in_the_way(who, end, field.seen):
        return other.name
    return "" if sees(end, space_of(target), field.wall) else "a wall"
