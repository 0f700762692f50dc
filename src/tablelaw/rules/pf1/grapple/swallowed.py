"""One who is swallowed can strike only the swallower, from inside, and can cut a way out."""

from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import flagged
from tablelaw.engine.table import Table
from tablelaw.rules.d20.attack.attacks import ARRANGE, Assault
from tablelaw.rules.d20.attack.blow import OPPOSE, REACH, STRUCK, Blow
from tablelaw.rules.d20.attack.weapons import Weapon, weapons
from tablelaw.rules.pf1.attack.maneuvers import rule
from tablelaw.rules.pf1.grapple.holds import INSIDE, hold_on, let_go, manner_of


def _gullet(swallower: Creature, who: Creature) -> Effect | None:
    hold = hold_on(swallower, who)
    return hold if hold and manner_of(hold) == "swallowed" else None


def _cuts(weapon: Weapon) -> bool:
    edged = not {"slashing", "piercing"}.isdisjoint(weapon.attack.types)
    return edged and not weapon.ranged and weapon.attack.grip in ("light", "natural", "unarmed")


@rule.on(ARRANGE, when=flagged(INSIDE))
def no_room_to_swing(table: Table, assault: Assault) -> None:
    who = assault.who
    for target in assault.targets:
        if not hold_on(target, who):
            table.forbid(f"{who.name} is inside another creature, and cannot reach {target.name}", rule.name)
    if not _cuts(assault.weapon):
        table.forbid(f"{who.name} needs a light slashing or piercing weapon to cut a way out", rule.name)
    if not table.forced:
        assault.swings = tuple(each for each in assault.swings if _cuts(weapons(who.stats)[each.weapon]))


@rule.on(OPPOSE, order=Phase.LATE, when=flagged("hold: swallowed"))
def from_inside(table: Table, blow: Blow) -> None:
    if not blow.maneuver and (hold := _gullet(blow.target, blow.who)):
        outside = blow.target.stats[table.rules[REACH](blow)[0]]
        blow.cover = min(hold.counts["ac"], outside) - outside if blow.touch else hold.counts["ac"] - outside


@rule.on(STRUCK, when=flagged(INSIDE))
def cut(table: Table, blow: Blow) -> None:
    who, swallower = blow.who, blow.target
    if (hold := _gullet(swallower, who)) and _cuts(blow.weapon):
        hold = swallower.recount(hold, {"hp": hold.counts["hp"] - int(blow.dealt)})
        if hold.counts["hp"] <= 0:
            table.tell(f"{who.name} cuts a way out of {swallower.name}.", who, swallower)
            swallower.add(Effect("cut open", until=("healed", "rest")))
            let_go(table, swallower, hold)
