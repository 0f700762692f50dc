"""What an ability costs: an action, points from a pool, upkeep while it is on, and time to recharge."""

from collections.abc import Iterator
from typing import cast

from tablelaw.engine.abilities import Ability, Cost
from tablelaw.engine.creature import Creature
from tablelaw.engine.effects import Effect
from tablelaw.engine.stats import Stats, derived
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.lasting import lay_on, new_id
from tablelaw.rules.abilities.powers import parts_of, powers
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.abilities.standing import at_rest
from tablelaw.rules.core.time.actions import Kind, because, take_action
from tablelaw.rules.core.time.durations import roll_span, write_span
from tablelaw.text import counted, slug

ACTIONS = ("none", "free", "immediate", "swift", "move", "standard", "full")


def pool_of(name: str) -> str:
    return f"use.{slug(name)}"


@derived
def pools_of_powers(stats: Stats) -> list[tuple[str, int, str]]:
    """Each one's name, its size, and what fills it again."""
    found = []
    for name, ability in powers(stats).items():
        for part in parts_of(ability):
            if part.cost.uses != "":
                size = at_rest(stats.base.bare, name, part).number(part.cost.uses)
                found.append((part.cost.pool or name, max(0, size), part.cost.per))
    return found


def paid_from(who: Creature, name: str, cost: Cost) -> str:
    """The pool that pays for an ability, if any does."""
    return pool_of(cost.pool or name) if cost.pool or cost.uses != "" or who.stats[pool_of(name)] else ""


def _recharging(name: str) -> str:
    return f"recharging {name}"


def _kept_up(name: str) -> str:
    return f"keeping up {name}"


def is_on(who: Creature, name: str) -> bool:
    return who.effect(_kept_up(name)) is not None


def wants(scene: Scene, name: str, cost: Cost) -> Iterator[str]:
    """Why an ability cannot be paid for now, in words that follow its owner's name."""
    who, pool = scene.who, paid_from(scene.who, name, cost)
    if pool and who[pool] < scene.number(cost.points):
        unit = "round" if cost.upkeep else "use"
        yield f"has {max(0, who[pool])} of {counted(who.stats[pool], unit)} of {cost.pool or name} left"
    if (recharging := who.effect(_recharging(name))) and recharging.ends:
        yield f"must wait {write_span(max(1, recharging.ends.round - scene.table.world.clock))} for {name}"
    if cost.action == "immediate" and "immediate" in who.used:
        yield "has used this round's immediate action"
    if cost.action == "immediate" and (
        hindered := because(who, "no-actions") or "flat-footed" * who.has("flat-footed")
    ):
        yield f"is {hindered}"


def act(table: Table, who: Creature, action: str, openly: bool) -> None:
    """An immediate action, or none, needs no turn."""
    if action == "immediate":
        table.use(who, "immediate")
    elif action != "none":
        take_action(table, who, cast(Kind, action), openly)


def pay(scene: Scene, name: str, cost: Cost) -> None:
    """All but the action. What an ability with upkeep goes on to apply ends when that does."""
    table, who, pool = scene.table, scene.who, paid_from(scene.who, name, cost)
    if pool:
        table.spend(who, pool, max(0, min(who[pool], scene.number(cost.points))))
    if cost.recharge:
        rounds = roll_span(table, scene.text(cost.recharge), who, secret=True)
        who.add(Effect(_recharging(name), ends=table.world.after(rounds), quiet=True))
    if cost.upkeep:
        charge = {"pool": cost.pool or name, "by": -scene.number(cost.points), "else": ({"end": True},)}
        triggers = (Ability(on=("turn-start",), do=(charge,)),) if pool else ()
        scene.parent = new_id(table)
        kept = Effect(
            _kept_up(name), quiet=True, id=scene.parent, origin=scene.origin, until=("self:down",), triggers=triggers
        )
        lay_on(table, who, kept)
