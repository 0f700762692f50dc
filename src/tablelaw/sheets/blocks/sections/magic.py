"""Spell lists and spell-like abilities."""

import re
from typing import Any

from tablelaw.sheets.blocks.block import Block
from tablelaw.sheets.powers.spell_lists import CASTER_LEVEL, FREQUENCY, LEVEL, rows, spell_name


def read_magic(block: Block) -> dict[str, Any]:
    spells: list[str] = []
    slots: dict[int, int] = {}
    daily: dict[str, int] = {}
    lists = [" ".join(text.split()) for text in block.raw("spells")]
    powers = [" ".join(text.split()) for text in block.raw("spell_like")]
    for text in lists:
        for heading, entries in rows(text, LEVEL):
            spells += map(spell_name, entries)
            per_day = re.match(r"(\d{1,2})\b", text[heading.start(2) : heading.end(2)])
            if level := int(heading[1]):
                slots[level] = slots.get(level, 0) + (int(per_day[1]) if per_day else sum(map(_copies, entries)))
    for text in powers:
        for heading, entries in rows(text, FREQUENCY):
            if not heading[1]:
                spells += map(spell_name, entries)
            elif heading[2].lower() == "day":
                daily |= dict.fromkeys(filter(None, map(spell_name, entries)), int(heading[1]))
    levels = [int(found[1]) for text in lists or powers if (found := CASTER_LEVEL.search(text))]
    return {
        "caster_level": max(levels, default=None),
        "spells": tuple(dict.fromkeys(filter(None, spells))),
        "slots": dict(sorted(slots.items())),
        "daily": daily,
    }


def _copies(entry: str) -> int:
    prepared = re.search(r"\((\d)[,;)]", entry)
    return int(prepared[1]) if prepared else 1
