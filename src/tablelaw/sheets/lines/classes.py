"""Class names, and lines such as `Male elf fighter 2/wizard (abjurer) 5`."""

import re

from tablelaw.sheets.lines.phrases import unbracketed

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
    "master chymist, master spy, nature warden, rage prophet, stalwart defender, unchained monk"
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
_REWRITTEN = "barbarian|monk|rogue|summoner"
_UNCHAINED = re.compile(
    rf"\bunchained ({_REWRITTEN})\b|\b({_REWRITTEN})(?: ?\(unchained\b[^()]{{0,60}}\)|,? unchained\b)"
)


def _unchained_first(found: re.Match[str]) -> str:
    return f"unchained {found[1] or found[2]}"


def unchained_warnings(text: str, classes: dict[str, int]) -> list[str]:
    """Of these classes, those that the text has in their unchained form, whose features differ."""
    if "unchained" not in text.lower():
        return []
    named = {found[1] or found[2] for found in _UNCHAINED.finditer(text.lower())}
    core = [
        f"The unchained {name} has the core {name}'s features here." for name in classes if name in named - {"monk"}
    ]
    own = "The unchained monk has only the features that its sheet names, and those work as the core monk's do."
    return core + [own] * ("unchained monk" in classes)


def read_classes(text: str) -> dict[str, int]:
    """Class levels in the order given. A class that is not known counts only when joined to the one before it."""
    text = unbracketed(_UNCHAINED.sub(_unchained_first, " ".join(text[:400].lower().split())))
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
