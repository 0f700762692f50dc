"""Reading what an earlier format stored. Nothing else knows the old shapes.

A stored state is wholly in one format. Undo puts back stored values, so it can make the state an old one again.
"""

from collections.abc import Callable
from typing import Any

from tablelaw.campaign.layout import FORMAT, Damage

Values = dict[str, Any]


def upgraded(stored: Values) -> Values:
    """A whole state in today's shape. `stored` is left as it is."""
    if "format" in stored:  # format 1 has no such key
        if stored["format"] != FORMAT:
            raise Damage("its state is in no known format")
        return stored
    values = stored
    for step in FROM_FORMAT_1:
        values = step(values)
    return values


def _stamped(values: Values) -> Values:
    return values | {"format": 2}


# In order. Each is a pure function of a whole state, keyed as `state.flatten` has it, and returns a new one.
FROM_FORMAT_1: tuple[Callable[[Values], Values], ...] = (_stamped,)
