"""The figures in a listed ability, such as `breath weapon (30-ft. cone, 6d6 fire, DC 17)`, as values for formulas."""

import re
from typing import NamedTuple

from tablelaw.sheets.lines.phrases import aside
from tablelaw.sheets.lines.weapons import DAMAGE_LETTERS
from tablelaw.sheets.powers.words import (
    ABILITY,
    AMOUNT,
    CONDITION,
    CONDITIONS,
    DAMAGE_TYPE,
    DAMAGE_TYPES,
    FEET,
    ROLL,
    SAVE,
    SPAN,
    Entry,
    amount,
    save_name,
    span,
)
from tablelaw.sheets.sheet import SIZES

MAX_ENTRY = 600

_NAME_END = re.compile(r" ?[(\[]| (?=[+-]?\d|dc \d)")
_NUMBERS = {
    "dc": rf"\bdc:? ?(\d{{1,2}})\b|\b{SAVE} (\d\d)\b",
    "rounds": r"(\d{1,3}) rounds?(?:/| per )day",
    "points": r"(?<![\dd])(\d{1,3}) points?\b(?! of)",
    "sp": r"(?<![\dd])(\d{1,3}) sp\b",
    "pull": r"\bpull (\d{1,3}) ft",
    "hardness": r"\bhardness (\d{1,3})",
    "hp": r"\bhp:? (\d{1,4})|(?<![\dd])(\d{1,4}) hp\b",
    "ac": r"\bac:? (\d{1,2})\b",
    "eac": r"\beac (\d{1,2})",
    "kac": r"\bkac (\d{1,2})",
    "percent": r"(\d{1,3})%",
    "threat": r"/(1\d)-20",
    "damage_bonus": r"(?<![\w])\+(\d{1,2}) damage",
}
_AS_A_CLASS = re.compile(r"\bas an? (\d{1,2})(?:st|nd|rd|th)[ -]level ([a-z]{3,12})")
_USES = re.compile(r"(?<![\d/])(\d{1,2}|three|four|five)(?:/| times per )day|\b(once|twice) per day")
_RECHARGE = re.compile(rf"(?:usable )?(?:once )?(?:every|per|1/) ?(?P<span>{SPAN}|(?:minute|hour)\b)")
_LETTER = r"(?:so|[abcefps])\b"
_DICE = re.compile(
    rf"(?P<dice>{ROLL}|(?<![+\d])\d{{1,3}}(?= (?:{ABILITY}|{DAMAGE_TYPE}|bleed|{_LETTER}))|(?<=\()\d{{1,2}}(?=\)))"
    rf"(?: (?:points? of )?(?:(?P<ability>{ABILITY})|(?P<type>{DAMAGE_TYPE})|(?P<letter>{_LETTER}))\.?)?"
)
_SHAPES = {"cone": "cone", "line": "line", "radius": "burst", "burst": "burst", "spread": "burst"}
_FILLER = re.compile(
    r"\b(?:damage|drain|cloud|for|half|halves|negates|save|usable|plus|and|ranged|touch|melee|high|tall|creatures?|bleed)\b"
)


class Listed(NamedTuple):
    name: str
    text: str
    values: Entry = {}
    recharge: str = ""
    line: str = ""  # "aura" or "weakness", if that is where it is listed
    rest: str = ""  # the words among its figures that were not understood


def read_listed(entry: str) -> Listed:
    text = entry.lower().strip(" .")[:MAX_ENTRY]
    cut = _NAME_END.search(text)
    if text[:1] in "+-0123456789":  # `+1 on attack rolls against orcs` has no name but itself
        return Listed(text[:80], text)
    name, figures = (text[: cut.start()], text[cut.start() :]) if cut else (text, "")
    return read_figures(name[:80], text, figures)


def read_figures(name: str, text: str, figures: str) -> Listed:
    """Each figure is struck out once it is read, so that none is read twice."""
    values: Entry = {}

    def take(pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        nonlocal figures
        found = re.search(pattern, figures)
        if found:
            figures = figures.replace(found[0], " ", 1)
        return found

    if detail := aside(figures).strip():
        values["detail"] = detail
    if save := re.search(rf"\b{SAVE}(?=:? (?:save )?(?:dc|\d))|(?<=\d ){SAVE}", figures):
        values["save"] = save_name(save[0])
    if found := take(_AS_A_CLASS):
        values[f"{found[2]}_level"] = int(found[1])
    for key, pattern in _NUMBERS.items():
        if found := take(pattern):
            values[key] = int(found[found.lastindex or 1])
    if found := take(_USES):
        values["uses"] = int(amount(found[1] or found[2]))
    if found := take(rf"\b({AMOUNT}) (?:negative )?levels?\b"):
        values["levels"] = int(levels) if (levels := amount(found[1])).isdigit() else levels
    if name == "paralysis" and take(r"\bpermanent\b"):
        values["duration"] = ""
    if name == "explode" and (found := take(rf"({ROLL}) burn|burn ({ROLL})")):
        values["burn"] = amount(found[1] or found[2])
    if take(r"\bnonlethal\b"):
        values["nonlethal"] = 1
    if name.endswith(("grit", " pool")) and (found := take(r"(?<=\()\d{1,2}(?=[),])")):
        values.setdefault("points", int(found[0]))
    recharge = take(_RECHARGE)
    if found := take(SPAN):
        values["duration"] = span(found[0])
    if found := take(FEET):
        values["feet"] = int(found["feet"])
    if found := take(rf"\b(?:{'|'.join(_SHAPES)})\b"):
        values["shape"] = _SHAPES[found[0]]
    if found := take(rf"\b{CONDITION}"):
        values["condition"] = CONDITIONS[found[0]]
    if found := take(rf"\b(?:{'|'.join(SIZES)})\b"):
        values["largest"] = SIZES.index(found[0]) - SIZES.index("medium")
    if found := take(r"(?<=\()([1-9]) (?!(?:con|str|dex|int|wis|cha))([a-z][a-z ]{2,20}?)(?= ?[,+])"):
        values |= {"count": int(found[1]), "attack": found[2]}
    for dice_key, type_key in (("dice", "type"), ("extra", "extra_type")):
        if found := take(_DICE):
            values |= _damage(found, dice_key, type_key)
    if found := take(r"(?<!\w)[+-]\d{1,2}\b(?!d)|^ \d{1,2}$"):
        values["bonus"] = int(found[0])
    rest = re.sub(rf"\bdc \d+|\b{SAVE}", "", _FILLER.sub("", figures))
    wait = span(recharge["span"]) if recharge else ""
    return Listed(name, text, values, wait, rest=" ".join(re.findall(r"\w+", rest)))


def _damage(found: re.Match[str], dice_key: str, type_key: str) -> Entry:
    if found["ability"]:
        # Never a second lot of hit point damage: `6d4 plus 2 Con`.
        key = "dice" if dice_key == "dice" else "ability_dice"
        return {key: amount(found["dice"]), "ability": found["ability"][:3]}
    kind = DAMAGE_TYPES.get(found["type"]) or DAMAGE_LETTERS.get(found["letter"])
    return {dice_key: amount(found["dice"])} | ({type_key: kind} if kind else {})
