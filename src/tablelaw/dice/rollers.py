"""The ways in which dice bots and forums write a roll, each put as `label: dice ⇒ (faces) = total`."""

import re
from collections.abc import Callable

_LONGEST_LINE = 2000  # that a bot writes
_POOL = r"[0-9]{0,6}d[0-9]{1,7}[a-z]{0,2}[0-9]{0,3}"
_SUM = rf"{_POOL}(?: ?[-+] ?(?:{_POOL}|[0-9]{{1,9}})){{0,20}}+"


def _rpg_sage(line: str) -> str:
    """`20 longsword ⟵ [12]1d20 + 8`, or as Rollem has it, `'longsword', 20 ⟵ [12] 1d20 + 8`. `;` joins several."""
    rolls = []
    for part in line.split(";"):
        head, _, working = re.sub(r":\w{1,40}:", "", part).partition("⟵")
        found = re.fullmatch(r"\W*?(?:'(?P<early>.*)', )?(?P<total>-?[0-9]{1,9})(?P<late>.*)", head.strip())
        if not (found and working):
            return line
        working = re.sub(r"(?i)\b(?:vs|ac|dc)\b.*", "", working)
        remarks = re.findall(r"(?<![\w\]])(?!d[0-9])[^\W\d]{2,}", working)
        faces = " ".join(f"({each})" for each in re.findall(r"\[([^\[\]]*)\]", working))
        dice = re.sub(r"\[[^\[\]]*\]|(?<![\w\]])(?!d[0-9])[^\W\d]{2,}", "", working)
        label = " ".join([found["early"] or found["late"].strip(" \u200b"), *remarks])
        rolls.append(f"{label}: {' '.join(dice.split())} ⇒ {faces} = {found['total']}")
    return "; ".join(rolls)


def _dice_maiden(line: str) -> str:
    """`Theo Request: [1d20+11] Roll: [5] Result: 16 Reason: rapier`, or with `+ 11 = 16` for its result."""
    found = re.search(
        r"Request: \[?(?:/roll )?(?:\(([^()]*)\) )?([^\]!]*?)(?:!([^\]]*?))?\]? (?:([^:\[\]]*): )?Roll: (.*?)"
        r" (?:Result:|=) (-?[0-9]{1,9})(?: Reason: (.*))?",
        line,
    )
    if not found:
        return line
    label = (found[7] or found[3] or found[1] or found[4] or "").replace(". ", " ")
    faces = " ".join(f"({each})" for each in re.findall(r"\[([^\[\]]*)\]", found[5]))
    return f"{label.strip()}: {found[2].strip()} ⇒ {faces} = {found[6]}"


_BOTS: dict[str, Callable[[str], str]] = {"⟵": _rpg_sage, "Request: ": _dice_maiden}


def in_common_form(line: str) -> str:
    if len(line) > _LONGEST_LINE:
        return line
    for sign, rewrite in _BOTS.items():
        line = rewrite(line) if sign in line else line
    line = re.sub(rf"(?i)\(({_SUM})\) ?\[(-?[0-9]{{1,9}})\]", r"\1 = \2", line)  # Giant in the Playground
    line = re.sub(r"(?i)(?<=[0-9])(d[0-9]{1,3})([hl][0-9])", r"\1k\2", line)  # Gamers' Plane's keep
    line = re.sub(rf"(?i) - \(({_SUM})\)(?= ?\(|$)", r": \1", line)  # its label, which may end in a bracket
    return re.sub(rf"(?i) - \({_SUM}(?:, ?{_SUM})+\)$", ":", line)  # its heading over several rolls
