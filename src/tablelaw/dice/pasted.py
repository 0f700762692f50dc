"""Finding finished rolls in text pasted from a forum or a chat."""

import re
from typing import NamedTuple

from tablelaw.dice.expression import Dice
from tablelaw.dice.notation import parse
from tablelaw.dice.terms import Number, Tagged, parts_of
from tablelaw.errors import Refusal
from tablelaw.text import one_line, plain_dashes

# Every repeat is bounded or possessive, which keeps the search linear.
_TAG = r"(?: ?\[[^\[\]\n]{1,40}\])?"
_DICE = r"[0-9]{0,6}d(?:[0-9]{1,7}|%|f)(?:(?:[kdp][hl]?|r[ro]?|m[ia][nx]?|e|!)[<>=]{0,2}[0-9]{0,7}){0,6}+"
_FACES = r" ?\((?=[^()\n]{0,9}[0-9])[^()\n]{1,2000}+\)"
_TERM = rf"(?:\( ?){{0,3}}+(?:{_DICE}(?:{_FACES})?|[0-9]{{1,9}}+){_TAG}(?: ?\)){{0,3}}+"
_START = r"(?i)(?<![\w.])(?!(?<=[a-z] )[0-9]{1,2} - )"  # in `Attack 2 - 1d20`, the 2 is part of the label
_ROLL = rf"{_START}-?{_TERM}(?: ?[-+*/x×] ?-? ?{_TERM}){{0,100}}+(?: ?[<>]=? ?-?[0-9]{{1,9}})?"
_ARROW = r"(?:⇒|=>|->|→|⟹|➔)"
_WORKING = r"(?:[-+*/x×0-9 (),!~\[\]]|dropped|rerolled|as){1,4000}+"
_TOTAL = r"(-? ?[0-9]{1,16})(?![0-9]|d[0-9])"
# Paizo: `⇒ (11) + 7 = 18`, or `⇒ 11` for a bare die. Gamers' Plane: `( 11 ) + 7 = 18`. Avrae: `Total: 18`.
_OUTCOME = rf"(?i)(?: ?(?:{_ARROW}|[:=])?\s?({_WORKING})=(?!>)|\s?(?:total|result) ?:| ?(?:{_ARROW}|=)) ?{_TOTAL}"
_MARKUP = r"(?i)\*\*|__|`|\[/?(?:b|i|u|ooc)\]|\\(?=\W)"


class Pasted(NamedTuple):
    """A finished roll, as it was written: nothing here proves that its sums are right.

    `faces` holds every face shown, and `sides` the size of the die for each (0 where that is unclear). Both are
    empty if only a total was shown. `bonus` is the sum of the expression's flat numbers.
    """

    label: str
    expression: str
    faces: tuple[int, ...]
    sides: tuple[int, ...]
    total: int
    bonus: int


def read_pasted(text: str) -> list[Pasted]:
    """Every finished roll in the text, such as `Attack: 1d20 + 7 ⇒ (11) + 7 = 18`, in order."""
    lines = (one_line(re.sub(_MARKUP, "", line)) for line in plain_dashes(text).splitlines())
    text = "\n".join(filter(None, lines))
    found: list[Pasted] = []
    rolls, outcomes = re.compile(_ROLL), re.compile(_OUTCOME)
    at = since = 0
    while roll := rolls.search(text, at):
        at = roll.end()
        if "d" in roll[0].lower() and (outcome := outcomes.match(text, at)):
            label = _label(text[max(since, roll.start() - 200) : roll.start()])
            if pasted := _pasted(label, roll[0], outcome[1] or "", int(outcome[2].replace(" ", ""))):
                found.append(pasted)
                at = since = outcome.end()
    return found


def _label(before: str) -> str:
    *earlier, line = before.split("\n")
    if not line and earlier and earlier[-1].endswith(":"):
        line = earlier[-1]
    line = re.sub(r"^, (?:success|failure)\b", "", line)
    label = re.split(r"(?<!\bvs)[.!?] ", line)[-1].strip(" :,;->(")
    return "" if label.lower() == "result" else label


def _pasted(label: str, written: str, working: str, total: int) -> Pasted | None:
    inline = rf"(?i)({_DICE})({_FACES})"
    groups = [faces for _, faces in re.findall(inline, written)] or re.findall(r"[(\[][^()\[\]]*[)\]]", working)
    written = re.sub(inline, r"\1", written)
    try:
        dice = parse(written.removeprefix("(") if written.count("(") > written.count(")") else written)
    except Refusal:
        return None
    flat = [(sign, part.term if isinstance(part, Tagged) else part) for sign, part in parts_of(dice.term)]
    bonus = sum(sign * part.value for sign, part in flat if isinstance(part, Number))
    # `1 as 2` and Avrae's `1 -> 2` show one face and what it counted for.
    shown = [int(face) for group in groups for face in re.findall(r"(?:as|->) ?-?[0-9]+|(-?[0-9]{1,9})", group) if face]
    if not shown and dice.count == 1 and dice.text in (f"1d{dice.sides[0]}", f"1d{dice.sides[0]}{bonus:+}"):
        shown = [total - bonus]
    return Pasted(label, dice.text, *_matched(dice, shown), total, bonus)


def _matched(dice: Dice, shown: list[int]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The faces as `Dice.roll` takes them, and the die of each."""
    faces: list[int] = []
    sides: list[int] = []
    for pool in dice.term.pools():

        def face(size: int, shift: int = pool.die.shift) -> int:
            faces.append(shown[len(faces)] - shift)
            sides.append(size)
            return faces[-1]

        try:
            for _ in range(pool.count):
                pool.die.throw(face)
        except IndexError:
            break
    rest = shown[len(faces) :]
    return (*faces, *rest), (*sides, *[dice.sides[0] if len(dice.sides) == 1 else 0] * len(rest))
