"""Class names, and lines such as `Male elf fighter 2/wizard (abjurer) 5`."""

import re

from tablelaw.sheets.phrases import unbracketed

# ruff: noqa: SIM905 (one word to a line would fill pages)
STARFINDER_CLASSES = frozenset(
    "biohacker envoy evolutionist mechanic mystic nanocyte operative precog solarian soldier technomancer vanguard "
    "witchwarper".split()
)
_SCHOOLS = "abjurer conjurer diviner enchanter evoker illusionist necromancer transmuter universalist".split()
_CLASSES = (
    "adept, alchemist, antipaladin, arcanist, aristocrat, barbarian, bard, bloodrager, brawler, cavalier, cleric, "
    "commoner, druid, expert, fighter, gunslinger, hunter, inquisitor, investigator, kineticist, magus, medium, "
    "mesmerist, monk, ninja, occultist, oracle, paladin, psychic, ranger, rogue, samurai, shaman, shifter, skald, "
    "slayer, sorcerer, spiritualist, summoner, swashbuckler, vigilante, warpriest, warrior, witch, wizard, "
    "arcane archer, arcane trickster, assassin, dragon disciple, duelist, eldritch knight, loremaster, "
    "mystic theurge, pathfinder chronicler, shadowdancer, battle herald, holy vindicator, horizon walker, "
    "master chymist, master spy, nature warden, rage prophet, stalwart defender"
).split(", ")
_KNOWN = re.compile(rf"\b({'|'.join(sorted([*_CLASSES, *_SCHOOLS, *STARFINDER_CLASSES], key=len, reverse=True))})\b")
_LEVEL = re.compile(r"([a-z][a-z' -]{1,60}?) ?(?:level |lvl )?(\d{1,2})(?![\d.]|st|nd|rd|th)")
_JOINERS = ("/", "//", ",", "+", "&")
# What else a tagline gives a number.
_NO_CLASS = re.compile(
    r"[a-z]{1,3}|.*\b(?:level|points?|speed|age|stamina|resolve|wounds|vigor|init|initiative|perception|perc|fort|"
    r"will|touch|height|weight|tier|rank|grit|panache|hp|ac)"
)
_LEVEL_FIRST = re.compile(r"(?:level|lvl) (\d{1,2})\b|\b(\d{1,2})(?:st|nd|rd|th)[ -]level")


def read_classes(text: str) -> dict[str, int]:
    """Class levels in the order given. A class that is not known counts only when joined to the one before it."""
    text = unbracketed(" ".join(text[:400].lower().split()))
    classes: dict[str, int] = {}
    end = 0
    for found in _LEVEL.finditer(text):
        words, level = found[1].strip(), int(found[2])
        known = _KNOWN.findall(words.partition(" of ")[0])
        joined = classes and text[end : found.start()].strip() in _JOINERS and not _NO_CLASS.fullmatch(words)
        if level and (known or joined):
            name = _usual(known[-1] if known else words)
            classes[name] = classes.get(name, 0) + level
            end = found.end()
    if not classes and (first := _LEVEL_FIRST.search(text)) and (named := _KNOWN.search(text, first.end())):
        classes[_usual(named[1])] = int(first[1] or first[2])
    return classes


def names_class(text: str) -> bool:
    return bool(_KNOWN.search(text.lower()))


def _usual(name: str) -> str:
    return "wizard" if name in _SCHOOLS else name
