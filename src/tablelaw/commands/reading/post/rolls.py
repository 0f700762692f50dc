"""Reading a player's forum post: which roll each of its dice is for, and which points it says are spent."""

import re
from collections.abc import Collection
from typing import NamedTuple

from tablelaw.dice import parse, read_pasted
from tablelaw.dice.pasted import Pasted
from tablelaw.errors import Refusal
from tablelaw.text import one_line

MAX_POST_CHARACTERS = 100_000
MAX_ROLLS = 200
MAX_MENTIONS = 20  # of points

_QUOTED = r"(?ims)\[quote\b(?:(?!\[quote\b).)*?\[/quote\]|^>[^\n]*"
_D20 = {
    "confirm": r"confirm|\bcrit|threat",
    "reroll": r"re-?roll|\bluck\b",
    "parry": r"parry",
    "save": r"\bsav(?:e|ing)\b|\b(?:fort|fortitude|ref|reflex|will)\b",
    "umd": r"\bumd\b|use magic device",
    "": r"\binit",
}
_OTHER = {"action": r"action (?:point|die)", "miss": r"miss|conceal", "fumble": r"fumble", "healing": r"heal|cure"}
_EXTRA = r"sneak|extra|precision|bane|holy|flaming|frost|shock|corrosive|vicious"
_HEDGED = r"(?i)\b(?:if|unless|not|no|never|keep\w*|would|might|may|could|should)\b|n['’]t\b|\?"
_SPENDS = r"(?i)\b(?:spen[dt]|us(?:e|ing)|burn|add|pay)"
_SPENT_ON = ("damage", "attack", "confirm", "save", "check", "parry")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


class Placed(NamedTuple):
    label: str  # as entered dice call it; empty for a roll that is for nothing known
    blow: int  # counted from 1, or 0 before any attack
    roll: Pasted


class Spend(NamedTuple):
    point: str
    label: str  # of the roll that it is spent on
    blow: int


class PostRead(NamedTuple):
    text: str  # less what it quotes
    rolls: list[Placed]
    spends: list[Spend]
    flags: list[str]


def read_post(text: str, points: Collection[str], skills: Collection[str], bare: str = "attack") -> PostRead:
    """`bare` is what a d20 is for when its label does not say."""
    if len(text) > MAX_POST_CHARACTERS:
        raise Refusal(f"The post is over the limit of {MAX_POST_CHARACTERS:,} characters.")
    text = re.sub(_QUOTED, "", text)
    found = read_pasted(text)
    if not found:
        raise Refusal("The post has no finished roll, such as 'Attack: 1d20 + 7 ⇒ (11) + 7 = 18'. Copy it as it shows.")
    if len(found) > MAX_ROLLS:
        raise Refusal(f"The post is over the limit of {MAX_ROLLS} rolls.")
    rolls: list[Placed] = []
    for roll in found:
        blow = rolls[-1].blow if rolls else 0
        has_damage = any((each.label, each.blow) == ("damage", blow) for each in rolls)
        label = _label(roll, skills, has_damage, bare)
        rolls.append(Placed(label, blow + (label == "attack"), roll))
    flags = [flag for roll in found if (flag := _bad_sum(roll))]
    return PostRead(text, rolls, _spends(text, rolls, points, flags), flags)


def _label(roll: Pasted, skills: Collection[str], has_damage: bool, bare: str) -> str:
    words = roll.label.lower()
    sides = parse(roll.expression).sides
    if sides[:1] == (20,) and not re.search("damage|dmg", words):
        if skill_in(roll, skills) or re.search(r"\bcheck\b", words):
            return "check"
        named = [label for label, pattern in _D20.items() if re.search(pattern, words)]
        if re.search(r"attack|\bhit\b", words) and named[:1] in ([], ["save"]):
            return "attack"
        return named[0] if named else bare
    if named := [label for label, pattern in _OTHER.items() if re.search(pattern, words) and "damage" not in words]:
        return named[0]
    if 100 in sides:
        return "miss"
    if re.search(r"re-?roll", words):
        return "reroll"
    more = has_damage and not re.search(r"\bcrit", words)
    return "extra" if more and (re.search(_EXTRA, words) or not roll.bonus) else "damage"


def skill_in(roll: Pasted, skills: Collection[str]) -> str:
    words = " ".join(re.findall(r"\w+", roll.label.lower()))
    named = [skill for skill in skills if words.startswith(skill.replace("-", " "))]
    return max(named, key=len, default="")


def _bad_sum(roll: Pasted) -> str:
    faces = iter(roll.faces)
    if not roll.faces or not all(1 <= face <= sides for face, sides in zip(roll.faces, roll.sides, strict=True)):
        return ""
    try:
        total = parse(roll.expression).roll(lambda _: next(faces, 1)).total
    except Refusal:
        return ""
    return (
        "" if total == roll.total else f"The post gives {roll.expression} as {roll.total}, but its dice make {total}."
    )


def _spends(text: str, rolls: list[Placed], points: Collection[str], flags: list[str]) -> list[Spend]:
    names = "|".join(map(re.escape, points)) or "(?!)"
    mentions = list(re.finditer(rf"(?i)\b({names})(?=[ -](?:points?|pts?|re-?roll|die)\b|\)?:)", text))
    if len(mentions) > MAX_MENTIONS:
        raise Refusal(f"The post names points over {MAX_MENTIONS} times. Enter its dice with --dice.")
    spends: list[Spend] = []
    for mention in mentions:
        start, end = text.rfind("\n", 0, mention.start()) + 1, (text + "\n").find("\n", mention.end())
        first, last = len(read_pasted(text[:start])), len(read_pasted(text[:end]))
        labelled = next((at for at in range(first, last) if mention[1] in rolls[at].roll.label), None)
        if labelled is None:
            words = re.split(r"[.!] ", text[start : mention.start()])[-1]
            words += re.split(r"[.!] ", text[mention.start() : end])[0]
            if not re.search(_SPENDS, words):
                continue
        else:
            words, last = rolls[labelled].roll.label, labelled + 1
        if re.search(_HEDGED, words):
            flags.append(f"Not taken as a spend, since it is not plainly one: '{one_line(words)[:100]}'")
        elif roll := _spent_on(words.lower(), rolls, last):
            spends.append(Spend(mention[1].lower(), roll.label, roll.blow))
    return list(dict.fromkeys(spends))


def _spent_on(words: str, rolls: list[Placed], seen: int) -> Placed | None:
    """Of the rolls that the words could mean: the one they count out, the latest before them, or else the first."""
    kinds = [kind for kind in _SPENT_ON if re.search(rf"\b{kind}", words)] or _SPENT_ON[1:]
    fitting = [each for each in rolls if each.label in kinds]
    counted = [each for each, nth in zip(fitting, _ORDINALS, strict=False) if re.search(rf"\b{nth}\b", words)]
    before = [each for each in reversed(rolls[:seen]) if each.label in kinds]
    return next(iter([*counted, *before, *fitting]), None)
