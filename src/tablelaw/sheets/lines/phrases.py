"""The small pieces that stat blocks are written in: lists, brackets, signed numbers and dice."""

import re
from functools import lru_cache

from tablelaw.text import one_line, plain_dashes

DICE = r"\d{0,3}d\d{1,3}(?: ?[+-] ?\d{1,3}(?:d\d{1,3})?(?!\d))*"
ENERGIES = ("acid", "cold", "electricity", "fire", "sonic", "force", "negative energy", "positive energy")

_BRACKET = re.compile(r"[()\[\]]")
_SEPARATOR = re.compile(r";|,(?!(?<=\d,)\d{3}\b)")  # not the comma of 1,020
_SUPERSCRIPT = re.compile(r"\[[A-Z][A-Za-z\d, ]{0,11}\]|(?<=[a-z)])[A-Z]{1,4}(?= \(|$)| [BD]$")


def tidy(text: str) -> str:
    """One line, with plain dashes and times signs."""
    return one_line(plain_dashes(text)).replace("×", "x")


@lru_cache(maxsize=64)  # several readers search the same field
def masked(text: str) -> str:
    """The text with all that stands inside brackets blotted out, so that a search sees only the top level."""
    if "(" not in text and "[" not in text:
        return text
    pieces, depth, start = [], 0, 0
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([":
            if not depth:
                pieces.append(text[start : bracket.start()] + "(")
                start = bracket.end()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                pieces.append("_" * (bracket.start() - start) + ")")
                start = bracket.end()
    return "".join(pieces) + ("_" * (len(text) - start) if depth else text[start:])


def split(text: str, separator: re.Pattern[str] = _SEPARATOR) -> list[str]:
    """The entries of a list. A separator inside brackets does not count."""
    if "(" not in text and "[" not in text:
        return [stripped for entry in separator.split(text) if (stripped := entry.strip())]
    entries, start = [], 0
    for found in separator.finditer(masked(text)):
        entries.append(text[start : found.start()])
        start = found.end()
    entries.append(text[start:])
    return [stripped for entry in entries if (stripped := entry.strip())]


def unbracketed(text: str) -> str:
    """The text without its asides."""
    return " ".join(re.sub(r"\(_*\)?", " ", masked(text)).split()) if "(" in text or "[" in text else text


def aside(text: str) -> str:
    """What stands inside the first pair of brackets."""
    found = re.search(r"\((_*)", masked(text))
    return text[found.start(1) : found.end(1)] if found else ""


def number(text: str) -> int:
    """A whole number that may have a space after its sign."""
    return int(text.replace(" ", ""))


def read_hit_dice(text: str) -> tuple[tuple[int, int], ...]:
    return tuple((int(count), int(sides)) for count, sides in re.findall(r"(?<!\d)(\d{1,3}) ?d(\d{1,3})", text.lower()))


def write_hit_dice(dice: tuple[tuple[int, int], ...]) -> str:
    return "+".join(f"{count}d{sides}" for count, sides in dice)


def unmarked(entry: str) -> str:
    """A feat or spell without its superscripts, as in `DodgeB` and `Field Repair[UC]`."""
    return _SUPERSCRIPT.sub("", entry)
