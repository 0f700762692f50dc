"""A creature's abilities, with their descriptions, as a stat block would print them."""

import html
import re

from tablelaw.sheets.blocks.cleaning.html_text import shown_text
from tablelaw.sheets.foundry.common import items_of
from tablelaw.sheets.foundry.node import Node
from tablelaw.sheets.lines.phrases import tidy, unbracketed
from tablelaw.sheets.powers.own.sections import MAX_SECTION, MAX_SECTIONS
from tablelaw.sheets.sheet import Sheet

_KIND = re.compile(r"\((ex|su|sp)\)", re.IGNORECASE)
_LINK = re.compile(r"@\w{1,20}\[[^\]]{0,200}\](?:\{([^{}]{0,100})\})?")


def described_abilities(actor: Node, sheet: Sheet) -> list[str]:
    """A character's features are the book's, so their descriptions are left out."""
    if actor["type"].text == "character":
        return []
    notes = []
    for item in items_of(actor, "feat"):
        name, page = item["name"].text, item.system["description.value"].value
        if name.lower() in sheet.special and ":" not in name and isinstance(page, str):
            text = tidy(_LINK.sub(r"\1", html.unescape(shown_text(page[: 4 * MAX_SECTION]))))
            kind = _KIND.search(f"{name} ({item.system['abilityType'].text}) {text[:10]}")
            if prose := _KIND.sub("", text).strip()[:MAX_SECTION]:
                heading = " ".join(word.capitalize() for word in unbracketed(name).split())
                notes.append(f"Special Abilities {heading} ({kind[1].title() if kind else 'Ex'}) {prose}")
    return notes[:MAX_SECTIONS]
