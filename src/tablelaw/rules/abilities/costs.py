"""What an ability costs: an action, points from a pool, upkeep while it is on, and time to recharge."""

from collections.abc import Iterator
from typing import cast

from msgspec.structs import replace

from tablelaw.engine.abilities import Ability, Cost, Origin
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import Stats, derived
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.tags import pool_named
from tablelaw.rules.abilities.lasting import end, lay_on, new_id
from tablelaw.rules.abilities.powers import parts_of, powers
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.abilities.standing import at_rest
from tablelaw.rules.core.time.actions import Kind, because, take_action
from tablelaw.rules.core.time.durations import roll_span, write_span
from tablelaw.text import counted, slug

ACTIONS = ("none", "free", "immediate", "swift", "move", "standard", "full")
ROUNDS_OF = " rounds"  # a pool whose name ends so is shown as `rounds.NAME`, and is nothing to `use` by itself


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
    if cost.pool:
        return pool_named(who, cost.pool)
    return pool_of(name) if cost.uses != "" or who.stats[pool_of(name)] else ""


def _charged(scene: Scene, name: str, cost: Cost) -> str:
    """An effect's trigger does not pay again from the pool that paid for the effect."""
    return "" if scene.effect and not cost.pool and cost.uses == "" else paid_from(scene.who, name, cost)


def _also_counted(who: Creature, name: str, cost: Cost) -> bool:
    """Whether the sheet counts the times that it is switched on, while another pool keeps it up."""
    return cost.upkeep and pool_of(cost.pool or name) != pool_of(name) and who.stats[pool_of(name)] > 0


def keeping_up(origin: Origin, its_id: int, pool: str, points: int) -> Effect:
    charge = {"pool": pool, "by": -points, "else": ({"end": True},)}
    triggers = (Ability(on=("turn-start",), do=(charge,)),) if pool else ()
    return Effect(_kept_up(origin.name), quiet=True, id=its_id, origin=origin, until=("self:down",), triggers=triggers)


def _recharging(name: str) -> str:
    return f"recharging {name}"


def _kept_up(name: str) -> str:
    return f"keeping up {name}"


def is_on(who: Creature, name: str) -> bool:
    return who.effect(_kept_up(name)) is not None


def _rivals(who: Creature, cost: Cost) -> list[Effect]:
    """What the same pool of rounds keeps up already."""
    if not (cost.upkeep and cost.pool.endswith(ROUNDS_OF)):
        return []
    upkeeps = [effect for effect in who.effects if effect.name.startswith(_kept_up("")) and effect.triggers]
    return [effect for effect in upkeeps if effect.triggers[0].do[0]["pool"] == cost.pool]


def price(scene: Scene, name: str, cost: Cost) -> int:
    """Nothing, if this round's upkeep is paid."""
    paid = cost.upkeep and (is_on(scene.who, name) or _rivals(scene.who, cost))
    return 0 if paid else scene.number(cost.points)


def _is_drained(cost: Cost) -> bool:
    return cost.upkeep and bool(cost.pool or cost.uses != "")


def wants(scene: Scene, name: str, cost: Cost) -> Iterator[str]:
    """Why an ability cannot be paid for now, in words that follow its owner's name."""
    who, pool = scene.who, _charged(scene, name, cost)
    if pool and who[pool] < price(scene, name, cost):
        unit, what = "round" if _is_drained(cost) else "use", (cost.pool or name).removesuffix(ROUNDS_OF)
        yield f"has {max(0, who[pool])} of {counted(who.stats[pool], unit)} of {what} left"
    if _also_counted(who, name, cost) and who[pool_of(name)] < 1:
        yield f"has 0 of {counted(who.stats[pool_of(name)], 'use')} of {name} left"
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
    table, who, pool = scene.table, scene.who, _charged(scene, name, cost)
    if cost.upkeep and (running := who.effect(_kept_up(name))):  # only its choice changes, and this round is paid for
        scene.parent = running.id
        return
    if rivals := _rivals(who, cost):
        end(table, who, rivals.__contains__)  # a round serves one ability, and this one is paid for
    elif pool:
        table.spend(who, pool, max(0, min(who[pool], scene.number(cost.points))))
    if _also_counted(who, name, cost):
        table.spend(who, pool_of(name), max(0, min(who[pool_of(name)], 1)))
    if cost.recharge:
        rounds = roll_span(table, scene.text(cost.recharge), who, secret=True, of="Recharge")
        who.add(Effect(_recharging(name), ends=table.world.after(rounds), quiet=True))
    if cost.upkeep:
        scene.parent, drained = new_id(table), (cost.pool or name) * _is_drained(cost)
        upkeep = keeping_up(scene.origin, scene.parent, drained, scene.number(cost.points))
        lay_on(table, who, replace(upkeep, until=(*upkeep.until, *cost.ends)))
