"""The map as it is known to whoever gives a command: who threatens, who flanks, and what is in the way.

Nothing here depends on a hidden creature, or for a player on what is masked, so no answer can give either away.
"""

from functools import cached_property

from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.grid import DIFFICULT, WALL, Square
from tablelaw.engine.state.world import World
from tablelaw.rules.abilities.language.tags import size_of
from tablelaw.rules.d20.attack.weapons import Weapon
from tablelaw.rules.map.ground import grid_of
from tablelaw.rules.map.layout import on_map
from tablelaw.rules.map.lines import crossed, flank, is_exposed, sees
from tablelaw.rules.map.reach import increment_of, most_increments, reach_of, threats_of, utmost_reach
from tablelaw.rules.map.squares import FEET, Space, is_masked, shares_squares, space_of

A_WALL = "a wall"


class Field:
    """It serves for one question, or for several between which nobody arrives or is revealed."""

    def __init__(self, world: World, for_gm: bool) -> None:
        self.world, self.grid, self.for_gm = world, grid_of(world), for_gm
        self._width, self._height = self.grid.width, self.grid.height

    def unknown(self, square: Square) -> bool:
        return not self.for_gm and self.grid.is_masked(square)

    def wall(self, square: Square) -> bool:
        """So is all that lies off the map, or is unknown."""
        x, y = square
        inside = 0 <= x < self._width and 0 <= y < self._height
        return not inside or self.grid.rows[y][x] == WALL or self.unknown(square)

    def difficult(self, square: Square) -> bool:
        return self.grid.rows[square[1]][square[0]] == DIFFICULT

    def out_of_sight(self, who: Creature) -> bool:
        return not self.for_gm and is_masked(self.grid, who)

    @cached_property
    def seen(self) -> list[Creature]:
        return [who for who in on_map(self.world) if not (who.hidden or who.has("dead") or self.out_of_sight(who))]

    def foes_of(self, who: Creature) -> list[Creature]:
        return [each for each in self.seen if each.side != who.side]

    def threat(self, who: Creature, space: Space) -> Weapon | None:
        """The best weapon with which a creature threatens a space."""
        own = space_of(who)
        if not own.reaches(space, utmost_reach(who.stats)):
            return None
        weapon = next((weapon for weapon, reach in threats_of(who.stats) if reach.covers(own, space)), None)
        return weapon if weapon and sees(own, space, self.wall) else None

    def has_opening(self, who: Creature, other: Creature, space: Space) -> bool:
        """Whether it could make an attack of opportunity on the other, were that one in this space."""
        unseen = other.has("invisible") and not who.has("sees-invisible")
        if other.hidden or ((unseen or who.has("blinded")) and not who.has("blindsight")):
            return False
        return bool(self.threat(who, space)) and not self.cover(who, other, False, space)

    def flankers(self, who: Creature, target: Creature) -> list[Creature]:
        own, space = space_of(who), space_of(target)
        allies = [each for each in self.seen if each.side == who.side and each is not who and each is not target]
        armed = [each for each in allies if not shares_squares(each) and self.threat(each, space)]
        return [each for each in armed if flank(own, space_of(each), space)]

    def cover(self, who: Creature, target: Creature, ranged: bool, space: Space | None = None) -> str:
        """What gives the target cover, if anything does. In melee, any square of a big one will do."""
        own, space = space_of(who), space or space_of(target)
        parts = [space] if ranged else [Space(*square) for square in space.squares()]
        if not any(is_exposed(own, part, self.wall) for part in parts):
            return A_WALL
        if max(own.gaps(space)) <= 1:
            return ""
        low, high = sorted((own.z, space.z))
        between = [each for each in self.seen if each is not who and each is not target and _is_a_screen(each)]
        level = [each for each in between if (at := space_of(each)).z <= low and high < at.z + at.side]
        bodies = {square: each for each in level for square in space_of(each).squares()}
        if any(is_exposed(own, part, self.wall, bodies.__contains__) for part in parts):
            return ""
        lines = (crossed(start, end) for start in own.corners() for end in space.corners())
        return next((bodies[square].name for line in lines for square in line if square in bodies), "someone")

    def melee_penalty(self, who: Creature, target: Creature) -> int:
        """For shooting at one who is fighting a friend, unless some part of it is 10 feet from every friend."""
        space = space_of(target)
        friends = [each for each in self.seen if each.side == who.side != target.side and each is not who]
        friends = [each for each in friends if not each.has("down") and space.feet_to(space_of(each)) <= FEET]
        engaged = [each for each in friends if self.threat(each, space) or self.threat(target, space_of(each))]
        parts = [Space(*square, 1, space.z) for square in space.squares()]
        if not engaged or any(all(part.feet_to(space_of(each)) > FEET for each in friends) for part in parts):
            return 0
        larger = size_of(target.stats) - max(size_of(each.stats) for each in engaged)
        return 0 if larger > 2 else -2 if larger == 2 else -4

    def no_line(self, who: Creature, target: Creature) -> str:
        if self.out_of_sight(target):
            return f"{target.name} is nowhere in sight"
        clear = sees(space_of(who), space_of(target), self.wall)
        return "" if clear else f"There is no clear line from {who.name} to {target.name}"

    def out_of_reach(self, who: Creature, target: Creature, weapon: Weapon) -> str:
        own, space = space_of(who), space_of(target)
        away = f"{target.name} is {own.feet_to(space)} feet away, and {who.name}'s {weapon.name}"
        if reason := self.no_line(who, target):
            return reason
        if weapon.ranged:
            farthest = increment_of(who.stats, weapon) * most_increments(weapon)
            return f"{away} carries {farthest} feet" if 0 < farthest < own.feet_to(space) else ""
        reach = reach_of(who.stats, weapon)
        if reach.covers(own, space):
            return ""
        if own.reaches(space, reach.far):
            return f"{away} cannot strike within {reach.near} feet"
        return f"{away} reaches {reach.far} feet" if reach.far else f"{away} reaches only its own space"


def _is_a_screen(who: Creature) -> bool:
    return not (who.has("down") or shares_squares(who))
