"""Reading what an earlier format stored. Nothing else knows the old shapes.

A stored state is wholly in one format. Undo puts back stored values, so it can make the state an old one again.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from tablelaw.campaign.storage.layout import FORMAT, Damage
from tablelaw.sheets.sheet import Sheet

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


def _with_printed(values: Values) -> Values:
    """Format 1 kept riders, special abilities, reach and spells' figures only as text, so that is read again."""
    from tablelaw.sheets.powers.printed import with_printed

    sheets = {}
    for key, stored in values.items():
        if key.startswith("sheet/"):
            with suppress(msgspec.ValidationError):  # a damaged sheet is reported when the state is read
                sheet = with_printed(msgspec.convert(stored, Sheet, str_keys=True))
                sheets[key] = stored | msgspec.json.decode(msgspec.json.encode(sheet))
    return values | sheets


def _with_spells(values: Values) -> Values:
    from tablelaw.campaign.storage.format_1.spells import upgrade_spells

    return upgrade_spells(values)


def _with_lasting(values: Values) -> Values:
    from tablelaw.campaign.storage.format_1.lasting import upgrade_lasting

    return upgrade_lasting(values)


# In order. Each is a pure function of a whole state, keyed as `state.flatten` has it, and returns a new one.
FROM_FORMAT_1: tuple[Callable[[Values], Values], ...] = (
    _stamped,
    _with_printed,
    _with_spells,
    _with_lasting,
)
