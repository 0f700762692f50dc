"""The labels of a stat block. Each is known by its words and by the shape of what follows it, not by its line."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from tablelaw.sheets.sheet import SIZES

MAX_ASIDE = 700  # a bracket that stays open for longer was never closed

TYPES = (
    "aberration", "animal", "construct", "dragon", "fey", "monstrous humanoid", "humanoid", "magical beast", "ooze",
    "outsider", "plant", "undead", "vermin",
)  # fmt: skip

_FIGURE = r"[+-]? ?\d"
_SCORE = r"[+-]? ?\d{1,3}(?![a-z\d]|/day)|\+?-(?![a-z])|none\b|n/a"

# kind: (its spellings, what must follow). These count in any letter case.
_FIGURES = {
    "cr": ("cr", r"\d|-"),
    "xp": ("xp", r"\d"),
    "init": ("init|initiative", _FIGURE),
    "ac": ("ac|armor class", _FIGURE),
    "eac": ("eac", _FIGURE),
    "kac": ("kac", _FIGURE),
    "hp": ("hp|hps|hit points", r"\d"),
    "sp": ("sp|stamina|stamina points", r"\d"),
    "rp": ("rp|resolve|resolve points", r"\d"),
    "fort": ("fort|fortitude", _FIGURE),
    "ref": ("ref|reflex", _FIGURE),
    "will": ("will", _FIGURE),
    "dr": ("dr|damage reduction", r"\d{1,3} ?/"),
    "sr": ("sr|spell resistance", r"\d"),
    "speed": ("speed|spd", r"(?:[a-z]{3,6} )?\d"),
    "space": ("space|reach", r"\d"),
    "str": ("str|strength", _SCORE),
    "dex": ("dex|dexterity", _SCORE),
    "con": ("con|constitution", _SCORE),
    "int": ("int|intelligence", _SCORE),
    "wis": ("wis|wisdom", _SCORE),
    "cha": ("cha|charisma", _SCORE),
    "bab": ("base atk|base attack|base attack bonus|bab", _FIGURE),
    "cmb": ("cmb", _SCORE),
    "cmd": ("cmd", _SCORE),
    "spell_like": ("abilities", r"\((?:cl|caster level) ?\d"),
    "spells": ("spells", r"\((?:cl|caster level) ?\d"),
    "statistics": ("statistics|stats", r"str\b"),
}
# These are also everyday words, so they need a capital or a colon.
_WORDS = {
    "senses": "senses",
    "aura": "aura",
    "defense": "defense|defenses|defence",
    "defensive": "defensive abilities|defensive ability",
    "immune": "immune|immunities|immunity",
    "resist": "resist|resistances|resistance|energy resistance",
    "weaknesses": "weaknesses|weakness",
    "vulnerable": "vulnerability|vulnerabilities|vulnerable",
    "offense": "offense|offence",
    "melee": "melee|melee attack|melee attacks",
    "ranged": "ranged|ranged attack|ranged attacks",
    "multiattack": "multiattack",
    "special_attacks": "special attacks|special attack|offensive abilities",
    "spell_like": "spell-like abilities|spell-like ability",
    "spells": "spells known|spells prepared|extracts prepared|extracts known",
    "tactics": "tactics|before combat|during combat|morale|base statistics",
    "feats": "feats",
    "traits": "traits",
    "skills": "skills",
    "racial": "racial modifiers|racial modifier",
    "languages": "languages|language",
    "sq": "sq|special qualities|other abilities|class features",
    "gear": "gear|combat gear|other gear|equipment|possessions|inventory|augmentations",
    "ecology": "ecology|environment|organization",
    "treasure": "treasure",
    "prose": "special abilities|description",
}
# Only a profile has these, and always with a colon.
_WITH_COLON = {"attacks": "attack|attacks|full attack|weapon|weapons", "gear": "armor|armour|shield|items|magic items"}
_ALSO_WORDS = {"sr", "dr", "sp", "rp", "space", "speed"}  # when spelled out, as the spell `spell resistance` is
# A list may hold these as entries: `Feats Dodge, Multiattack`, `Skills Stealth, Ranged Disarm`.
_ALSO_ENTRIES = {
    "melee",
    "ranged",
    "multiattack",
    "aura",
    "tactics",
    "defense",
    "traits",
    "ecology",
    "treasure",
    "senses",
}

_SPELLINGS: defaultdict[str, list[tuple[str, str, str | None]]] = defaultdict(list)
for _kind, _spellings, _follows in (
    *((kind, words, follows) for kind, (words, follows) in _FIGURES.items()),
    *((kind, words, None) for kind, words in _WORDS.items()),
    *((kind, words, r"(?<=: )[a-z+\d]|(?<=:)[a-z+\d]") for kind, words in _WITH_COLON.items()),
):
    for _words in sorted(_spellings.split("|"), key=len, reverse=True):
        _SPELLINGS[re.split("[ -]", _words)[0]].append((_kind, _words, _follows))

_FIRST_WORDS = frozenset((*_SPELLINGS, *SIZES))
_WORD = re.compile("[a-z]+")
_CASTER = re.compile(
    r"(?:\b(?![IVX]+ )[A-Z][A-Za-z-]+ (?:\([A-Za-z ]+\) )?){1,3}$|(?<=\n)[a-z]+ $"
)  # `Cleric`, `Domain`
_BEFORE_INIT = re.compile(r"(?:(?!\b(?:cr|xp)\b).){0,120}?\binit\b")
_NAMED_AGAIN = re.compile(rf"(?:(?!\binit\b).){{0,120}}?\b(?:{'|'.join(SIZES)}) (?:{'|'.join(TYPES)})\b")
_FEAT = re.compile(r"spell-\s?like\sability\s?(?:,|\((?!cl|caster))", re.IGNORECASE)  # `Quicken Spell-Like Ability`
_BRACKET = re.compile("[()]")
_IDENTITY = re.compile(rf"[a-z]+ (?:\([a-z ]{{1,20}}\) )?(?:[a-z]{{1,12}} )??(?:{'|'.join(TYPES)})\b")
_ALIGNMENT = re.compile(
    r"\b(?:(?:always|usually|often) )?(?:[lnc][gne]|n|tn|any(?: [a-z-]{4,12})?|unaligned|"
    r"(?:lawful|chaotic|neutral|true) (?:good|evil|neutral)|neutral) $"
)


class Label(NamedTuple):
    kind: str
    start: int
    end: int  # where its value starts


def find_labels(text: str) -> list[Label]:
    """Every label outside brackets, in order."""
    flat = text.lower().replace("\n", " ")
    asides = _asides(flat)
    uncapitalised = not any(word in text for word in ("Fort", "FORT", "Str", "STR"))
    labels: list[Label] = []
    position = 0
    for first, start in [(word[0], word.start()) for word in _WORD.finditer(flat) if word[0] in _FIRST_WORDS]:
        if start < position or bisect(asides, start) % 2:
            continue
        label = _identity(text, flat, start) if first in SIZES else _label(text, flat, start, first, uncapitalised)
        if label and label.start >= position:
            if label.kind in ("spells", "spell_like") and (
                caster := _CASTER.search(text, max(position, start - 60), start)
            ):
                label = label._replace(start=caster.start())
            elif label.kind == "senses" and [earlier.kind for earlier in labels[-2:]] == ["identity", "int"]:
                labels[-1] = labels[-1]._replace(kind="init")  # a common misprint
            labels.append(label)
            position = label.end
    return labels


def _label(text: str, flat: str, start: int, first: str, uncapitalised: bool) -> Label | None:
    for kind, match, is_word in _beginning_with(first):
        if found := match(flat, start):
            if is_word and not found[1] and not _stands_out(text, kind, start, uncapitalised):
                return None
            return Label(kind, start, found.end())
    return None


@cache
def _beginning_with(first: str) -> list[tuple[str, Callable[[str, int], re.Match[str] | None], bool]]:
    """Each label's kind, its test, and whether it is an ordinary word too."""
    return [
        (kind, _pattern(words, follows).match, follows is None or (len(words) > 4 and kind in _ALSO_WORDS))
        for kind, words, follows in _SPELLINGS[first]
    ]


