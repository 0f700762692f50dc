"""The top of a block: name, CR, XP, class levels, alignment, size and type."""

import re
from typing import Any

from tablelaw.sheets.blocks.block import Block
from tablelaw.sheets.blocks.labels import TYPES
from tablelaw.sheets.checks import MAX_NAME
from tablelaw.sheets.classes import names_class, read_classes
from tablelaw.sheets.phrases import aside, split
from tablelaw.sheets.sheet import SIZES

UNNAMED = "Unnamed"

_IDENTITY = re.compile(rf"(.{{0,40}}?)\b({'|'.join(SIZES)}) .{{0,40}}?({'|'.join(TYPES)})\b", re.IGNORECASE)
_PERSON = re.compile(
    r"\b(?:(?:fe)?male|(?:half-)?(?:elf|orc)|human|dwarf|gnome|halfling|tiefling|aasimar)\b", re.IGNORECASE
)
_CR = re.compile(r"1 ?/ ?[2-9]|\d{1,2}\b")
_XP = re.compile(r"\d{1,3}(?:,\d{3}){1,2}|\d{1,9}")


def read_header(block: Block) -> dict[str, Any]:
    name, about = _title(block)
    fields: dict[str, Any] = {"name": name}
    if cr := _CR.match(block.flat("cr")):
        fields["cr"] = cr[0].replace(" ", "")
        about += " " + block.flat("cr")[cr.end() :]
    if xp := _XP.match(block.flat("xp")):
        fields["xp_value"] = int(xp[0].replace(",", ""))
        about += " " + block.flat("xp")[xp.end() :]
    fields["classes"] = read_classes(about) or read_classes(block.value("identity"))
    if identity := _IDENTITY.match(block.flat("identity")):
        alignment, size, kind = identity.groups()
        rest = block.flat("identity")[identity.end() :].strip()
        fields |= {"alignment": alignment.strip(), "size": size.lower(), "type": kind.lower()}
        fields["subtypes"] = tuple(split(aside(rest).lower())) if rest.startswith("(") else ()
    elif size := re.search(rf"\b(?:size:? |[LNC][GNE] |N )({'|'.join(SIZES)})\b", block.text, re.IGNORECASE):
        fields["size"] = size[1].lower()
    else:
        block.warn(0, "no size and type are given, so it is taken for a Medium humanoid.")
    return fields


def _title(block: Block) -> tuple[str, str]:
    """The name, and the words about race and class that follow it."""
    firsts = [
        block.label(kind)
        for kind in ("cr", "xp", "identity", "init", "ac", "eac", "hp", "fort", "str")
        if kind in block
    ]
    first = min(firsts, key=lambda label: label.start)
    lines = [line for part in block.text[: first.start].split("\n")[-12:] if (line := part.strip(" ;,:-(")[-300:])]
    about = ""
    if first.kind not in ("cr", "xp"):
        while len(lines) > 1 and _is_about(lines[-1]):
            about = f"{lines.pop()} {about}"
        if lines and not about and _is_about(lines[-1]) and (person := _PERSON.search(lines[-1])):
            lines[-1], about = lines[-1][: person.start()], lines[-1][person.start() :]
        elif lines and not about:
            about = lines[-1]
    name = lines[-1] if lines else ""
    if len(name) > MAX_NAME:
        name = re.split(r"[.!?] ", name)[-1][-MAX_NAME:]
    name = re.sub(r"(?i)^name ?: ?", "", name).strip(" ;,:-(")
    if not name:
        block.warn(0, f"it has no name, so it is called {UNNAMED}.")
    return (name.title() if name.isupper() else name) or UNNAMED, about


def _is_about(line: str) -> bool:
    return bool(read_classes(line) or re.match(r"(?i)(?:fe)?male\b|race:|class:", line)) or (
        bool(_PERSON.match(line)) and names_class(line)
    )
