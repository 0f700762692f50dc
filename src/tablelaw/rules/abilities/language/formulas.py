"""Formulas in braces, for whatever grows with a creature or is printed in its block: `{cl/2, max 5}d8`, `{save}`."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from tablelaw.dice import parse
from tablelaw.engine.abilities import Formula
from tablelaw.errors import Refusal
from tablelaw.text import plain_dashes

Values = Callable[[str], Formula]

_BRACES = re.compile(r"\{([^{}]*)\}")
_NAME = re.compile(r"([a-z][a-z_.]*)")
_BOUND = re.compile(r"\s*(min|max)\s+(\S.*)")


class _Sum(NamedTuple):
    pieces: tuple[str, ...]  # arithmetic and names, by turns
    bounds: tuple[tuple[str, "_Sum"], ...]

    def total(self, values: Values) -> Formula:
        """A name that stands alone may stand for text."""
        if self.pieces[::2] == ("", "") and not self.bounds:
            value = values(self.pieces[1])
            return value if isinstance(value, str) else int(value)
        filled = [f"({_number(piece, values)})" if place % 2 else piece for place, piece in enumerate(self.pieces)]
        total = parse("".join(filled)).maximum
        for word, bound in self.bounds:
            total = (max if word == "min" else min)(total, whole(str(bound.total(values))))
        return total

    def names(self) -> list[str]:
        return [*self.pieces[1::2], *(name for _, bound in self.bounds for name in bound.names())]


def _number(name: str, values: Values) -> int:
    try:
        return int(values(name) or 0)
    except ValueError:
        raise Refusal(f"A formula needs a whole number for '{name}', and not '{values(name)}'.") from None


@lru_cache(maxsize=4096)
def _parsed(text: str) -> tuple[str | _Sum, ...]:
    return tuple(_sum(piece) if place % 2 else piece for place, piece in enumerate(_BRACES.split(text)))


def _sum(text: str) -> _Sum:
    arithmetic, *limits = plain_dashes(text).lower().split(",")
    bounds = [found for limit in limits if (found := _BOUND.fullmatch(limit))]
    if len(bounds) < len(limits):
        raise Refusal(f"'{{{text}}}' is no formula. Write one as {{1 + cl/3, max 5}}.")
    return _Sum(tuple(_NAME.split(arithmetic.strip())), tuple((found[1], _sum(found[2])) for found in bounds))


def work_out(text: Formula, values: Values) -> str:
    """The text with a number, or a value's own text, in place of each formula."""
    if isinstance(text, int) or "{" not in text:
        return str(text)
    return "".join([piece if isinstance(piece, str) else str(piece.total(values)) for piece in _parsed(text)])


def as_prose(text: str) -> str:
    """For the text of a shorthand table, in which braces hold no formula."""
    return text.replace("{", "(").replace("}", ")")


def names_in(text: Formula) -> list[str]:
    return [name for piece in _parsed(str(text)) if isinstance(piece, _Sum) for name in piece.names()]


def whole(text: str) -> int:
    """A worked-out number. Nothing is 0."""
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", text.strip() or "0"):
        raise Refusal(f"'{text}' is no number. Write a formula in braces, as {{cl/2}}.")
    return int(text.strip() or 0)


def with_higher_caps(text: str, name: str, more: int) -> str:
    """Each cap on a number of dice, raised by what so much more of one name would add."""

    def raised(found: re.Match[str]) -> str:
        free = _sum(found[1].partition(",")[0])
        gain = int(free.total(lambda each: more * (each == name))) - int(free.total(lambda each: 0))
        return re.sub(r"max\s+([0-9]+)", lambda cap: f"max {int(cap[1]) + gain}", found[0])

    return re.sub(r"\{([^{}]*)\}(?=d[0-9])", raised, text)
