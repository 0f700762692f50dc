"""What befalls a victim, from a phrase such as `take 2d6 points of fire damage and be dazed for 1 round`."""

import re
from typing import NamedTuple

from tablelaw.sheets.lines.weapons import DAMAGE_LETTERS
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
_TAKES = (
    r"(?:(?:immediately |also |instead |only |still )?"
    r"(?:(?:tak|caus)(?:es?|ing)|(?:suffer|gain|deal|inflict|bestow)(?:s|ing)?|doing|does) (?:an additional )?)?"
)
_POINTS = rf"{_TAKES}(?P<amount>{AMOUNT}) (?:points? (?:of )?)?"
_LETTER = rf"(?:{'|'.join(DAMAGE_LETTERS)})\b"
_DAMAGE = re.compile(
    rf"{_POINTS}(?P<nonlethal>nonlethal )?(?:"
    rf"(?:{DAMAGE_TYPE}(?:(?:,| and|, and) {DAMAGE_TYPE}){{1,2}}|(?P<letters>{_LETTER}(?: & {_LETTER})?)) damage"
    rf"|{DAMAGE_TYPE}(?: damage)?"
    rf"|(?:untyped |desiccation |crushing )?damage\b"
    rf"(?: from (?:negative|positive) energy| \(half {DAMAGE_TYPE}(?:,| and) half {DAMAGE_TYPE}(?: damage)?\))?)"
)
_PENALIZED = {
    "attack rolls": "attack", "attacks": "attack", "damage rolls": "damage", "saving throws": "save", "saves": "save",
    "skill checks": "skill", "ability checks": "check", "ac": "ac", "armor class": "ac",
}  # fmt: skip
_ROLLS = rf"(?:{'|'.join(_PENALIZED)})\b"
_PENALTY = re.compile(
    rf"{_TAKES}an? (?P<name>(?P<by>-\d) penalty (?:on|to) (?:all |its |their )?"
    rf"{_ROLLS}(?:(?:,| and|, and) {_ROLLS}){{0,4}}) for (?P<span>{SPAN})"
)
_SLOWED = re.compile(
    rf"(?:be|is|are) affected (?:as (?:if|though) )?by (?:an? |the )?(?:spell )?slow(?: spell)? for (?P<span>{SPAN})"
)
_ABILITY = re.compile(
    rf"{_POINTS}(?:each of )?(?:permanent )?(?P<abilities>{ABILITY}(?:(?:,| and|, and) {ABILITY}){{0,5}})"
    r"(?: (?P<how>damage|drain))?"
)
_LEVELS = re.compile(rf"{_TAKES}(?P<amount>{AMOUNT}|a) (?P<permanent>permanent )?negative levels?")
_BLEED = re.compile(rf"{_POINTS}bleed(?: damage)?")
_BURNING = re.compile(rf"(?:gains? the burning condition|catch(?:es)? fire) \((?P<amount>{AMOUNT})(?: fire damage)?\)")
_DEATH = re.compile(r"(?:(?:instantly |immediately )?dies?|(?:be|is|are) (?:instantly )?(?:slain|killed)|death)\b")
_BECOMES = (
    r"(?:(?:target|victim) )?(?:(?:immediately|instantly|also) )?"
    r"(?:(?:be|being|is|are|becom(?:es?|ing)|falls?(?: into a(?: deep)?)?|stands?|gain(?:s|ing)? the|goes|go) )?"
    r"(?:(?:also|instead|merely|only|still) )?"
    r"(?P<always>permanently )?(?:(?:knocked|struck|rendered) )?"
)
# `paralyzed with cramps for 1 round`, `blinded (as the spell) for 1 round`
_MANNER = r" (?:(?:with|by|in|from)(?: (?!(?:and|or|for|if)\b)[a-z'-]+){1,3}|\(as [a-z ]{3,30}\))(?= for )"
# `for as long as it stays in the area, and for 1 round thereafter`: it lasts that round at least.
_AT_LEAST = (
    r" (?:(?:for )?(?:as long as|while) [a-z' ]{5,60}?,? (?:and|plus) (?:for )?|until )"
    rf"(?P<least>{SPAN}) (?:there)?after"
)
_CONDITION = re.compile(
    rf"{_BECOMES}(?P<names>{CONDITION}(?:(?:,| and|, and) {CONDITION}){{0,3}})(?: conditions?)?"
    rf"(?:{_MANNER}| (?:with|by|in) (?:fear|pain|terror|horror|despair|awe))?"
    rf"(?: (?:for )?(?:the next )?(?P<span>{SPAN})| (?P<forever>permanently)|(?={_AT_LEAST})"
    r"| until the (?P<edge>end|start|beginning) of (?P<whose>its|their|his|her|the [a-z' -]{3,30}'s) next turn)?"
)
# `stuns all creatures within 30 feet for 1d2 rounds`
_INFLICTS = re.compile(rf"(?P<verb>{INFLICTS}) (?:(?!for |and |or )[a-z0-9'-]+ ){{1,10}}for (?P<span>{SPAN})")
_VICTIMS_OWN = re.compile(r"its|their|his|her|the (?:affected )?(?:creature|target|victim|opponent|foe)'s")
_SHORTENED = re.compile(r",? \(?or until\b")
_UNTIMED = ("prone", "petrified", "fatigued", "exhausted")  # these end by rules of their own
# After one of these, what came before is no longer simply what happens.
_QUALIFIED = re.compile(
    r"[ ,(]*(?:if|or|unless|until|while|when|whenever|each|every|per|at the|instead|to (?:its|their|the target's)|"
    r"for (?:each|every|as long)|in \d|(?:there)?after(?:wards?)?|only|except|on the|\d+ rounds? later|\+|"
    r"[a-z]+ damage|against|vs|"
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
    at_least = done.found and "for" in done.found[-1] and re.compile(_AT_LEAST).match(text, done.end)
    return before if _QUALIFIED.match(text, done.end) and not (at_most or at_least) else done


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
        return Outcomes([_damage(found)], found.end())
    if found := _PENALTY.match(text, position):
        modifiers = [f"{found['by']} {_PENALIZED[rolls]}" for rolls in re.findall(_ROLLS, found["name"])]
        penalty = {"apply": f"a {found['name']}", "modifiers": modifiers, "for": span(found["span"])}
        return Outcomes([penalty], found.end())
    if found := _SLOWED.match(text, position):
        return Outcomes([{"apply": "slowed", "for": span(found["span"])}], found.end())
    if found := _CONDITION.match(text, position):
        return _conditions(found, lasting)
    if found := _INFLICTS.match(text, position):
        return Outcomes([{"apply": INFLICTED[found["verb"]], "for": span(found["span"])}], found.end())
    if found := _DEATH.match(text, position):
        return Outcomes([{"die": True}], found.end())
    return None


def _damage(found: re.Match[str]) -> Entry:
    kinds = [DAMAGE_TYPES[word] for word in re.findall(DAMAGE_TYPE, found[0])]
    kinds += [DAMAGE_LETTERS[letter] for letter in re.findall(_LETTER, found["letters"] or "")]
    damage: Entry = {"damage": amount(found["amount"])}
    damage |= {"type": " and ".join(kinds)} if kinds else {}
    return damage | ({"nonlethal": True} if found["nonlethal"] else {})


def _conditions(found: re.Match[str], lasting: str | None) -> Outcomes | None:
    outcomes: list[Entry] = []
    for word in re.findall(CONDITION, found["names"]):
        name = CONDITIONS[word]
        if (stated := found["span"] or found["least"]) and name != "prone":
            outcomes.append({"apply": name, "for": span(stated)})
        elif found["edge"] and name != "prone":
            whose = "" if _VICTIMS_OWN.fullmatch(found["whose"]) else "by:"
            outcomes.append({"apply": name, "ends": [f"{whose}next-turn{'-end' * (found['edge'] == 'end')}"]})
        elif name in _UNTIMED or found["always"] or found["forever"]:
            outcomes.append({"apply": name})
        elif lasting:
            outcomes.append({"apply": name, "for": lasting})
        else:
            return None
    return Outcomes(outcomes, found.end())
