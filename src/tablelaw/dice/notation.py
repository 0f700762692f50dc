"""Reading dice notation, as people bring it from Roll20, Foundry, Avrae and forums."""

import re
from functools import lru_cache

from tablelaw.dice.die import MAX_DRAWS, Die, Faces
from tablelaw.dice.expression import MAX_DICE, Dice
from tablelaw.dice.goal import Goal
from tablelaw.dice.terms import Number, Pool, Product, Tagged, Term, added
from tablelaw.errors import Refusal
from tablelaw.text import one_line, plain_dashes

MAX_LENGTH = 1_000
MAX_TEXT = 20_000
MAX_ROLLS = 100
MAX_NESTING = 30
MAX_NUMBER = 10**9

# The patterns read lower-case text with single spaces. `re` compiles each when it is first needed.
_DICE = r" ?([0-9]*) ?d ?([0-9]+|%|(?<! d)f|f\b)"
_OPERAND = r"[-+( ]*(?:[0-9]|d ?[0-9%]|df\b)"
_KEEP = r"(?: ?(kh|kl|k|dl|dh|pl|ph) ?(?=[0-9])|(kh|kl|k|dl|dh|pl|ph|d(?=[0-9]))| (kh|kl|dl|dh)\b)([0-9]*)"
_LIMIT = r" ?(mi|ma)[nx]? ?(-?[0-9]+)"
# After `!`, a `>=` compares the total, as it does everywhere else.
_AGAIN = r" ?(rr|ro|r|e|!!?+(?! ?[<>]=)) ?(?:([<>]=?|=) ?(-?[0-9]+)|([0-9]+))| ?(!!?)|(rr|ro|r)(?![a-z])"
# Words label a term only if the roll plainly goes on: `2d6 fire + 1d6 cold`, but not `1d20 sword +1`.
_WORD = r" (?!plus\b|x ?[0-9]|x\b|d[0-9f%]\b)[^\W\d]++"
_WORDS = rf"((?:{_WORD})++)(?=(?: ?[-+]| plus) ?[0-9]*d[0-9%]| (?:\+|plus) [0-9]| [x*] ?[0-9])"
_DASH_AND_WORD = r"(?= - (?!d[0-9f% ])[^\W\d])"
# A label never starts like more notation, or a slip such as `1d6 2d6` would go unnoticed.
_LABEL_START = rf"(?: ?:| - | (?=[0-9]+(?:st|nd|rd|th)\b)| (?!{_OPERAND}|[-+] ?$|[*/<>=!)\[\],;#.%^]|x\b))"
_NEXT_ROLL = rf"[,;] ?(?:$|(?:[^:,;#\[]+:)?{_OPERAND})"
_PLUS = r" ?([-+])| plus (?=[0-9]|d[0-9%])"
_KEEP_NAMES = {"k": "kh", "d": "dl", "pl": "dl", "ph": "dh"}
_FOLD = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ×✕÷＋", "abcdefghijklmnopqrstuvwxyz**/+")
_TIDY = str.maketrans({"≥": ">=", "≤": "<=", "\u200b": "", "\ufeff": "", "\v": " ", "\f": " ", "\r": "\n"})


@lru_cache(maxsize=1024)
def parse(text: str) -> Dice:
    """The one roll that the text spells."""
    first, *others = parse_all(text)
    if others:
        raise Refusal(f"One roll is needed here, and that is {len(others) + 1}.")
    return first


