"""Whom an ability in prose reaches, and who is proof against it."""

import re

from tablelaw.sheets.powers.own.prose import Prose
from tablelaw.sheets.powers.words import FEET, SPAN, Entry, singular, span

DESCRIPTORS = (
    "mind-affecting", "fear", "poison", "disease", "curse", "death", "sleep", "paralysis", "sonic", "gaze", "charm",
    "compulsion", "emotion", "pain", "language-dependent", "sense-dependent", "light", "polymorph", "petrification",
    "enchantment", "illusion", "necromancy", "transmutation", "evocation", "abjuration", "conjuration", "divination",
)  # fmt: skip

_AREA = re.compile(
    rf"{FEET}(?:[- ]long)?[- ](?:radius[- ])?(?P<shape>cone|conical|line|radius|burst|spread|emanation|aura)\b"
    rf"|radius of {FEET.replace('feet>', 'radius>')}"
)
_SHAPES = {"cone": "cone", "conical": "cone", "line": "line"}
_WITHIN = re.compile(rf"(?P<how>\bwithin|\brange(?: of)?|,) {FEET}(?! (?:wide|high|tall|long|across|deep))")
_MANY = re.compile(r"\b(?:all|each|every|any|anyone|anything|creatures|those|foes|enemies|opponents)\b(?! round)")
_ONE = re.compile(r"\b(?:single|one) (?:living )?(?:creature|target|foe|opponent)\b")
_NATURE = re.compile(
    r"\bthis(?: ability| effect| attack| aura| gaze)? is "
    r"(?:an? |both an? )?([a-z, -]{3,90}?) (?:[ae]ffect|attack|ability)\b"
)
_IMMUNITY = re.compile(
    r"\b(?:immune to|(?:cannot|can't|can not) be (?:affected|subject)|not subject to|unaffected by)[^.]{0,110}? "
    rf"for (?:the next )?({SPAN})"
)
_SAVED = re.compile(r"\b(?:saves?|saved|succeeds?|success\w*|saving throw)\b")
_EITHER_WAY = re.compile(r"\b(?:whether|regardless)\b|\baffected by [a-z ]{3,20} or (?:that|who) ")
_KIND = r"(?P<kind>[a-z'-]+(?: [a-z'-]+){0,2}?)"
_EXCEPT = re.compile(
    rf"(?:\bnon-?|\(?\b(?:except(?: for)?|other than|aside from|save for) (?:an)?(?:other )?){_KIND}"
    r"(?:\)|(?= (?:creatures?|within|in|that|who|must|caught|struck)\b))"
)
_ARE_IMMUNE = re.compile(
    rf"(?:^|(?<=\. ))(?:other )?{_KIND}(?: creatures)? are immune to this(?: effect| ability| attack| aura)?(?=\.|$)"
)
_KINDS = (
    "good", "evil", "lawful", "chaotic", "aberration", "animal", "construct", "dragon", "fey", "ooze", "outsider",
    "plant", "undead", "vermin", "elf", "dwarf",
)  # fmt: skip
_FEW_DICE = re.compile(
    r"\b(?:with|of) (\d{1,2}) (?:(?:hd|hit dice) or (?:less|fewer)|or (?:less|fewer) (?:hd|hit dice))"
)


def read_targets(prose: Prose, end: int) -> Entry:
    targets: Entry = {}
    opening, closing = prose.sentence_at(end - 1)
    if area := prose.take(_AREA, end=closing):
        shape = _SHAPES.get(area["shape"], "burst")
        targets = {"shape": shape, "size": int(area["feet"] or area["radius"])}
    if within := _WITHIN.search(prose.text, 0, closing):
        lead = prose.text[prose.sentence_at(within.start())[0] : within.start()]
        feet = int(within["feet"])
        if not area and within["how"] == "within" and _MANY.search(lead) and not _ONE.search(lead):
            prose.mark(*within.span())
            targets = {"shape": "burst", "size": feet}
        elif not area or (within["how"] != "within" and targets["shape"] == "burst"):
            prose.mark(*within.span())
            targets["range"] = feet
    if "shape" not in targets and _MANY.search(prose.text, opening, end) and not _ONE.search(prose.text, 0, end):
        targets["count"] = 0
    only = []
    if re.search(r"(?<!non-)\bliving (?:creature|opponent|target|foe)", prose.text[opening:end]):
        only.append("target.living")
    if not re.search(r"\b(?:more than|or more)\b", prose.text) and (few := prose.take(_FEW_DICE, opening, end)):
        only.append(f"target.level <= {few[1]}")
    only += _exempt(prose, opening, end)
    return targets | ({"if": list(dict.fromkeys(only))} if only else {})


def _exempt(prose: Prose, opening: int, end: int) -> list[str]:
    """`all creatures except demons`, `Other marsh horrors are immune to this effect.`"""
    clauses, name = [], prose.sheet.name.lower().replace("’", "'")
    for found in (*_EXCEPT.finditer(prose.text, opening, end), *_ARE_IMMUNE.finditer(prose.text)):
        kind = singular(found["kind"])
        if kind in _KINDS or (kind in prose.sheet.subtypes and kind != name):
            clauses.append(f"not target.{kind}")
        elif kind in (singular(name), *name.split()[-1:]):
            clauses.append("not target.alike")
        else:
            continue
        prose.mark(*found.span())
    return clauses


def read_descriptors(prose: Prose) -> list[str]:
    descriptors: list[str] = []
    for found in _NATURE.finditer(prose.text):
        words = re.findall(r"[a-z-]+", found[1].replace("mind affecting", "mind-affecting"))
        descriptors += [word for word in words if word in DESCRIPTORS]
        if set(words) <= {*DESCRIPTORS, "and", "a", "an"}:
            prose.mark(*found.span())
    return list(dict.fromkeys(descriptors))


def with_immunity(prose: Prose, save: Entry) -> list[Entry]:
    """`A creature that saves is immune to it for 24 hours`; or any creature, whether or not it saves."""
    found = _IMMUNITY.search(prose.text)
    if not found or not _SAVED.search(sentence := prose.sentence(found.start())):
        return [save]
    lasts = span(found[1])
    either_way = _EITHER_WAY.search(sentence)
    if not either_way and re.search(r"\b(?:fails?|failed|or)\b", sentence):
        prose.doubt()
        if "fail" in sentence and "succe" not in sentence:
            return [save]
    prose.mark(prose.sentence_at(found.start())[0], found.end())
    return [save, {"spare": lasts}] if either_way else [save | {"immunity": lasts}]
