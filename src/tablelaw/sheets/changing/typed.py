"""One key of a sheet changed by words, as in `feats+=Dodge`, `sin=wrath (true strike)` or `daily.darkness=3`."""

import re
from typing import Any

from msgspec.structs import replace

from tablelaw.errors import Refusal
from tablelaw.sheets.changing.editing import bare
from tablelaw.sheets.changing.keys import ATTACKS, LISTS, TABLES
from tablelaw.sheets.lines.phrases import split
from tablelaw.sheets.sheet import Attack, Sheet, Sin
from tablelaw.sheets.toml_sheet import with_stated
from tablelaw.text import listed, slug, suggestion

_BLANK = Sheet(name="")


def changed(sheet: Sheet, key: str, sign: str, text: str) -> Sheet:
    key, _, entry = key.partition(".")
    text = "" if text.lower() == "none" else text
    if key in LISTS:
        return with_stated(
            sheet, key, _entries(sheet, key, sign, [text] * bool(text) if key == "notes" else split(text))
        )
    if key in ATTACKS:
        return replace(sheet, **{key: _attacks(sheet, key, sign, text)})
    if entry:
        return with_stated(sheet, key, _table(getattr(sheet, key), entry.strip().lower(), sign, text))
    if sign or (key in TABLES and text and key not in ("classes", "resist")):
        raise Refusal(f"Write that as {key}.NAME=VALUE." if key in TABLES else f"Write that as {key}=VALUE.")
    if key in ("sin", "gift"):
        return replace(sheet, sin=_sin(sheet.sin, key, text.lower()))
    return with_stated(sheet, key, text) if text else replace(sheet, **{key: getattr(_BLANK, key)})


def _entries(sheet: Sheet, key: str, sign: str, typed: list[str]) -> list[str]:
    entries = list(getattr(sheet, key)) if sign else []
    for entry in typed:
        if sign == "-":
            entries.remove(_one_of(sheet, key, entry, entries))
        elif key == "gear" or slug(entry) not in map(slug, entries):
            entries.append(entry.lower() if key == "spells" else entry)
    return entries


def _one_of(sheet: Sheet, key: str, typed: str, entries: list[str]) -> str:
    found = [each for each in entries if slug(each) == slug(typed)][:1]
    found = found or list(dict.fromkeys(each for each in entries if bare(each) == slug(typed)))
    if not found:
        raise Refusal(f"'{typed}' is not in {sheet.name}'s {key.replace('_', ' ')}.{suggestion(typed, entries)}")
    if found[1:]:
        raise Refusal(f"'{typed}' could be {listed(found, 'or')}.")
    return found[0]


def _attacks(sheet: Sheet, key: str, sign: str, text: str) -> tuple[Attack, ...]:
    had: tuple[Attack, ...] = getattr(sheet, key) if sign else ()
    if sign == "-":
        name = _one_of(sheet, key, text, [each.name for each in had])
        return tuple(each for each in had if each.name != name)
    spare = 1 + max((each.routine for each in had), default=-1)
    return (*had, *(replace(new, routine=spare + new.routine) for new in getattr(with_stated(sheet, key, text), key)))


def _table(had: dict[Any, Any], entry: str, sign: str, text: str) -> dict[str, Any]:
    table: dict[str, Any] = {str(name): value for name, value in had.items()}
    entry = next((name for name in table if slug(name) == slug(entry)), entry)
    if not text:
        return {name: value for name, value in table.items() if name != entry}
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", text):
        if sign:
            raise Refusal(f"Only a whole number can be added or taken away, not '{text}'.")
        return table | {entry: text}
    start = table.get(entry, 0) if sign and isinstance(table.get(entry), int) else 0
    return table | {entry: start + int(f"{sign}1") * int(text)}


def _sin(had: Sin | None, key: str, text: str) -> Sin | None:
    if key == "gift":
        return Sin(had.name if had else "", text)
    name, _, gift = (part.strip() for part in text.removesuffix(")").partition("("))
    return Sin(name, gift or (had.gift if had else "")) if name else None
