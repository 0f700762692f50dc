"""A profile's feats or traits, one to a line, each with what it does: `Power Attack: trade accuracy for damage`.

The descriptions go before labels are looked for, since they are full of words such as `AC` and `Will`.
"""

import re

from tablelaw.sheets.blocks.labels import find_labels

_HEADING = re.compile(r"^(feats|traits) ?:?$", re.IGNORECASE | re.MULTILINE)
_TAKEN_AT = re.compile(
    r"^(?:(?:level|lvl|lv|l) ?\d{1,2}|\d{1,2}(?:st|nd|rd|th)?(?: level)?|(?:[a-z]+ )?bonus(?: feat)?|human|racial)"
    r" ?[:.)-] ?",
    re.IGNORECASE,
)
_ENTRY = re.compile(r"([A-Z][A-Za-z' -]{1,40}?(?: \([^()]{1,40}\))?)(?:(?::| -|\.) ?(.+))?")
# Feats whose names open as a label does.
_FEATS_TOO = re.compile(r"Multiattack|(?:Ranged|Melee|Aura) (?!Attack)[A-Za-z ]+(?::| - |$)")


def without_descriptions(text: str) -> str:
    """Each such list as a stat block prints it. Later lines keep their numbers."""
    if not _HEADING.search(text):
        return text
    lines = text.split("\n")
    for at, line in enumerate(lines):
        if _HEADING.match(line) and (names := _names(lines, at + 1)):
            lines[at] = f"{line.rstrip(' :')}: {', '.join(names.values())}"
            for index in names:
                lines[index] = ""
    return "\n".join(lines)


def _names(lines: list[str], start: int) -> dict[int, str]:
    """By line. A list of bare names needs no help, so it gives none."""
    names: dict[int, str] = {}
    described = False
    for index in range(start, len(lines)):
        if not lines[index]:
            continue
        line = _TAKEN_AT.sub("", lines[index])
        entry = _ENTRY.fullmatch(line)
        if not entry or _is_field(line):
            break
        is_bare = not entry[2] and line == lines[index]
        if is_bare and names and not lines[index - 1]:  # the next creature's name, or a heading
            break
        names[index] = entry[1]
        described |= not is_bare
    return names if described else {}


def _is_field(line: str) -> bool:
    return not _FEATS_TOO.match(line) and any(label.start == 0 for label in find_labels(line[:80]))
