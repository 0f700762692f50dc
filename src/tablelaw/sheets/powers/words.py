"""The words that abilities are printed in, as patterns over lower-case text, and what each stands for."""

import re
from collections.abc import Iterable
from typing import Any

from tablelaw.sheets.lines.phrases import ENERGIES, unbracketed
from tablelaw.sheets.sheet import ABILITIES, PHYSICAL, Attack, Sheet

Entry = dict[str, Any]  # a power or one of its outcomes, as plain data

ROLL = r"[1-9]\d?d[1-9]\d{0,2}(?: ?[+-] ?\d{1,3}(?![\dd]))?"
NUMBERS = {"a": 1, "an": 1, "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4, "five": 5, "six": 6}
NUMBERS |= {"seven": 7, "eight": 8, "nine": 9, "ten": 10}
AMOUNT = rf"(?:{ROLL}|[1-9]\d{{0,2}}|one|two|three|four|five|six|ten)"
SPAN = rf"(?:{AMOUNT}|an?) (?:full )?(?:round|minute|min|hour|day|week)s?\b"
FEET = r"(?<![\d,])(?P<feet>\d{1,4})[- ]?(?:feet|foot|ft\b\.?)"
SAVE = r"(?:fortitude|fort|reflex|ref|will)\b"

ABILITY_NAMES = dict(
    zip(ABILITIES, ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), strict=True)
)
ABILITY = rf"(?:{'|'.join((*ABILITY_NAMES.values(), *ABILITIES))})\b"

DAMAGE_TYPES = {name: name.removesuffix(" energy") for name in (*ENERGIES, *PHYSICAL)}
DAMAGE_TYPES |= dict.fromkeys(("electrical", "electric", "elect"), "electricity") | {"neg. energy": "negative"}
DAMAGE_TYPES |= dict.fromkeys(("divine", "holy", "unholy", "sacred", "profane"), "divine")
DAMAGE_TYPE = rf"(?:{'|'.join(map(re.escape, DAMAGE_TYPES))})\b"

_CONDITIONS = (
    "asleep", "blinded", "confused", "cowering", "dazed", "dazzled", "deafened", "entangled", "exhausted", "fascinated",
    "fatigued", "flat-footed", "frightened", "nauseated", "off-kilter", "off-target", "panicked", "paralyzed",
    "petrified", "prone", "shaken", "sickened", "slowed", "staggered", "stunned", "unconscious",
)  # fmt: skip
CONDITIONS = {name: name for name in _CONDITIONS} | {
    "blind": "blinded", "blindness": "blinded", "confusion": "confused", "cower": "cowering", "cowers": "cowering",
    "deaf": "deafened", "deafness": "deafened", "entangle": "entangled", "exhaustion": "exhausted",
    "fatigue": "fatigued", "nausea": "nauseated", "paralysis": "paralyzed", "unconsciousness": "unconscious",
    "turn to stone": "petrified", "turned to stone": "petrified", "turns to stone": "petrified",
    "lose consciousness": "unconscious", "sleep": "asleep", "flee in panic": "panicked",
    "turned permanently to stone": "petrified", "turn permanently to stone": "petrified",
}  # fmt: skip
CONDITION = rf"(?:{'|'.join(CONDITIONS)})\b"
INFLICTED = {
    "blinds": "blinded", "confuses": "confused", "dazes": "dazed", "dazzles": "dazzled", "deafens": "deafened",
    "entangles": "entangled", "fascinates": "fascinated", "frightens": "frightened", "nauseates": "nauseated",
    "paralyzes": "paralyzed", "sickens": "sickened", "staggers": "staggered", "stuns": "stunned",
}  # fmt: skip
INFLICTS = rf"(?:{'|'.join(INFLICTED)})\b"

_UNITS = {"round": "r", "min": "m", "minute": "m", "hour": "h", "day": "d"}
_PLURALS = {"hooves": "hoof", "teeth": "tooth", "feet": "foot", "elves": "elf", "dwarves": "dwarf"}


def amount(text: str) -> str:
    """Dice or a number, as the dice roller takes it."""
    return str(NUMBERS.get(text, text.replace(" ", "")))


def span(text: str) -> str:
    """`1d4+1 rounds` as `1d4+1r`."""
    count, _, unit = text.replace(" full", "").removesuffix("s").rpartition(" ")
    count = amount(count or "1")
    if unit == "week":
        return f"{7 * int(count)}d" if count.isdigit() else f"({count})*7d"
    return count + _UNITS[unit]


def save_name(word: str) -> str:
    return "fort" if word.startswith("fort") else "ref" if word.startswith("ref") else "will"


def singular(word: str) -> str:
    if word in _PLURALS:
        return _PLURALS[word]
    if word.endswith(("ches", "shes", "sses")):
        return word[:-2]
    return word if word.endswith(("ss", "us")) else word.removesuffix("s")


def attacks_of(sheet: Sheet) -> tuple[Attack, ...]:
    return (*sheet.melee, *sheet.ranged, *sheet.multiattack)


def attacks_named(text: str, attacks: Iterable[Attack]) -> list[str]:
    """The attacks that a phrase such as `bite or claw` speaks of. An attack is known by its last word."""
    words = set(map(singular, re.findall(r"[a-z]+", text)))
    found = []
    for attack in attacks:
        own = re.findall(r"[a-z]+", unbracketed(attack.name).lower())
        if own and (singular(own[-1]) in words or (own[0] == "tail" and "tail" in words)):
            found.append(attack.name)
    return list(dict.fromkeys(found))
