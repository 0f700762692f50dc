"""What a block's creature carries: armor, a shield, wands, potions and serums."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from tablelaw.sheets.blocks.block import Block
from tablelaw.sheets.lines.armor import find_armor
from tablelaw.sheets.lines.phrases import aside, split, unbracketed, unmarked

_ITEM = re.compile(r"(?:(\d{1,2}) )?(wand|potion)s? of ([^(\[]+)(.*)")
_SERUM = re.compile(r"(?:(\d{1,2}) )?((?:(?! with )[\w .,-]){0,40}\bserums?\b[\w .,-]{0,40}?)(?: ?\(x?(\d{1,2})\))?")
_CHARGES = re.compile(r"(\d{1,2})(?:/50)? charges?|\((\d{1,2})(?:/50)?\)")
_COUNT = re.compile(r"\(x?(\d{1,2})[),;]")
_TRAILING_COUNT = re.compile(r" x ?(\d{1,2})$")
_SEMICOLON, _AND = re.compile(";"), re.compile(r"(?:^| )and ")
_SEVERAL = re.compile(r"(wand|potion)s of (.+)", re.IGNORECASE)
_NO_SPELL = re.compile(r"\d|\b(?:mwk|masterwork|kit|gear)\b| of ")
_NOT_WORN = re.compile(r"(?:scroll|wand|potion|oil)s? of", re.IGNORECASE)


def read_gear(block: Block) -> dict[str, Any]:
    """A monster has no gear line, but lists what it carries under its treasure."""
    lists = (*split("; ".join(block.values("gear")), _SEMICOLON), aside(block.value("treasure")))
    entries = [entry for line in lists for entry in _spelled_out(split(line))]
    gear = tuple(unmarked(entry) for entry in entries if entry.lower() not in ("other treasure", "-", "none"))
    return {"gear": gear, "worn": as_printed(gear)} | read_consumables(gear)


def as_printed(gear: Iterable[str]) -> dict[str, Any]:
    """For `Sheet.worn`: of these, whatever can be worn is, and the totals hold it."""
    return {entry: "printed" for entry in gear if not _NOT_WORN.search(entry)}


def _is_an_item(entry: str) -> bool:
    named = entry.removeprefix("and ")
    return not named.startswith(("mage armor", "shield")) and bool(_NO_SPELL.search(named) or find_armor(named))


def _spelled_out(entries: list[str]) -> Iterator[str]:
    """`potions of haste, fly, and blur` is three potions. With a count, `potions of haste (2)` stands alone."""
    kind = ""
    for entry in entries:
        if (first := _SEVERAL.fullmatch(entry)) and not _COUNT.search(entry) and not _TRAILING_COUNT.search(entry):
            kind, entry = first[1], first[2]
        elif kind and _is_an_item(unbracketed(entry).lower()):
            kind = ""
        if kind:
            yield from (f"{kind} of {spell}" for spell in split(entry, _AND))
            kind = "" if _AND.search(entry) else kind
        else:
            yield entry


def read_worn(block: Block, gear: Iterable[str], ac_parts: dict[str, int]) -> dict[str, str | None]:
    return {
        slot: _worn(gear, slot, ac_parts.get(slot, 0) if ac_parts else None, block.text) for slot in ("armor", "shield")
    }


def read_consumables(gear: Iterable[str]) -> dict[str, Any]:
    wands: dict[str, int] = {}
    potions: dict[str, int] = {}
    for entry in gear:
        if item := _ITEM.match(_TRAILING_COUNT.sub(r" (\1)", entry.lower())):
            spell, copies = item[3].strip(" ."), int(item[1] or 1)
            if item[2] == "wand":
                charges = _CHARGES.search(item[4])
                wands[spell] = wands.get(spell, 0) + copies * (int(charges[1] or charges[2]) if charges else 50)
            else:
                count = _COUNT.search(item[4])
                potions[spell] = potions.get(spell, 0) + (int(count[1]) if count else copies)
        elif serum := _SERUM.fullmatch(entry.lower()):
            name = " ".join(serum[2].replace("serums", "serum").split())
            potions[name] = potions.get(name, 0) + int(serum[3] or serum[1] or 1)
    return {"wands": wands, "potions": potions}


def _worn(gear: Iterable[str], slot: str, bonus: int | None, text: str) -> str | None:
    """The armor or shield behind a printed bonus, or the best one carried when AC has no parts."""
    if bonus == 0:
        return None
    carried = []
    for entry in gear:
        item = None if _NOT_WORN.search(entry) else find_armor(entry)
        if item and (item.category == "shield" or "shield" in item.name) == (slot == "shield"):
            carried.append((item.bonus, entry if find_armor(unbracketed(entry)) != item else unbracketed(entry)))
    carried.sort(key=lambda item: -item[0])
    exact = next((entry for given, entry in carried if given == bonus), None)
    if exact is None and bonus == 4:
        words = " ".join(text.lower().split())
        if slot == "armor" and "mage armor" in words:
            return "mage armor"
        if (
            slot == "shield"
            and not carried
            and re.search(r"\bshield(?! of| other| focus| prof)", words.replace("+4 shield", ""))
        ):
            return "shield spell"
    return exact or next((entry for _, entry in carried), None)
