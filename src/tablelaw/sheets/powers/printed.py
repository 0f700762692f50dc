"""Fills in a sheet's powers and finer figures from the text that it holds, wherever the sheet came from."""

from typing import Any

from msgspec.structs import replace

from tablelaw.sheets.powers.body import read_body
from tablelaw.sheets.powers.bonuses import read_bonuses
from tablelaw.sheets.powers.gathering import read_powers
from tablelaw.sheets.powers.spell_lists import read_spell_lists
from tablelaw.sheets.powers.words import Entry
from tablelaw.sheets.sheet import Sheet

_NO_FORMULAS = str.maketrans("{}", "()")


def with_printed(sheet: Sheet) -> Sheet:
    """What the sheet states already is kept, so reading it twice changes nothing."""
    if sheet.game == "ratings":
        return sheet
    fields = read_body(sheet) | {"spell_lists": read_spell_lists(sheet)}
    unstated = {key: value for key, value in fields.items() if getattr(sheet, key) in (None, "", (), {})}
    read: dict[str, Entry] = _without_formulas(read_powers(sheet) | read_bonuses(sheet))
    powers = {name: power | {"printed": True} for name, power in read.items()}
    for name, stated in sheet.powers.items():
        powers[name] = _as_stated(stated, powers.get(name, {}))
    return replace(sheet, **unstated, powers=powers)


def _as_stated(stated: Entry, read: Entry) -> Entry:
    """Once edited, a power is the GM's own, and is checked as such. The attacks whose lines name it carry it."""
    if stated == read:
        return stated
    carried = {"weapons": read["weapons"]} if "weapons" in read else {}
    return carried | {key: value for key, value in stated.items() if key != "printed"}


def _without_formulas(value: Any) -> Any:
    """Printed words are never run, whatever braces they hold."""
    if isinstance(value, dict):
        return {_without_formulas(key): _without_formulas(entry) for key, entry in value.items()}
    if isinstance(value, list):
        return [_without_formulas(entry) for entry in value]
    return value.translate(_NO_FORMULAS) if isinstance(value, str) else value
