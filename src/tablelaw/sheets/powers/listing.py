"""The abilities that a sheet names: in its lists of special attacks, qualities and auras, and on its attacks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tablelaw.sheets.lines.phrases import split
from tablelaw.sheets.powers.figures import Listed, read_figures, read_listed
from tablelaw.sheets.powers.own.outcomes import read_outcomes
from tablelaw.sheets.powers.words import ABILITY_NAMES, AMOUNT, Entry, attacks_of
from tablelaw.sheets.sheet import Sheet

_NOTE = re.compile(r"(aura|weakness)(?:es)?:? (.*)", re.IGNORECASE)
_LIST_OF_FEATURES = re.compile(
    r"\b(?:performance|music|rage powers?|talents?|hexes|discoveries|revelations|exploits?|improvisations?|"
    r"magus arcana|hacks?|(?:ninja|mechanic) tricks?|deeds|gear boosts?|style techniques?|connection powers?)$"
    r"|^(?:major |grand )?(?:hex|discovery|revelation)$"
)
_KIND = re.compile(r" ?\((?:ex|su|sp)\)", re.IGNORECASE)
_CLASS_AURAS = ("courage", "resolve", "justice", "faith", "righteousness")
_RENAMED = {"br. weapon": "breath weapon", "b. weapon": "breath weapon", "improved grab": "grab", "bombs": "bomb"}
_RENAMED |= {"mercies": "mercy", "favored enemies": "favored enemy", "favored terrains": "favored terrain"}
_RENAMED |= {"judgement": "judgment", "flurry": "flurry of blows", "ki": "ki pool"}
_RENAMED |= {"bardic music": "bardic performance"}
_BLEED = re.compile(rf"({AMOUNT}) (?:points? of )?bleed(?: damage)?")
# These have fields of their own.
_READ_ELSEWHERE = re.compile(
    r"(?:fast healing|regeneration) \d|vulnerab\w+ (?:to )?(?:acid|cold|electricity|fire|sonic)$"
    r"|other end |range \d+ ft"
)


class Rider(NamedTuple):
    listed: Listed
    weapons: list[str]
    outcomes: list[Entry]  # where its words are the whole rule: `1d4 Con drain`


def listed_abilities(sheet: Sheet) -> Iterator[Listed]:
    entries = []
    for entry in sheet.special:
        label, _, aura = entry.partition(": ")  # as an export names it
        if label != "sense":
            entries.append((aura, label) if label == "aura" and aura else (entry, ""))
    for note in filter(None, map(_NOTE.match, sheet.notes)):
        entries += [(entry, note[1].lower()) for entry in split(note[2])]
    for entry, line in entries:
        if _READ_ELSEWHERE.match(entry.lower()):
            continue
        listed = read_listed(_KIND.sub("", entry))
        name = f"aura of {listed.name}" if line == "aura" and listed.name in _CLASS_AURAS else listed.name
        yield listed._replace(name=_RENAMED.get(name, name), line=line)
        if _LIST_OF_FEATURES.search(listed.name):
            for member in map(read_listed, split(listed.values.get("detail", ""))):
                if member.name == "distraction":  # a bard's, which is not a swarm's
                    yield member._replace(name="distracting performance")
                elif not member.name.endswith(" action"):
                    yield member


def riders(sheet: Sheet) -> list[Rider]:
    """Each different rider once, with the attacks that carry it."""
    carried: dict[str, list[str]] = {}
    for attack in attacks_of(sheet):
        explodes = attack.riders and attack.riders[0].lower().startswith("explode ")
        unbracketed = explodes and attack.riders[0][8:9].isdigit()  # `explode 20 ft., entangled 2 rounds [DC 19]`
        for text in [", ".join(attack.riders)] if unbracketed else attack.riders:
            weapons = carried.setdefault(text.lower(), [])
            if attack.name not in weapons:
                weapons.append(attack.name)
    return [_rider(text, weapons) for text, weapons in carried.items() if not _READ_ELSEWHERE.match(text)]


def _rider(text: str, weapons: list[str]) -> Rider:
    if bleed := _BLEED.fullmatch(text):
        return Rider(read_figures("bleed", text, f"({bleed[1]})"), weapons, [])
    found, end = read_outcomes(text)
    if end == len(text) and found and "ability" in found[0]:
        name = f"{ABILITY_NAMES[found[0]['ability']]} {'drain' if 'drain' in found[0] else 'damage'}"
        return Rider(Listed(name, text), weapons, found)
    listed = read_listed(text)
    plain = end == len(text) and all("for" in outcome for outcome in found)  # `dazzled 1 round`
    return Rider(listed._replace(name=_RENAMED.get(listed.name, listed.name)), weapons, found if plain else [])
