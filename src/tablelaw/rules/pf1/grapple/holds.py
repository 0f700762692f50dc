"""A hold is effects on two creatures that share an id, so that all of it ends together."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from tablelaw.engine.abilities import Origin
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect, Ends
from tablelaw.engine.state.stats import flagged
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.fields import Do, Number
from tablelaw.rules.abilities.language.tags import NUMBERS, TAGS
from tablelaw.rules.abilities.lasting import end, end_what_hangs_on, new_id
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play
from tablelaw.rules.abilities.scene import RELATIONS, Scene
from tablelaw.rules.core.effects import afflict
from tablelaw.rules.core.own_entries import FLAGS
from tablelaw.rules.core.steps import JOIN_FIGHT
from tablelaw.rules.pf1.attack.maneuvers import is_proof, rule

Manner = Literal["grappled", "crushed", "attached", "swallowed", "engulfed"]


class Grip(NamedTuple):
    holder: str  # the condition of each, if it has one
    held: str
    says: str
    lapses: bool = False  # unless it is kept each round


GRIPS: dict[str, Grip] = {
    "grappled": Grip("grappled", "grappled", "takes hold of", lapses=True),
    "crushed": Grip("grappled", "pinned", "comes down on", lapses=True),
    "attached": Grip("grappled", "", "latches onto"),
    "swallowed": Grip("", "grappled", "swallows"),
    "engulfed": Grip("", "pinned", "engulfs"),
}
HOLDING, INSIDE = "holding", "inside"
rule.declares(flags=[HOLDING, INSIDE, "hold: *", "pinning", "tied up", "cut open"])
rule.fills(
    FLAGS, {"grabs": "Its grapples do not provoke, and keeping one deals the damage of the attack that began it."}
)
rule.fills(
    TAGS,
    {
        "held": "the ability's owner holds it",
        "holder": "it holds the ability's owner",
        "inside": "it has been swallowed or engulfed",
        "kept": "the hold is from an earlier turn",
        "cut open": "something has cut its way out of it",
        "whirling": "it is caught in a whirlwind or a vortex",
        "skill": "the escape is by Escape Artist",
    },
)


def hold_on(holder: Creature, held: Creature) -> Effect | None:
    """The holder's quiet record of it."""
    return next((each for each in holder.effects if each.name == HOLDING and each.against == held.id), None)


rule.defines(NUMBERS, "natural")(lambda who: who.sheet.ac_parts.get("natural", 0))
rule.defines(RELATIONS, "held")(lambda table, who, other: hold_on(who, other) is not None)
rule.defines(RELATIONS, "holder")(lambda table, who, other: hold_on(other, who) is not None)


def manner_of(hold: Effect) -> str:
    return hold.conditions[0].removeprefix("hold: ")


def weapon_of(hold: Effect | None) -> str:
    return str(hold.origin.values["weapon"]) if hold and hold.origin else ""


def take_hold(table: Table, who: Creature, target: Creature, manner: str, weapon: str, **counts: int) -> None:
    """It takes the place of any hold between the two."""
    for earlier in filter(None, (hold_on(who, target), hold_on(target, who))):
        end_what_hangs_on(table, earlier, quietly=True)
    grip, link, origin = GRIPS[manner], new_id(table), Origin(who.id, "grapple")
    until = ("self:down", "self:dead", "mark:dead") if manner != "swallowed" else ("self:dead", "mark:dead")
    hold = Effect(HOLDING, "", (), (f"hold: {manner}",), against=target.id, quiet=True, id=link)
    who.add(replace(hold, until=until, counts=counts, origin=replace(origin, values={"weapon": weapon})))
    keep_hold(table, who, target)
    table.use(who, f"seized {target.id}")
    table.tell(f"{who.name} {grip.says} {target.name}.", who, target)
    if not grip.holder:
        target.add(Effect(INSIDE, against=who.id, quiet=True, id=link))
    for each, other, condition in ((target, who, grip.held), (who, target, grip.holder)):
        if condition:
            afflict(table, each, Effect(condition, against=other.id, id=link, origin=origin))


def keep_hold(table: Table, who: Creature, target: Creature) -> None:
    """In a fight it lasts through the holder's next turn."""
    hold = hold_on(who, target)
    if hold and table.world.fight and GRIPS[manner_of(hold)].lapses:
        _time(who, hold, table.world.through_next_turn(who))


def _time(who: Creature, hold: Effect, ends: Ends) -> None:
    who.drop(lambda effect: effect is hold)
    who.add(replace(hold, ends=ends))


@rule.on(JOIN_FIGHT, when=flagged(HOLDING))
def bring_holds_along(table: Table, who: Creature) -> None:
    world = table.world
    for hold in [each for each in who.effects if each.name == HOLDING and GRIPS[manner_of(each)].lapses]:
        begins = world.fight is not None and world.fight.index < 0
        _time(
            who,
            hold,
            Ends(world.fight.began, who.id, "end") if world.fight and begins else world.through_next_turn(who),
        )


def let_go(table: Table, who: Creature, hold: Effect) -> None:
    end(table, who, lambda effect: effect.id == hold.id)


@rule.defines(VERBS, "hold")
class Hold(Outcome, frozen=True):
    """A hold that needs no check. `ac` and `hp` are of the way out, for one who is swallowed."""

    hold: Manner
    ac: Number = 0
    hp: Number = 0

    def befall(self, scene: Scene, who: Creature) -> None:
        if who.has("dead") or who is scene.who or is_proof(who, "grapple"):
            return
        earlier, counts = hold_on(scene.who, who), {"ac": scene.number(self.ac), "hp": scene.number(self.hp)}
        take_hold(scene.table, scene.who, who, self.hold, weapon_of(earlier), **counts)


@rule.defines(VERBS, "while_held")
class WhileHeld(Outcome, frozen=True):
    """Outcomes for one whom the owner holds. The effects that they apply end with the hold."""

    while_held: Do

    def befall(self, scene: Scene, who: Creature) -> None:
        if hold := hold_on(scene.who, who):
            around, scene.parent = scene.parent, hold.id
            play(scene, who, self.while_held)
            scene.parent = around
