"""A campaign's present state, and the keyed plain values that it is stored and compared as."""

from __future__ import annotations

from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from tablelaw.campaign.records import Action, Question
from tablelaw.campaign.storage.layout import FORMAT
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.fallen import NOBODY, Fallen
from tablelaw.engine.state.grid import Grid
from tablelaw.engine.state.prepared import Prepared
from tablelaw.engine.state.world import World
from tablelaw.rules.catalog import assembled

T = TypeVar("T")
_DEAD = "dead/"
ENCOUNTER = "encounter/"


class State(msgspec.Struct):
    world: World
    rules: Ruleset
    paused: list[Action] = []

    def questions(self) -> list[Question]:
        """The open questions, oldest first."""
        return sorted((each for action in self.paused for each in action.questions()), key=lambda each: each.asked)


def flatten(state: State) -> dict[str, Any]:
    """A sheet has a key of its own, so that the log does not repeat it with every wound. So has the map."""
    present, fallen = state.world.parted()
    unbound = {key: replace(who, stats=None) for key, who in present.items()}
    table = plain(replace(state.world, creatures=unbound, fallen=NOBODY))
    creatures, encounters = table.pop("creatures", {}), table.pop("encounters", {})
    grid = {"map": table.pop("grid")} if "grid" in table else {}
    for creature in creatures.values():
        creature["tally"] = {pool: amount for pool, amount in creature.get("tally", {}).items() if amount}
    return {
        "format": FORMAT,
        "rules": plain(state.rules.config),
        "paused": plain(state.paused),
        "roster": list(creatures),
        "table": table,
        **grid,
        **{f"sheet/{key}": creature.pop("sheet") for key, creature in creatures.items()},
        **{f"creature/{key}": creature for key, creature in creatures.items()},
        **{f"{ENCOUNTER}{key}": encounter for key, encounter in encounters.items()},
        **{f"{_DEAD}{key}": remains for key, remains in fallen.items()},
    }


def inflate(values: dict[str, Any]) -> State:
    rules = ruleset(values["rules"])
    world = revive(values["table"], World)
    world.fallen = Fallen(_under(_DEAD, values), rules)
    world.encounters = revive(_under(ENCOUNTER, values), dict[str, Prepared])
    world.grid = revive(values["map"], Grid) if "map" in values else None
    for key in values["roster"]:
        who = world.creatures[key] = revive({**values[f"creature/{key}"], "sheet": values[f"sheet/{key}"]}, Creature)
        who.bind(rules)
    return State(world, rules, revive(values["paused"], list[Action]))


def _under(prefix: str, values: dict[str, Any]) -> dict[str, Any]:
    return {key.removeprefix(prefix): each for key, each in values.items() if key.startswith(prefix)}


def plain(value: object) -> Any:
    """As it would be after a trip through JSON."""
    return msgspec.json.decode(msgspec.json.encode(value))


def revive(value: object, kind: type[T]) -> T:
    return msgspec.convert(value, kind, str_keys=True)


def ruleset(config: object) -> Ruleset:
    return assembled(msgspec.json.encode(config))
