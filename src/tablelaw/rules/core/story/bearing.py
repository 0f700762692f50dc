"""How the story says that an effect has come upon a creature, or has left it."""

import re

from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Effect
from tablelaw.engine.table import Table

# Names that can follow "is": smiting, ablaze, caught in ice, hunting a quarry, in a solid fog. Not: cursed luck.
_PARTICIPLE = r"(?:\w{2,}[^e]ed|\w{3,}ing|ablaze|held|caught|clung|cut|set|made|kept)"
_LINK = r"(?:an?|the|its|by|in|on|to|with|down|off|out|open|aloft|alive|alight)"
_PREDICATE = re.compile(rf"(?:\w+ly )?{_PARTICIPLE}(?: {_LINK}\b.*| \w+ing)?|(?:in|on|past) .+")


def begins_and_ends(table: Table, who: Creature, effect: Effect) -> tuple[str, str]:
    """What follows the bearer's name: `is shaken` and `is no longer shaken`, or `gains haste` and `loses haste`."""
    name, origin = effect.name, effect.origin
    if condition := table.rules[CONDITIONS].get(name):
        state = condition.phrase or name
        if condition.ending:
            return f"is {state}", condition.ending
    elif origin and origin.kind == "spell" and origin.name == name:
        state = f"under {name}"
    elif _PREDICATE.fullmatch(name):
        state = name
    elif _is_unwelcome(table, who, effect):
        return f"suffers {name}", f"is free of {name}"
    else:
        return f"gains {name}", f"loses {name}"
    return f"is {state}", f"is no longer {state}"


def _is_unwelcome(table: Table, who: Creature, effect: Effect) -> bool:
    if effect.modifiers:
        return all(each.value < 0 for each in effect.modifiers)
    source = table.world.creatures.get(effect.origin.who) if effect.origin else None
    return source is not None and source.side != who.side
