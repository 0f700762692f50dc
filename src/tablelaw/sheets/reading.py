"""Whatever a GM pastes or saves, turned into sheets."""

import os
import re
from pathlib import Path

from msgspec import Struct

from tablelaw.errors import Refusal
from tablelaw.sheets.checks import check_sheet
from tablelaw.sheets.sheet import Sheet
from tablelaw.text import read_file

MAX_CHARACTERS = 4_000_000
ZIP = b"PK\x03\x04"  # how a portfolio begins

# The first line that is no comment is a key and its value, or a table's heading over one.
_TOML = re.compile(r"""(?:\[[\w. "-]{1,60}\][^\n]{0,200}\n\s*+)?[\w."' -]{1,60}=""")
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+["}]')
# A chat's code fences, and a terminal's colour codes.
_WRAPPING = re.compile(r"```[a-z]{0,12}(?=\r?\n|\Z)|\x1b\[[\d;]{0,20}m|\\u001[bB]\[[\d;]{0,20}m")
_COMMENTS = re.compile(r"(?:\s++|#[^\n]*+)*+")
_TITLE = re.compile(r"\s*+(?:(?!\[[\w. -]+\]\s)[^=\n]{1,200}+(?:\n=+)?\n\s*+){1,4}(?=[\w.\"' -]{1,60}=)")
_TOML_NAME = re.compile(r"""^[ \t]*+name *= *["'“]""", re.IGNORECASE | re.MULTILINE)
_OBSIDIAN = re.compile(r"statblock|pf1e_stats:")
_OTHER_FILES = {
    re.compile(r"(?m)^PCGVERSION:|<pcgen\b"): (
        "This is a PCGen file, which keeps a character's choices and not its totals. In PCGen, export it with a "
        "stat block template, and add that."
    ),
    re.compile(r"""<document\s+signature=["'](?:Hero Lab|Portfolio)"""): (
        "This is Hero Lab's XML. Add the portfolio (.por) itself, or in Hero Lab choose File, Output Hero Statblock, "
        "and add that."
    ),
}


class Reading(Struct, frozen=True):
    """A sheet, and what did not add up or had to be guessed on the way to it."""

    sheet: Sheet
    warnings: list[str] = []


def text_in(path: str | Path) -> str:
    """Of a file of creatures."""
    if os.path.isfile(path) and os.access(path, os.R_OK):
        with open(path, "rb") as file:
            if file.read(len(ZIP)) == ZIP:
                from tablelaw.sheets.portfolio import blocks_in

                return blocks_in(file)
    return read_file(path)


def read_sheets(text: str) -> list[Reading]:
    """Every creature in a TOML sheet, an export, an Obsidian note, or a paste of stat blocks."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"The text is over the limit of {MAX_CHARACTERS:,} characters.")
    from tablelaw.sheets.lines.classes import unchained_warnings
    from tablelaw.sheets.powers.printed import with_printed

    return [
        Reading(check_sheet(with_printed(sheet)), warnings + unchained_warnings(text, sheet.classes))
        for sheet, warnings in _read(text.lstrip("\ufeff"))
    ]


def _read(text: str) -> list[tuple[Sheet, list[str]]]:
    for sign, way in _OTHER_FILES.items():
        if sign.search(text, 0, 2000):
            raise Refusal(way)
    # Each reader is imported only for its own kind of text, which keeps commands quick to start.
    if _OBSIDIAN.search(text):
        from tablelaw.sheets.blocks.obsidian import read_note

        if creatures := read_note(text):
            return creatures
    text = _without_title(_WRAPPING.sub("", text))
    if not text.strip():
        raise Refusal("There is nothing to read: the text is empty.")
    comments = _COMMENTS.match(text)
    if _TOML.match(text, comments.end() if comments else 0):
        from tablelaw.sheets.toml_sheet import read_toml

        return [(check_sheet(read_toml(text)), [])]
    if _JSON.match(text):
        from tablelaw.sheets.foundry.actors import read_actors

        return read_actors(text)
    from tablelaw.sheets.blocks.creature import read_blocks

    return read_blocks(text)


def _without_title(text: str) -> str:
    """A TOML sheet without the title that someone typed above it. Its lines keep their numbers."""
    title = _TITLE.match(text)
    if not title or not _TOML_NAME.search(text):
        return text
    for slip in re.finditer(r"(?m)^ *(\w+)[: ]+\+?\d", title[0]):
        if slip[1].lower() in Sheet.__struct_fields__:  # `hp: 30` is no title
            line = title[0].count("\n", 0, slip.start()) + 1
            raise Refusal(f"The sheet is not valid TOML: line {line} needs '=' after '{slip[1]}'.")
    return "\n" * title[0].count("\n") + text[title.end() :]
