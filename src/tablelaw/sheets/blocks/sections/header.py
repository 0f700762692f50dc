"""The top of a block: name, CR, XP, class levels, alignment, size and type."""

import re
from typing import Any

from tablelaw.sheets.blocks.block import Block
from tablelaw.sheets.blocks.labels import TYPES
from tablelaw.sheets.checks import MAX_NAME
from tablelaw.sheets.lines.classes import names_class, read_classes
from tablelaw.sheets.lines.phrases import aside, split
from tablelaw.sheets.sheet import SIZES

UNNAMED = "Unnamed"

_IDENTITY = re.compile(rf"(.{{0,40}}?)\b({'|'.join(SIZES)}) .{{0,40}}?({'|'.join(TYPES)})\b", re.IGNORECASE)
_PERSON = re.compile(
    r"\b(?:(?:fe)?male|(?:half-)?(?:elf|orc)|human|dwarf|gnome|halfling|tiefling|aasimar)\b", re.IGNORECASE
)
_AFTER_TITLE = ("cr", "xp", "identity", "init", "ac", "eac", "kac", "hp", "sp", "rp", "fort", "str")
_NAME_LINE = re.compile(r"^(?:(?:character|char|pc|full) )?name(?: ?[:=-] ?| (?!of ))([^;\n]+)", re.I | re.M)
_PERSON_LINE = re.compile(
    r"(?i)\(|(?:fe)?male\b|(?:race|species|class|classes|alignment|level|deity|size|player|gender|theme):"
    r"|(?:race|species|class|alignment|deity|gender|theme) "
)
_CR = re.compile(r"1 ?/ ?[2-9]|\d{1,2}\b")
_XP = re.compile(r"\d{1,3}(?:,\d{3}){1,2}|\d{1,9}")


def read_header(block: Block) -> dict[str, Any]:
    name, about = _title(block)
    fields: dict[str, Any] = {"name": name}
    if bracketed := re.search(r"(?i) ?\(CR (1/[2-9]|\d{1,2})\b[^()]*\)?", name):
        fields = {"name": name.replace(bracketed[0], "") or UNNAMED, "cr": bracketed[1]}
    if cr := _CR.match(block.flat("cr")):
        fields["cr"] = cr[0].replace(" ", "")
        about += " " + block.flat("cr")[cr.end() :]
    if xp := _XP.match(block.flat("xp")):
        fields["xp_value"] = int(xp[0].replace(",", ""))
        about += " " + block.flat("xp")[xp.end() :]
    about = re.sub(r"(?i)\bsource .{0,100}?(?:pg|p)\. ?\d+", "", about)
    fields["classes"] = read_classes(about) or read_classes(block.value("identity"))
    if identity := _IDENTITY.match(block.flat("identity")):
        alignment, size, kind = identity.groups()
        rest = block.flat("identity")[identity.end() :].strip()
        fields |= {"alignment": alignment.strip(), "size": size.lower(), "type": kind.lower()}
        fields["subtypes"] = tuple(split(aside(rest).lower())) if rest.startswith("(") else ()
    else:
        fields |= _guessed_identity(block, about)
    return fields


def _guessed_identity(block: Block, about: str) -> dict[str, Any]:
    top = block.text[: block.label("fort").start if "fort" in block else None][-1000:]
    kind = re.search(rf"\b(?:[LNC][GNE]|N) ({'|'.join(TYPES)})\b", top)
    fields = {"type": kind[1] if kind else "humanoid"}
    if size := re.search(rf"\b(?:size:? |[LNC][GNE] |N )({'|'.join(SIZES)})\b", block.text, re.IGNORECASE):
        return fields | {"size": size[1].lower()}
    guess = (
        "small"
        if re.search("(?i)gnome|halfling|goblin|kobold|ratfolk|ysoki", about.replace("hobgoblin", ""))
        else "medium"
    )
    block.warn(0, f"no size is given, so it is taken to be {guess.title()}.")
    return fields | {"size": guess}


def _title(block: Block) -> tuple[str, str]:
    """The name, and the words about race and class that follow it."""
    firsts = [block.label(kind) for kind in _AFTER_TITLE if kind in block]
    first = min(firsts, key=lambda label: label.start)
    title = re.sub(r"\s?\([^()]*\)", lambda wrapped: wrapped[0].replace("\n", " "), block.text[: first.start][-2000:])
    lines = [line for part in title.split("\n") if (line := part.strip(" ;,:-(")[-300:])]
    about = ""
    if named := _NAME_LINE.search(block.text[: first.start][-2000:]):
        about = " ".join(filter(describes_person, title.replace(named[0], "").split("\n")))
        lines = [named[1]]
    elif first.kind not in ("cr", "xp"):
        while len(lines) > 1 and describes_person(lines[-1]):
            about = f"{lines.pop()} {about}"
        if lines and not about and read_classes(lines[-1]):
            about = lines[-1]
            if re.match(r"(?i)(?:fe)?male ", about):  # a tagline alone
                lines.pop()
            elif person := _PERSON.search(about, 1):
                lines[-1] = about[: person.start()]
    name = lines[-1] if lines else ""
    if not name and (later := _NAME_LINE.search(block.text)):
        name = later[1]
    if len(name) > MAX_NAME:
        name = re.split(r"[.!?] ", name)[-1][-MAX_NAME:]
    name = re.sub(r" \(\d{1,2}\)$", "", name).strip(" ;,:-(")
    if not name:
        block.warn(0, f"it has no name, so it is called {UNNAMED}.")
    return (name.title() if name.isupper() else name) or UNNAMED, about


def describes_person(line: str) -> bool:
    """Whether a line under the name gives sex, race or class."""
    opens = _PERSON_LINE.match(line)
    return bool(opens or read_classes(line) or (_PERSON.match(line) and (names_class(line) or line[-1].isdigit())))