def parse_all(text: str) -> list[Dice]:
    """Rolls parted by commas, semicolons or line ends, or every `[dice=Label]...[/dice]` in a post."""
    if len(text) > MAX_TEXT:
        raise Refusal(f"That text is over the limit of {MAX_TEXT:,} characters for dice.")
    text = text.translate(_TIDY)
    rolls: list[Dice] = []
    for label, line in _tagged(text) or [("", line) for line in text.split("\n")]:
        reader = _Reader(one_line(line))
        while reader.at < len(reader.text):
            rolls.append(reader.roll(label))
            if len(rolls) > MAX_ROLLS or sum(dice.count for dice in rolls) > MAX_DICE:
                raise Refusal(f"The limit is {MAX_ROLLS} rolls at once, with {MAX_DICE:,} dice among them.")
    if sum(dice.draws for dice in rolls) > MAX_DRAWS:
        raise Refusal(f"Those dice would roll again too often: the limit is {MAX_DRAWS:,} faces.")
    if not rolls:
        raise Refusal("There are no dice to roll. Write them like 1d20+5.")
    return rolls


def _tagged(text: str) -> list[tuple[str, str]]:
    if "[/" not in text:
        return []
    found = re.findall(r"(?is)\[dice(?: ?=([^\[\]]*))?\]((?:(?!\[/?dice).)*+)\[/dice\]", text)
    return [(one_line(label).strip('"'), body) for label, body in found]


