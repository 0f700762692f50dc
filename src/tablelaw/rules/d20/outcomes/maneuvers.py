"""An ability can attempt a combat maneuver, and can move a creature. With no map, the movement is told."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Literal

from tablelaw.engine.rulesets.parts import Slot
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table, Void
from tablelaw.rules.abilities.language.fields import Do, Number, one_of
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play, tell_the_gm
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.abilities.triggers import MOMENTS, Moment
from tablelaw.rules.d20.attack.opportunity import Opportunity
from tablelaw.rules.map.ground import ground
from tablelaw.sheets.sheet import MANEUVERS

rule = Rule("forced-movement", __doc__, only_with=["attacks"])
rule.defines(MOMENTS, "grapple")(Moment())

Way = Literal["push", "pull", "carry"]
_TOLD = {"push": "pushes {} back", "pull": "pulls {} closer by", "carry": "moves with {} up to"}


def _shift(table: Table, mover: Creature, who: Creature, way: Way, feet: int) -> None:
    table.tell(f"{mover.name} {_TOLD[way].format(who.name)} {feet} feet.", mover, who)
    if way != "carry":
        ground(table, who).shove(mover, who, feet if way == "push" else -feet)


SHIFT: Slot[Callable[[Table, Creature, Creature, Way, int], None]] = Slot("how one is moved by another", _shift)


@rule.defines(VERBS, "move")
class Move(Outcome, frozen=True):
    move: Way
    feet: Number = 5

    def befall(self, scene: Scene, who: Creature) -> None:
        scene.table.rules[SHIFT](scene.table, scene.source, who, self.move, scene.number(self.feet))


@rule.defines(VERBS, "maneuver")
class Maneuver(Outcome, frozen=True):
    """A free one, whose failure costs its maker nothing. One that is impossible has neither branch."""

    maneuver: Annotated[str, one_of(lambda rules: MANEUVERS, "maneuver")]
    bonus: Number = 0
    usual: bool = True  # a success has the maneuver's usual result, before those in `success`
    provokes: bool = False
    success: Do = ()
    fail: Do = ()

    def befall(self, scene: Scene, who: Creature) -> None:
        if who.has("dead"):
            return
        if (
            self.provokes
            and scene.table.rules.has("opportunity")
            and ground(scene.table, who).threatens(who, scene.who)
        ):
            with suppress(Void):
                Opportunity(who.id, scene.who.id).perform(scene.table)
        won = None if scene.who.has("no-actions") else scene.table.rules[CONTEST](scene, who, self)
        if won is not None:
            play(scene, who, self.success if won else self.fail)


def _leave_it_to_the_gm(scene: Scene, who: Creature, maneuver: Maneuver) -> None:
    tell_the_gm(scene, f"{scene.who.name}'s {scene.origin.name}, a {scene.text(maneuver.maneuver)} on {who.name}")


# Whether it succeeded, or None if it was not made.
CONTEST: Slot[Callable[[Scene, Creature, Maneuver], bool | None]] = Slot("a free maneuver", _leave_it_to_the_gm)
