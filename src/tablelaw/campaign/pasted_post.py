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
_HEDGED = (
    r"\b(?:if|unless|not|no|never|save|saving|keep|keeping|would|might|may|could|should|left|remaining)\b|n['’]t\b|\?"
)
_SPENDS = r"\b(?:spen[dt]|us(?:e|ing)|burn|add|pay)"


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


def read_post(text: str, points: Collection[str], skills: Collection[str]) -> PostRead:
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
        label = _label(roll, skills, any((each.label, each.blow) == ("damage", blow) for each in rolls))
        rolls.append(Placed(label, blow + (label == "attack"), roll))
    flags = [flag for roll in found if (flag := _bad_sum(roll))]
    return PostRead(text, rolls, _spends(text, rolls, points, flags), flags)


def _label(roll: Pasted, skills: Collection[str], has_damage: bool) -> str:
    words = roll.label.lower()
    sides = parse(roll.expression).sides
    if sides[:1] == (20,) and not re.search("damage|dmg", words):
        if skill_in(roll, skills) or re.search(r"\bcheck\b", words):
            return "check"
        named = [label for label, pattern in _D20.items() if re.search(pattern, words)]
        return named[0] if named and (named[0] != "save" or not re.search("attack|hit", words)) else "attack"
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
    """A point goes on the d20 that it is named beside, or else the latest before it, or else the first."""
    if not points:
        return []
    names = "|".join(map(re.escape, points))
    mentions = list(re.finditer(rf"(?i)\b({names})(?=[ -](?:points?|pts?|re-?roll|die)\b|\)?:)", text))
    if len(mentions) > MAX_MENTIONS:
        raise Refusal(f"The post names points over {MAX_MENTIONS} times. Enter its dice with --dice.")
    spends: list[Spend] = []
    for mention in mentions:
        start, end = text.rfind("\n", 0, mention.start()) + 1, (text + "\n").find("\n", mention.end())
        sentence = re.split(r"[.!] ", text[start : mention.start()])[-1]
        sentence += re.split(r"[.!] ", text[mention.start() : end])[0]
        seen = rolls[: len(read_pasted(text[:end]))]
        beside = [each for each in seen[len(read_pasted(text[:start])) :] if mention[1] in each.roll.label]
        if not beside and not re.search(f"(?i){_SPENDS}", sentence):
            continue
        if re.search(
            f"(?i){_HEDGED}",
            beside[0].roll.label.replace("save", "")
            if beside
            else re.sub(r"(?i)(the|my|this|that) (\w+ )?sav", "", sentence),
        ):
            flags.append(f"Not taken as a spend, since it is not plainly one: '{one_line(sentence)[:100]}'")
            continue
        kinds = (
            ("damage",)
            if "damage" in sentence.lower() and not beside
            else ("attack", "confirm", "save", "check", "parry")
        )
        earlier = rolls[: rolls.index(beside[0]) + 1] if beside else seen
        fitting = [each for each in reversed(earlier) if each.label in kinds] or [r for r in rolls if r.label in kinds]
        if beside and beside[0].label == "damage":
            fitting = beside
        spends += [Spend(mention[1].lower(), each.label, each.blow) for each in fitting[:1]]
    return list(dict.fromkeys(spends))
