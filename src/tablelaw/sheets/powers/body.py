"""Space, reach and speeds, from the lines that print them."""

import re
from typing import Any

from tablelaw.sheets.lines.phrases import unbracketed
from tablelaw.sheets.powers.words import attacks_named
from tablelaw.sheets.sheet import Sheet

_SPACE = re.compile(r"\bspace:? (?:(?P<part>1/2)|(?P<whole>\d{1,3})(?P<half>[- ]1/2|\.5| ?½|1⁄2)?)")
_REACH = re.compile(r"\breach:? (\d{1,3})")
_REACH_WITH = re.compile(r"(\d{1,3}) ?(?:ft|feet)\.? (?:with |w/ ?)([^\d()]{1,80})")
_SPEED = re.compile(r"(?:\b(fly|swim|sw|climb|burrow|jet)\.? )?(\d{1,4})[- ]?(?:ft|feet)")
_MANEUVERABILITY = re.compile(r"\b(clum|poor|average|good|perfect)")


def read_body(sheet: Sheet) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for note in map(str.lower, sheet.notes):
        if re.match(r"(?:space|reach):? \d", note):
            fields |= _space_and_reach(note, sheet)
        elif note.startswith("speed "):
            fields |= _speeds(note)
    return fields


def _space_and_reach(text: str, sheet: Sheet) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if space := _SPACE.search(text):
        fields["space"] = int(space["whole"] or 0) + (0.5 if space["part"] or space["half"] else 0.0)
    if reach := _REACH.search(text):
        fields["reach"] = int(reach[1])
    fields["reach_with"] = {
        name.lower(): int(feet)
        for feet, weapons in _REACH_WITH.findall(text)
        for name in attacks_named(weapons, (*sheet.melee, *sheet.multiattack))
    }
    return fields


def _speeds(text: str) -> dict[str, Any]:
    speeds: dict[str, int] = {}
    for index, (kind, feet) in enumerate(_SPEED.findall(unbracketed(text))):
        if kind != "jet" and (kind or not index):
            speeds.setdefault({"": "land", "sw": "swim"}.get(kind, kind), int(feet))
    manner = _MANEUVERABILITY.search(text) if "fly" in speeds else None
    return {
        "speeds": speeds if speeds.keys() - {"land"} else {},
        "maneuverability": manner[1].replace("clum", "clumsy") if manner else "",
    }
