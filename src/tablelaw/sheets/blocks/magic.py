"""Spell lists and spell-like abilities."""

import re
from collections.abc import Iterator
from typing import Any

from tablelaw.sheets.blocks.block import Block
from tablelaw.sheets.phrases import masked, split, unbracketed, unmarked

_CASTER_LEVEL = re.compile(r"(?:CL|caster level) ?(\d{1,2})", re.IGNORECASE)
_LEVEL = re.compile(r"(?<![\w/+-])(\d)(?:st|nd|rd|th)?(?: level)? ?(?:\((_*)\) ?)?[-:] ?", re.IGNORECASE)
_FREQUENCY = re.compile(r"(?:at will|constant|(?<!\d)(\d{1,2})/(\w{1,6}))(?: each)? ?[-:]? ?", re.IGNORECASE)
_FOOTNOTE = re.compile(
    r"\b(?:[A-Z] [A-Z][a-z]+ spell|Domains?|Bloodline|Connection|Mystery|Patron|Opposition|Prohibited|Spirit)\b"
)


def read_magic(block: Block) -> dict[str, Any]:
    spells: list[str] = []
    slots: dict[int, int] = {}
    daily: dict[str, int] = {}
    lists = [" ".join(text.split()) for text in block.raw("spells")]
    powers = [" ".join(text.split()) for text in block.raw("spell_like")]
    for text in lists:
        for heading, entries in _rows(text, _LEVEL):
            spells += map(_name, entries)
            per_day = re.match(r"(\d{1,2})\b", text[heading.start(2) : heading.end(2)])
            if level := int(heading[1]):
                slots[level] = slots.get(level, 0) + (int(per_day[1]) if per_day else sum(map(_copies, entries)))
    for text in powers:
        for heading, entries in _rows(text, _FREQUENCY):
            if not heading[1]:
                spells += map(_name, entries)
            elif heading[2].lower() == "day":
                daily |= dict.fromkeys(filter(None, map(_name, entries)), int(heading[1]))
    levels = [int(found[1]) for text in lists or powers if (found := _CASTER_LEVEL.search(text))]
    return {
        "caster_level": max(levels, default=None),
        "spells": tuple(dict.fromkeys(filter(None, spells))),
        "slots": dict(sorted(slots.items())),
        "daily": daily,
    }


def _rows(text: str, heading: re.Pattern[str]) -> Iterator[tuple[re.Match[str], list[str]]]:
    """Each heading, such as `2nd (4/day)-`, and the entries under it."""
    top = masked(text)
    footnote = _FOOTNOTE.search(top)
    end = footnote.start() if footnote else len(text)
    headings = list(heading.finditer(top, 0, end))
    for found, stop in zip(headings, [*(later.start() for later in headings[1:]), end], strict=False):
        yield found, split(text[found.end() : stop])


def _name(entry: str) -> str:
    return unmarked(unbracketed(entry)).lower().strip(" .")[:80]


def _copies(entry: str) -> int:
    prepared = re.search(r"\((\d)[,;)]", entry)
    return int(prepared[1]) if prepared else 1
