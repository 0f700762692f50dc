"""Finding finished rolls in text pasted from a forum or a chat."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tablelaw.dice.expression import Dice
from tablelaw.dice.notation import parse
from tablelaw.dice.rollers import in_common_form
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
_TOTAL = r"(-? ?[0-9]{1,16})(?![0-9])"
# Paizo: `⇒ (11) + 7 = 18`, or `⇒ 11` for a bare die. Gamers' Plane: `( 11 ) + 7 = 18`. Avrae: `Total: 18`.
_OUTCOME = (
    rf"(?i)(?: ?(?:{_ARROW}|[:=])?\s{{0,3}}({_WORKING})=(?!>)|\s{{0,3}}(?:total|result) ?:| ?(?:{_ARROW}|=)) ?{_TOTAL}"
)
_MARKUP = r"(?i)\*\*|__|`|\[/?(?:b|i|u|ooc)\]|\\(?=\W)"
_SHORT = ("vs", "kn", "know", "att", "atk", "dmg", "conf", "ref", "fort", "perc", "ft", "incl", "prof")
SENTENCE_END = "(?i)" + "".join(rf"(?<!\b{word})" for word in _SHORT) + r"[.!?]+[\"”)]? "
_MOST_WAYS = 2000  # of parting faces that have lost their commas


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


class Located(NamedTuple):
    roll: Pasted
    start: int  # of its label
    end: int


def tidied(text: str) -> list[str]:
    """Each line without its markup, and with any bot's roll in the common form."""
    return [in_common_form(one_line(re.sub(_MARKUP, "", line))) for line in plain_dashes(text).splitlines()]


def read_pasted(text: str) -> list[Pasted]:
    """Every finished roll in the text, such as `Attack: 1d20 + 7 ⇒ (11) + 7 = 18`, in order."""
    return [each.roll for each in locate("\n".join(filter(None, tidied(text))))]


def locate(text: str) -> Iterator[Located]:
    """The rolls in tidied text, and where each stands."""
    rolls, outcomes = re.compile(_ROLL), re.compile(_OUTCOME)
    at = since = 0
    while roll := rolls.search(text, at):
        at = roll.end()
        if "d" not in roll[0].lower() or not (outcome := outcomes.match(text, at)):
            continue
        label, length = _label(text[max(since, roll.start() - 200) : roll.start()])
        total, end = outcome[2].replace(" ", ""), outcome.end()
        if run_on := re.match(r"[dD][0-9]", text[end : end + 2]):
            own = _own_total(roll[0], outcome[1] or "", total)
            total, end = own, end - len(total) + len(own)
        if total.strip("-") and (pasted := _pasted(label, roll[0], outcome[1] or "", int(total))):
            yield Located(pasted, roll.start() - length, end)
            at = since = end
            if run_on:  # a roll cannot begin in the middle of a word
                text = f"{text[: end - 1]} {text[end:]}"


def _own_total(written: str, working: str, digits: str) -> str:
    """Paizo runs a total into the next roll: `= 171d8` is 17, and then 1d8."""
    for cut in range(len(digits), 0, -1):
        pasted = _pasted("", written, working, int(digits[:cut])) if working and digits[:cut] != "-" else None
        if pasted and made_by(pasted.expression, pasted.faces) == pasted.total:
            return digits[:cut]
    return digits[:-1]


def _label(before: str) -> tuple[str, int]:
    """The label at the end of this text, and how much of the text it takes."""
    line = before.rstrip("\n") if before.rstrip("\n").endswith(":") else before
    own = re.split(SENTENCE_END, line.rpartition("\n")[2])[-1]
    label = re.sub(r"^, (?:success|failure)\b", "", own).strip(" :,;->(")
    return "" if label.lower() == "result" else label, len(own) + len(before) - len(line)


def made_by(expression: str, faces: Sequence[int]) -> int | None:
    """The total of these faces, if the dice could show them."""
    left = list(reversed(faces))

    def face(sides: int) -> int:
        if not left or not 1 <= left[-1] <= sides:
            raise Refusal("These are not the faces of those dice.")
        return left.pop()

    try:
        total = parse(expression).roll(face).total
    except Refusal:
        return None
    return None if left else total


def _parted(digits: str, sides: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Each way in which the digits could be one face of each die."""
    if not sides:
        yield from [] if digits else [()]
    elif len(sides) <= len(digits) <= sum(len(str(each)) for each in sides) and digits[0] != "0":
        for size in range(1, min(len(digits), len(str(sides[0]))) + 1):
            if int(digits[:size]) <= sides[0]:
                yield from ((int(digits[:size]), *rest) for rest in _parted(digits[size:], sides[1:]))


def _with_commas(dice: Dice, groups: list[str], total: int) -> list[int] | None:
    """Gamers' Plane's faces are copied without their commas: `(35)` for 2d6 is a 3 and a 5."""
    bare = [group.strip("() ") for group in groups]
    if not (0 < len(bare) < dice.count <= 24 and all(each.isascii() and each.isdigit() for each in bare)):
        return None
    sides = [pool.die.sides for pool in dice.term.pools() for _ in range(pool.count)]
    ways = islice(_parted("".join(bare), sides), _MOST_WAYS)
    return next((list(way) for way in ways if made_by(dice.text, way) == total), [])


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
    if (parted := _with_commas(dice, groups, total)) is not None:
        shown = parted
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