def _pattern(words: str, follows: str | None) -> re.Pattern[str]:
    spelling = words.replace(" ", " {1,3}").replace("-", "-? {0,3}")
    if follows is None:
        return re.compile(rf"{spelling}(?![a-z'])( ?:)? {{0,3}}")
    return re.compile(rf"{spelling}(?![a-z])\.?( ?[:=])? {{0,3}}(?={follows})")


def _stands_out(text: str, kind: str, start: int, uncapitalised: bool) -> bool:
    before = text[max(start - 12, 0) : start]
    if kind == "spell_like" and _FEAT.match(text, start):
        return False
    if not text[start].isupper():
        return uncapitalised and (not start or before.endswith(("\n", "; ")) or kind in ("spells", "spell_like"))
    before = before.rstrip()
    if kind in _ALSO_ENTRIES or kind == "resist":
        return not before.endswith(("Feats", "Improved", "Greater", "Spell") + ((",",) if kind != "resist" else ()))
    return True


def _identity(text: str, flat: str, start: int) -> Label | None:
    """The line `CE Large humanoid (giant)`, which is its own value."""
    if not _IDENTITY.match(flat, start):
        return None
    lead = flat[max(start - 40, 0) : start]
    if alignment := _ALIGNMENT.search(lead):
        start -= len(alignment[0])
    elif not _BEFORE_INIT.match(flat, start) or _NAMED_AGAIN.match(flat, start + 4):
        return None  # a name, such as `Large Herd Animal`, or prose
    return Label("identity", start, start)


def _asides(text: str) -> list[int]:
    """Where the outermost brackets open and close, in turn."""
    edges: list[int] = []
    opened: list[int] = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] == "(":
            opened.append(bracket.start())
        elif opened and bracket.start() - (start := opened.pop()) <= MAX_ASIDE:
            while edges and edges[-1] > start:
                edges.pop()
            edges += (start, bracket.start())
    return edges
