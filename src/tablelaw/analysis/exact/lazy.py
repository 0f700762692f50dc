"""A total that is not yet known. It can be added to freely, and splits the path when a rule compares it."""

from __future__ import annotations

from collections.abc import Callable
from operator import floordiv, mod, truediv
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tablelaw.analysis.exact.paths import Path

Terms = tuple[tuple[int, int], ...]  # each roll's number along the path, and how many times it counts


def _on_its_value(operation: Callable[..., Any], reflected: bool = False) -> Callable[..., Any]:
    def method(self: Lazy, *others: Any) -> Any:
        return operation(*others, int(self)) if reflected else operation(int(self), *others)

    return method


class Lazy:
    """A sum of rolls and a whole number. Whatever needs more than adding and comparing splits it value by value."""

    __slots__ = ("flat", "path", "terms")

    def __init__(self, path: Path, terms: Terms, flat: int = 0) -> None:
        self.path, self.terms, self.flat = path, terms, flat

    def __int__(self) -> int:
        if self.terms:
            self.flat += self.path.value(self.terms)
            self.terms = ()  # so that it can outlive its path, in a task or an effect
        return self.flat

    def __add__(self, other: Any) -> Any:
        if not self.terms:
            return self.flat + other
        if isinstance(other, int):
            return Lazy(self.path, self.terms, self.flat + other)
        if not isinstance(other, Lazy):
            return int(self) + other
        factors = dict(self.terms)
        for roll, factor in other.terms:
            factors[roll] = factors.get(roll, 0) + factor
        terms = tuple([term for term in factors.items() if term[1]])
        return Lazy(self.path, terms, self.flat + other.flat) if terms else self.flat + other.flat

    def __mul__(self, other: Any) -> Any:
        if not isinstance(other, int) or not self.terms:
            return int(self) * other
        return other and Lazy(self.path, tuple([(roll, n * other) for roll, n in self.terms]), self.flat * other)

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __ge__(self, other: Any) -> Any:
        if not self.terms or not isinstance(other, (int, Lazy)):
            return int(self) >= other
        if isinstance(other, Lazy):
            return self - other >= 0
        return self.path.reaches(self.terms, other - self.flat)

    def __gt__(self, other: Any) -> Any:
        return self >= other + 1 if isinstance(other, (int, Lazy)) else int(self) > other

    def __le__(self, other: Any) -> bool:
        return not self > other

    def __lt__(self, other: Any) -> bool:
        return not self >= other

    def __eq__(self, other: Any) -> Any:
        if not self.terms or not isinstance(other, (int, Lazy)):
            return (int(self) if isinstance(other, float) or not self.terms else None) == other
        if isinstance(other, Lazy):
            return self - other == 0
        return self.path.equals(self.terms, other - self.flat)

    def __bool__(self) -> bool:
        return self != 0

    __radd__, __rmul__, __index__ = __add__, __mul__, __int__
    __hash__, __format__, __str__ = _on_its_value(hash), _on_its_value(format), _on_its_value(str)
    __float__, __abs__, __round__ = _on_its_value(float), _on_its_value(abs), _on_its_value(round)
    __floordiv__, __rfloordiv__ = _on_its_value(floordiv), _on_its_value(floordiv, reflected=True)
    __truediv__, __rtruediv__ = _on_its_value(truediv), _on_its_value(truediv, reflected=True)
    __mod__, __rmod__ = _on_its_value(mod), _on_its_value(mod, reflected=True)
