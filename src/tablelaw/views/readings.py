"""A reading as a GM is shown it. How fully each power is played depends on the book, which sheets know nothing of."""

from functools import cache
from typing import Any

from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.stats import Stats
from tablelaw.rules.abilities.powers import powers
from tablelaw.rules.catalog import assemble, preset
from tablelaw.sheets.describing import describe
from tablelaw.sheets.reading import Reading
from tablelaw.sheets.sheet import Sheet
from tablelaw.sheets.summary import summary


@cache
def _stock_rules(game: str) -> Ruleset:
    return assemble(preset(game))


def how_played(sheet: Sheet) -> dict[str, str]:
    """`full`, `partly` or `text` for each of the sheet's own powers, under its game's stock rules."""
    if not sheet.powers:
        return {}
    played = powers(Stats(_stock_rules(sheet.game), sheet, False))
    return {name: played[name].played for name in sheet.powers}


def reading_text(reading: Reading, width: int) -> str:
    return describe(reading, how_played(reading.sheet), width)


def reading_data(reading: Reading) -> dict[str, Any]:
    own = reading.sheet.powers
    played = {name: own[name] | {"played": how} for name, how in how_played(reading.sheet).items()}
    return summary(reading) | ({"powers": played} if played else {})
