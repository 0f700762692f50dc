"""The map's answers in the d20 games."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablelaw.engine.rolls import Roll
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.naming import is_gm
from tablelaw.rules.core.time.actions import limited
from tablelaw.rules.d20.attack.attacks import Assault
from tablelaw.rules.d20.attack.blow import Blow
from tablelaw.rules.d20.attack.weapons import Weapon, weapons
from tablelaw.rules.d20.turns.on_the_map import rule
from tablelaw.rules.map import auras, walking
from tablelaw.rules.map.areas import check_aim, feet_to_point, spread
from tablelaw.rules.map.field import Field
from tablelaw.rules.map.ground import TOUCH, Area, Ground, Way
from tablelaw.rules.map.layout import on_map
from tablelaw.rules.map.lines import sees
from tablelaw.rules.map.reach import increment_of, is_thrown, most_increments, natural_reach
from tablelaw.rules.map.routes import plan_charge, plan_move
from tablelaw.rules.map.squares import FEET, Space, read_square, space_of
from tablelaw.text import counted


class Tactics(Ground):
    """The creature that a question is about is on the map. Any other may not be, and is then left to the flags."""

    def __init__(self, table: Table) -> None:
        self.table, self.field = table, Field(table.world, is_gm(table))

    def _forbid(self, reason: str) -> None:
        self.table.forbid(reason, rule.name)

    def feet(self, who: Creature, other: Creature) -> int | None:
        if other.square is None or self.field.out_of_sight(other):
            return None
        return space_of(who).feet_to(space_of(other))

    def threatening(self, who: Creature, deed: str = "") -> list[Creature]:
        if not deed and self.table.rules.game != "pf1":
            return []
        return [each for each in self.field.foes_of(who) if self.threatens(each, who)]

    def threatens(self, who: Creature, other: Creature) -> bool:
        return other.square is None or self.field.has_opening(who, other, space_of(other))

    def weapon_against(self, who: Creature, other: Creature) -> Weapon | None:
        return self.field.threat(who, space_of(other)) if other.square else None

    def partners(self, roll: Roll, allies: list[Creature]) -> list[Creature]:
        """Those who flank with it, or else those beside it."""
        who = roll.who
        if isinstance(roll, Blow) and roll.how.flanking:
            flankers = self.field.flankers(who, roll.target) if roll.target.square else []
            return [each for each in allies if each in flankers or not flankers]
        return [each for each in allies if (self.feet(who, each) or 0) <= FEET]

    def approach(self, assault: Assault) -> None:
        table, who = self.table, assault.who
        if assault.how.charge and assault.targets[0].square:
            times = 1 if limited(table, who) else 2
            route = plan_charge(self.field, who, assault.targets[0], assault.weapon, times, self._forbid)
            if "stepped" in who.used and table.rules.game == "pf1":
                self._forbid(f"{who.name} cannot take a 5-foot step and move again in one round")
            table.use(who, "walked")
            walking.set_out(table, self.field, who, route, "charge")
        elif not assault.how.square:
            armory, creatures = weapons(who.stats), table.world.creatures
            for target in assault.targets:
                used = [armory[each.weapon] for each in assault.swings if not each.target] or [assault.weapon]
                self._require_reach(who, target, used)
            for swing in [each for each in assault.swings if each.target]:
                self._require_reach(who, creatures[swing.target], [armory[swing.weapon]])
        auras.give_off(table, self.field, who, "attack")

    def _require_reach(self, who: Creature, target: Creature, used: list[Weapon]) -> None:
        reasons = [self.out_of_reach(who, target, weapon) for weapon in used]
        if all(reasons):
            self._forbid(reasons[0])

    def out_of_reach(self, who: Creature, target: Creature, weapon: Weapon) -> str:
        return self.field.out_of_reach(who, target, weapon) if target.square and target is not who else ""

    def survey(self, blow: Blow) -> None:
        table, field, who, target, how = self.table, self.field, blow.who, blow.target, blow.how
        if target.square is None or target is who:
            return
        if blow.weapon.ranged:
            self._shoot(blow)
        elif flankers := [] if self.out_of_reach(who, target, blow.weapon) else field.flankers(who, target):
            blow.how = replace(how, flanking=True)
            table.tell(f"{who.name} is flanking with {flankers[0].name}.", who, target, kind="detail")
        if not (how.cover or how.square or blow.maneuver) and (cover := field.cover(who, target, blow.weapon.ranged)):
            blow.how = replace(blow.how, cover=True)
            table.tell(f"{target.name} has cover behind {cover}.", who, target, kind="detail")

    def judge_range(self, blow: Blow) -> None:
        table, who, target, weapon = self.table, blow.who, blow.target, blow.weapon
        if target.square is None:
            return
        feet = space_of(who).feet_to(space_of(target))
        if blow.how.increments is None and not weapon.spell and (weapon.origin is None or is_thrown(weapon.name)):
            if not (increment := increment_of(who.stats, weapon)):
                unknown = f"The range increment of {who.name}'s {weapon.name} is not known"
                if feet > 6 * FEET:
                    table.note(f"{unknown}, so {feet} feet cost nothing. State it on the sheet, as `range 60 ft.`")
            elif feet > increment:
                increments = -(-feet // increment)
                blow.how = replace(blow.how, increments=increments)
                far = f"{feet} feet away: {counted(increments, 'range increment')}"
                table.tell(f"{target.name} is {far}.", who, target, kind="detail")

    def _shoot(self, blow: Blow) -> None:
        self.judge_range(blow)
        precise = self.table.rules.game != "pf1" or blow.who.sheet.has("precise shot")
        if not precise and (penalty := self.field.melee_penalty(blow.who, blow.target)):
            blow.add(penalty, "shooting into melee")

    def require_range(self, who: Creature, targets: Sequence[Creature], feet: int, what: str) -> None:
        own, reach = space_of(who), natural_reach(who.stats)
        for target in dict.fromkeys(each for each in targets if each.square and each is not who):
            space = space_of(target)
            away = f"{target.name} is {own.feet_to(space)} feet away"
            if reason := self.field.no_line(who, target):
                self._forbid(reason)
            elif feet == TOUCH and not own.reaches(space, reach):
                self._forbid(f"{away}, and for {what} {who.name} reaches {reach} feet")
            elif feet > TOUCH and own.feet_to(space) > feet:
                self._forbid(f"{away}, and the range of {what} is {feet} feet")

    def require_within(self, who: Creature, targets: Sequence[Creature], area: Area) -> None:
        if area.shape in ("cone", "line"):
            self.require_range(who, targets, area.size or area.range, area.name)
        elif area.size and not area.range:  # it spreads from the creature
            for target in dict.fromkeys(each for each in targets if each.square and each is not who):
                if reason := self.field.no_line(who, target):
                    self._forbid(reason)
                elif (feet := space_of(who).feet_to(space_of(target))) > area.size:
                    self._forbid(f"{target.name} is {feet} feet away, and {area.name} reaches {area.size} feet")
        elif area.size:
            for target in dict.fromkeys(each for each in targets if each.square):
                if self.field.out_of_sight(target):
                    self._forbid(self.field.no_line(who, target))
                elif (feet := space_of(who).feet_to(space_of(target))) > area.range + area.size:
                    farthest = f"{area.name} gets no farther than {area.range + area.size}"
                    self._forbid(f"{target.name} is {feet} feet away, and {farthest}")

    def caught(self, who: Creature, area: Area) -> list[Creature] | None:
        """It is aimed by what is known, and catches whoever is really there."""
        if not (area.shape and area.size):
            if area.square:
                raise Refusal(f"No area is known for {area.name}, so it takes no square. Name its targets.")
            return None
        real = Field(self.table.world, for_gm=True)
        living = [each for each in on_map(self.table.world) if not each.has("dead")]
        if area.square:
            check_aim(self.field, who, area, self._forbid)
        elif area.shape in ("cone", "line") or area.range > area.size:
            return None
        whole = spread(real, who, area, living)
        known = whole if self.field.for_gm else spread(self.field, who, area, self.field.seen)
        self.table.foresee(known)
        return whole.caught

    def splashed(self, who: Creature, target: Creature) -> list[Creature]:
        if target.square is None:
            return []
        own, real = space_of(who), Field(self.table.world, for_gm=True)
        struck = min((Space(*each, 1, target.height // FEET) for each in space_of(target).squares()), key=own.feet_to)
        others = {each: space_of(each) for each in on_map(self.table.world) if each is not target}
        near = [each for each, at in others.items() if struck.feet_to(at) <= FEET and sees(struck, at, real.wall)]
        return [each for each in near if not each.has("dead")]

    def aimed_at(self, who: Creature, weapon: Weapon, area: Area) -> tuple[list[Creature], int]:
        increment, own = increment_of(who.stats, weapon), space_of(who)
        if not (area.size or increment):
            raise Refusal(f"The range of {who.name}'s {weapon.name} is not known. State it as `range 30 ft.`")
        area = area._replace(size=area.size or increment, range=increment * most_increments(weapon))
        caught = [each for each in self.caught(who, area) or () if each is not who or area.shape == "burst"]
        caught.sort(key=lambda each: (each not in self.field.seen, own.feet_to(space_of(each))))
        if not (caught if self.field.for_gm else spread(self.field, who, area, self.field.seen).caught):
            raise Refusal(f"Nobody is to be seen in the area of {who.name}'s {weapon.name}.")
        feet = feet_to_point(own, read_square(self.field.grid, area.square)) if area.shape == "burst" else 0
        return caught, max(1, -(-feet // increment)) if increment else 1

    def travel(self, who: Creature, way: Way) -> None:
        route = plan_move(self.field, who, way, self._forbid)
        walking.set_out(self.table, self.field, who, route, way.pace)

    def shove(self, mover: Creature, who: Creature, feet: int) -> None:
        if mover.square and mover is not who:
            walking.shove(self.table, mover, who, feet)

    def draw_in(self, holder: Creature, who: Creature) -> None:
        if holder.square:
            walking.draw_in(self.table, holder, who)

    def make_room(self, who: Creature) -> None:
        walking.make_room(self.table, self.field, who)

    def turn_begins(self, who: Creature) -> None:
        auras.give_off(self.table, self.field, who, "own turn")
        for when in ("", "their turn"):
            auras.come_near(self.table, self.field, who, when)
