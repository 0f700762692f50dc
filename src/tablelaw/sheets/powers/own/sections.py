"""The prose under Special Abilities, cut at each ability's heading. Line breaks are no help, as pastes lose them."""

import re
from typing import NamedTuple

from tablelaw.sheets.sheet import Sheet

MAX_SECTIONS = 100
MAX_SECTION = 3000
MAX_HEADING_WORDS = 7

_LABEL = re.compile(r"special abilities:? ", re.IGNORECASE)
_MARK = re.compile(
    r"\((?P<kind>(?i:ex|su|sp))(?:(?:,|/| or| and|, or) ?(?i:ex|su|sp)){0,2}\):? ?"
    r"|(?=\bType:? (?i:poison|disease|curse)\b)"  # a Starfinder affliction
)
_WORD = re.compile(r"[^\s.:;!?)]+ ?")
# Headings of other shapes: `Breath weapon (Su)`, and `Storm Burst 1d6 (7/day) (Sp)`.
_LAST_WORDS = re.compile(r"(?:^|\. )([A-Z][a-z'-]+(?: [a-z'-]+){1,2} ?|[A-Z][^.()]{1,40}\([^()]{1,30}\) ?)$")
_FLAVOR = re.compile(r"(?<=\. )(?:DESCRIPTION|Description|ECOLOGY|Ecology|ABOUT|Spells:?) [A-Z]")
_SMALL = ("of", "the", "and", "from", "to", "in", "with", "a", "an", "on", "for", "by", "or", "into", "at", "as", "&")


class Section(NamedTuple):
    name: str  # in lower case
    kind: str  # "ex", "su", "sp" or none
    text: str


def read_sections(sheet: Sheet) -> dict[str, Section]:
    sections: dict[str, Section] = {}
    for note in sheet.notes:
        label = _LABEL.match(note)
        for section in _cut(note[label.end() :]) if label else ():
            if len(sections) < MAX_SECTIONS:
                sections.setdefault(section.name, section)
    return sections


def _cut(text: str) -> list[Section]:
    marks = list(_MARK.finditer(text))
    floors = [0, *(mark.end() for mark in marks)]
    starts = [_heading_start(text, floor, mark.start()) for floor, mark in zip(floors, marks, strict=False)]
    sections: list[Section] = []
    for mark, start, end in zip(marks, starts, [*starts[1:], len(text)], strict=False):
        name = re.split(r" ?[(\d]", text[start : mark.start()])[0].strip().lower()
        body = _FLAVOR.split(text[mark.end() : end], maxsplit=1)[0].strip()[:MAX_SECTION]
        if name:
            sections.append(Section(name, (mark["kind"] or "").lower(), body))
        elif sections and not sections[-1].text:  # `Venom (Ex) Type poison...`
            sections[-1] = sections[-1]._replace(text=body)
    return sections


def _heading_start(text: str, floor: int, end: int) -> int:
    """Back over the capitalised words before a mark, as far as the sentence before them."""
    start = position = end
    words = list(_WORD.finditer(text, max(floor, end - 80), end))
    for word in reversed(words[-MAX_HEADING_WORDS:]):
        if word.end() != position or not (word[0][0].isupper() or word[0].strip() in _SMALL):
            break
        position = word.start()
        start = position if word[0][0].isupper() else start
    sentence = _LAST_WORDS.search(text[floor:end][-80:]) if start == end else None
    return end - len(sentence[1]) if sentence else start
