"""Bonuses that hold only against some things: `+2 vs. enchantments`, `+4 dodge bonus to AC vs. giants`."""

import re

from tablelaw.sheets.powers.own.victims import DESCRIPTORS
from tablelaw.sheets.powers.words import Entry, singular
from tablelaw.sheets.sheet import Sheet

_NOTE = re.compile(r"(saves|fort|ref|will|ac) (.*\b(?:vs|against)\b.*)")
_BONUS = re.compile(
    r"(?P<amount>[+-]\d{1,2}) (?:(?P<type>[a-z]{4,12}) )??(?:bonus )?(?:(?:to|on) (?:ac|saves|saving throws) )?"
    r"(?:vs\.?|against) (?P<foes>[^+;()]{1,120})"
)
TO_AC = re.compile(r"bonus to ac (?:vs|against)")
_HATRED = re.compile(r"(\+\d) (?:on|to) attack(?: rolls)? (?:vs\.?|against) ([a-z]+) and ([a-z]+) humanoids")
_TYPES = (
    "alchemical", "circumstance", "competence", "deflection", "dodge", "insight", "luck", "morale", "profane",
    "racial", "resistance", "sacred",
)  # fmt: skip
_AGAINST = {
    *DESCRIPTORS, "spell", "spell-like", "supernatural", "trap", "ranged", "good", "evil", "lawful", "chaotic",
    "acid", "cold", "electricity", "fire", "fey", "giant", "undead", "dragon", "aberration", "orc", "goblinoid",
}  # fmt: skip
_STATS = {"saves": "save", "ac": "ac"}
_PADDING = re.compile(r"\b(?:effects?|abilities|opponents|creatures|foes|weapons|attacks)\b")


def read_bonuses(sheet: Sheet) -> dict[str, Entry]:
    """A power for the saves and one for AC, each with standing modifiers."""
    lines = [(note[1], note[2]) for note in map(_NOTE.match, map(str.lower, sheet.notes)) if note]
    lines += [("ac", entry) for entry in sheet.special if TO_AC.search(entry)]
    powers: dict[str, Entry] = {}
    for stat, text in lines:
        name = "armor class bonuses" if stat == "ac" else "save bonuses"
        power = powers.setdefault(name, {"like": "", "modifiers": [], "played": "full", "text": ""})
        power["text"] = f"{power['text']}; {stat} {text}" if power["text"] else text
        bonuses = list(_BONUS.finditer(text[:600]))
        whole = len(bonuses) == len(re.findall(r"[+-]\d", text))
        for bonus in bonuses:
            modifier, understood = _modifier(bonus, stat, sheet)
            whole = whole and understood
            if modifier and modifier not in power["modifiers"]:
                power["modifiers"].append(modifier)
        power["played"] = power["played"] if whole else "partly"
    return _hatreds(sheet) | {
        name: power if power["modifiers"] else {"played": "text", "text": power["text"]}
        for name, power in powers.items()
    }


def _hatreds(sheet: Sheet) -> dict[str, Entry]:
    """`+1 on attack rolls against goblinoid and orc humanoids`"""
    powers: dict[str, Entry] = {}
    for found in filter(None, map(_HATRED.fullmatch, sheet.special)):
        foes = " or ".join(f"other.{foe.replace('dwarven', 'dwarf')}" for foe in found.groups()[1:])
        powers[found[0]] = {"like": "", "modifiers": [f"{found[1]} racial attack if {foes}"], "text": found[0]}
    return powers


def _modifier(bonus: re.Match[str], stat: str, sheet: Sheet) -> tuple[str, bool]:
    """One modifier for the whole list, so that a poison spell does not earn it twice."""
    foes = [singular(foe.strip(" .")) for foe in re.split(r",|\band\b|\bor\b", _PADDING.sub("", bonus["foes"]))]
    known = [foe for foe in foes if foe in _AGAINST]
    amount, kind = int(bonus["amount"]), {"deflect": "deflection"}.get(bonus["type"], bonus["type"])
    if stat in sheet.saves:  # in brackets after one save, it is that save's total
        amount -= sheet.saves[stat]
    words = [f"{amount:+}", *([kind] if kind in _TYPES else []), _STATS.get(stat, f"save.{stat}")]
    clause = " or ".join(f"against.{foe}" for foe in known)
    return f"{' '.join(words)} if {clause}" if known else "", len(known) == len(list(filter(None, foes)))