class _Reader:
    """Recursive descent over one line."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = plain_dashes(typed).translate(_FOLD)  # the same length, so labels can be cut from `typed`
        self.start = self.at = self.nesting = 0

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(pattern).match(self.text, self.at)
        if found:
            self.at = found.end()
            if self.at - self.start > MAX_LENGTH:
                raise Refusal(f"A roll is at most {MAX_LENGTH:,} characters long.")
        return found

    def sees(self, characters: str) -> bool:
        """Whether one of these comes next. It saves compiling patterns that a plain roll never needs."""
        ahead = self.text[self.at : self.at + 2].lstrip()
        return bool(ahead) and ahead[0] in characters

    def words(self, found: re.Match[str] | None) -> str:
        return self.typed[found.start(1) : found.end(1)].strip() if found else ""

    def refusal(self, wanted: str) -> Refusal:
        rest = self.typed[self.at :].strip()
        place = f"at '{rest[:20]}'" if rest else "at the end"
        hint = " Use whole numbers: *3/2 for one and a half." if re.match(r"\.[0-9]", rest) else ""
        shown = self.typed[self.start :].strip()
        shown = shown if len(shown) <= 60 else shown[:60] + "..."
        return Refusal(f"Cannot read the dice '{shown}': expected {wanted} {place}.{hint}")

    def roll(self, label: str) -> Dice:
        self.start, self.nesting = self.at, 0
        if self.sees("/!"):
            self.take(r" ?[/!](?:roll|r) ")
        if ":" in self.text:
            label = self.words(self.take(rf"(?!{_OPERAND})([^:,;#\[]+):(?={_OPERAND})")) or label
        inline = self.sees("[") and self.take(r" ?\[\[")
        term = self.sum()
        goal = None
        if self.sees("<>=") and (found := self.take(r" ?(?:([<>]=?)|==?) ?(?:dc ?|ac ?)?(-?) ?([0-9]+)")):
            goal = Goal(found[1] or "=", _number(found[2] + found[3]))
        if inline and not self.take(r" ?\]\]"):
            raise self.refusal("]]")
        return Dice(term, goal, " ".join(filter(None, (label, *self.ending()))))

    def ending(self) -> tuple[str, ...]:
        """The words and the comment after a roll, leaving the reader at the next roll."""
        if self.at == len(self.text):
            return ()
        if re.match(r"[0-9],[0-9]{3}", self.text[self.at - 1 : self.at + 4]):
            raise self.refusal("a number without commas")
        words = self.take(rf"{_LABEL_START}((?:(?!{_NEXT_ROLL})[^#])+)")
        comment = self.take(r" ?#(.*)")
        if not self.take(r" ?(?:[,;] ?|$)"):
            raise self.refusal("+, -, *, / or a space and a label")
        return self.words(words), self.words(comment)

    def sum(self) -> Term:
        parts = [(1, self.product())]
        while self.sees("+-p") and not (self.sees("-") and self.take(_DASH_AND_WORD)) and (found := self.take(_PLUS)):
            parts.append((-1 if found[1] == "-" else 1, self.product()))
        return added(parts)

    def product(self) -> Term:
        term = self.signed()
        while self.sees("*/x") and (found := self.take(rf" ?([*/]|x(?={_OPERAND}))")):
            self.deepen()
            term = Product(term, "/" if found[1] == "/" else "*", self.signed())
        return term

    def deepen(self) -> None:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise Refusal(f"A roll may be at most {MAX_NESTING} brackets, multiplications and divisions deep.")

    def signed(self) -> Term:
        signs = self.take(r"[-+ ]+") if self.sees("+-") else None
        term = self.atom()
        while self.text.startswith((" ", "["), self.at) and (
            found := self.take(r" ?\[([^\[\]]*)\]") or self.take(_WORDS)
        ):
            if tag := self.words(found):
                term = Tagged(term.term, f"{term.tag} {tag}") if isinstance(term, Tagged) else Tagged(term, tag)
        return added([(-1, term)]) if signs and signs[0].count("-") % 2 else term

    def atom(self) -> Term:
        if found := self.take(_DICE):
            return self.pool(_number(found[1] or "1"), found[2])
        if found := self.take(r" ?([0-9]+)"):
            return Number(_number(found[1]))
        if not self.take(r" ?\("):
            raise self.refusal("dice or a number")
        self.deepen()
        term = self.sum()
        if not self.take(r" ?\)"):
            raise self.refusal("a closing bracket")
        self.nesting -= 1
        return term

    def pool(self, count: int, size: str) -> Pool:
        sides = 3 if size == "f" else 100 if size == "%" else _number(size)
        lowest, highest = (-1, 1) if size == "f" else (1, sides)
        keeps: list[tuple[str, int]] = []
        limits: dict[str, int] = {}
        again: dict[str, tuple[Faces, ...]] = {"r": (), "ro": (), "!": ()}
        compound = False
        while self.sees("kdpmre!"):
            if found := self.take(_KEEP):
                name = found[1] or found[2] or found[3]
                keeps.append((_KEEP_NAMES.get(name, name), _number(found[4] or "1")))
            elif found := self.take(_LIMIT):
                limits[found[1]] = _number(found[2])
            elif found := self.take(_AGAIN):
                name = found[1] or found[5] or found[6]
                compound |= name == "!!"
                name = {"rr": "r", "e": "!", "!!": "!"}.get(name, name)
                usual = highest if name == "!" else lowest
                again[name] += (_faces(found[2] or "=", _number(found[3] or found[4] or str(usual)), name == "!"),)
            else:
                break
        explode = again["!"]
        if len(explode) == 1 and explode[0].text == str(highest):  # two bare marks would read as `!!`
            explode = (explode[0]._replace(text=""),)
        die = Die(
            sides,
            fate=size == "f",
            reroll=again["r"],
            once=again["ro"],
            explode=explode,
            compound=compound,
            floor=limits.get("mi"),
            cap=limits.get("ma"),
        )
        return Pool(count, die, tuple(keeps))


def _number(digits: str) -> int:
    number = int(digits)
    if abs(number) > MAX_NUMBER:
        raise Refusal(f"A number in a roll is at most {MAX_NUMBER:,}.")
    return number


def _faces(symbol: str, number: int, explosion: bool) -> Faces:
    if explosion and symbol in (">=", "<="):  # from `e>=5`; after `!` it must be spelled strictly
        symbol, number = symbol[0], number + (1 if symbol == "<=" else -1)
    start = -1 if "<" in symbol else number if "=" in symbol else number + 1
    stop = MAX_NUMBER if ">" in symbol else number + 1 if "=" in symbol else number
    return Faces(str(number) if symbol == "=" and number >= 0 else f"{symbol}{number}", range(start, stop))
