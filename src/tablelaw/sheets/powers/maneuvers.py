"""What follows a block's CMB and CMD: `+10 (+14 grapple)`, `24 (28 vs. trip, can't be disarmed)`, or a dash."""

import re
from typing import Any

from tablelaw.sheets.lines.phrases import aside
from tablelaw.sheets.sheet import MANEUVERS

_STEMS = {name: name.replace("-", "[- ]?").removesuffix("e") for name in MANEUVERS}
_DASH = re.compile(r"\+?-(?! ?\d)|none|n/a")
_FIGURE = re.compile(r"([+-]?)(\d{1,3})\b((?:(?!can ?not|can't|immune)[^\d+])*)")
_IMPOSSIBLE = re.compile(r"(?:can ?not be|can't be|immune to) ([^\d;]*)")
_SOMETIMES = re.compile(r"\b(?:on|when|while|if|with|using|maintain)\b")


def read_maneuvers(cmb: str, cmd: str) -> dict[str, Any]:
    cmb, cmd = (text.lower().replace("’", "'") for text in (cmb, cmd))
    impossible = [name for words in _IMPOSSIBLE.findall(_remark(cmd)) for name in _named(words)]
    return {
        "cmb_for": _totals(cmb),
        "cmd_against": _totals(cmd),
        "immune_to_maneuvers": ("all",) if _DASH.match(cmd) else tuple(dict.fromkeys(impossible)),
        "makes_maneuvers": not _DASH.match(cmb),
    }


def _remark(text: str) -> str:
    return aside(text) if re.match(r"[+-]? ?\d+ ?[(\[]", text) else ""


def _named(words: str) -> list[str]:
    return [name for name, stem in _STEMS.items() if re.search(rf"\b{stem}", words)]


def _totals(text: str) -> dict[str, int]:
    """A figure that is under the usual one and has a plus sign is a bonus, as in `CMD 20 (+4 vs. trip)`."""
    usual = re.match(r"[+-]?\d{1,3}", text)
    totals: dict[str, int] = {}
    for sign, digits, words in _FIGURE.findall(_remark(text)) if usual else ():
        figure = int(sign + digits)
        if usual and sign == "+" and figure < int(usual[0]):
            figure += int(usual[0])
        for name in _named(words) if not _SOMETIMES.search(words) else ():
            totals.setdefault(name, figure)
    return totals
