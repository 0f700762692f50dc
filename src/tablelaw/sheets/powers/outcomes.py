"""What befalls a victim, from a phrase such as `take 2d6 points of fire damage and be dazed for 1 round`."""

import re
from typing import NamedTuple

from tablelaw.sheets.powers.words import (
    ABILITY,
    AMOUNT,
    CONDITION,
    CONDITIONS,
    DAMAGE_TYPE,
    DAMAGE_TYPES,
    INFLICTED,
    INFLICTS,
    SPAN,
    Entry,
    amount,
    span,
)

_JOINER = re.compile(r",? (?:and|plus) (?:also |then )?|, ")
_TAKES = r"(?:(?:immediately |also )?(?:(?:tak|caus)(?:es?|ing)|(?:suffer|gain|deal|inflict|bestow)(?:s|ing)?) )?"
_POINTS = rf"{_TAKES}(?P<amount>{AMOUNT}) (?:points? (?:of )?)?"
_DAMAGE = re.compile(rf"{_POINTS}(?P<nonlethal>nonlethal )?(?:(?P<type>{DAMAGE_TYPE})(?: damage)?|damage\b)")
_ABILITY = re.compile(
    rf"{_POINTS}(?:permanent )?(?P<abilities>{ABILITY}(?:(?:,| and|, and) {ABILITY}){{0,5}})(?: (?P<how>damage|drain))?"
)
_LEVELS = re.compile(rf"{_TAKES}(?P<amount>{AMOUNT}|a) (?P<permanent>permanent )?negative levels?")
_BLEED = re.compile(rf"{_POINTS}bleed(?: damage)?")
_BURNING = re.compile(rf"(?:gains? the burning condition|catch(?:es)? fire) \((?P<amount>{AMOUNT})(?: fire damage)?\)")
_DEATH = re.compile(r"(?:(?:instantly |immediately )?dies?|(?:be|is|are) (?:instantly )?(?:slain|killed)|death)\b")
_BECOMES = (
    r"(?:(?:target|victim) )?(?:(?:immediately|instantly|also) )?"
    r"(?:(?:be|being|is|are|becom(?:es?|ing)|falls?|stands?|gain(?:s|ing)? the|goes|go) )?(?:also )?"
    r"(?P<always>permanently )?(?:(?:knocked|struck|rendered) )?"
)
_CONDITION = re.compile(
    rf"{_BECOMES}(?P<names>{CONDITION}(?:(?:,| and|, and) {CONDITION}){{0,3}})(?: conditions?)?"
    rf"(?: (?:with|by|in) (?:fear|pain|terror|horror|despair|awe))?"
    rf"(?: (?:for )?(?:the next )?(?P<span>{SPAN})| (?P<forever>permanently))?"
)
# `stuns all creatures within 30 feet for 1d2 rounds`
_INFLICTS = re.compile(rf"(?P<verb>{INFLICTS}) (?:(?!for |and |or )[a-z0-9'-]+ ){{1,10}}for (?P<span>{SPAN})")
_SHORTENED = re.compile(r",? \(?or until\b")
_UNTIMED = ("prone", "petrified", "fatigued", "exhausted")  # these end by rules of their own
# After one of these, what came before is no longer simply what happens.
_QUALIFIED = re.compile(
    r"[ ,(]*(?:if|or|unless|until|while|when|whenever|each|every|per|at the|instead|to (?:its|their|the target's)|"
    r"for (?:each|every|as long)|in \d|after|only|except|on the|\d+ rounds? later|\+|[a-z]+ damage|against|vs|"
    r"to (?!all|each|every|any|a |an |one |the |that |those|living|creatures|targets|everyone)[a-z-]+)\b"
)


class Outcomes(NamedTuple):
    found: list[Entry]
    end: int  # where the reading stopped


def read_outcomes(text: str, start: int = 0, lasting: str | None = None) -> Outcomes:
    """The plain outcomes listed from `start`. A condition with no stated span needs `lasting`, or is left unread."""
    before = done = Outcomes([], start)
    position = start
    while item := _one(text, position, lasting):
        before, done = done, Outcomes(done.found + item.found, item.end)
        joiner = _JOINER.match(text, item.end)
        if not joiner:
            break
        position = joiner.end()
    at_most = done.found and "for" in done.found[-1] and _SHORTENED.match(text, done.end)  # the GM can end it sooner
    return before if _QUALIFIED.match(text, done.end) and not at_most else done


def _one(text: str, position: int, lasting: str | None) -> Outcomes | None:
    if found := _ABILITY.match(text, position):
        verb = "drain" if found["how"] == "drain" else "ability_damage"
        abilities = re.findall(ABILITY, found["abilities"])
        return Outcomes([{verb: amount(found["amount"]), "ability": name[:3]} for name in abilities], found.end())
    if found := _LEVELS.match(text, position):
        levels = amount(found["amount"])
        drained: Entry = {"negative_levels": int(levels) if levels.isdigit() else levels}
        return Outcomes([drained | ({"permanent": True} if found["permanent"] else {})], found.end())
    if found := _BLEED.match(text, position):
        return Outcomes([{"apply": "bleed", "amount": amount(found["amount"])}], found.end())
    if found := _BURNING.match(text, position):
        return Outcomes([{"apply": "burning", "amount": amount(found["amount"])}], found.end())
    if found := _DAMAGE.match(text, position):
        damage: Entry = {"damage": amount(found["amount"])}
        damage |= {"type": DAMAGE_TYPES[found["type"]]} if found["type"] else {}
        damage |= {"nonlethal": True} if found["nonlethal"] else {}
        return Outcomes([damage], found.end())
    if found := _CONDITION.match(text, position):
        return _conditions(found, lasting)
    if found := _INFLICTS.match(text, position):
        return Outcomes([{"apply": INFLICTED[found["verb"]], "for": span(found["span"])}], found.end())
    if found := _DEATH.match(text, position):
        return Outcomes([{"die": True}], found.end())
    return None


def _conditions(found: re.Match[str], lasting: str | None) -> Outcomes | None:
    outcomes: list[Entry] = []
    for word in re.findall(CONDITION, found["names"]):
        name = CONDITIONS[word]
        if found["span"] and name != "prone":
            outcomes.append({"apply": name, "for": span(found["span"])})
        elif name in _UNTIMED or found["always"] or found["forever"]:
            outcomes.append({"apply": name})
        elif lasting:
            outcomes.append({"apply": name, "for": lasting})
        else:
            return None
    return Outcomes(outcomes, found.end())
