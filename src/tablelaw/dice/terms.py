"""The parts of a dice expression. Each can be spelled, bounded and rolled."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from operator import floordiv, mul

from tablelaw.dice.die import MAX_DRAWS, Die, Face
from tablelaw.errors import Refusal

SUM, PRODUCT, ATOM = range(3)


class Term(ABC):
    binding = ATOM

    @abstractmethod
    def roll(self, face: Face) -> int: ...

    @abstractmethod
    def bounds(self, explosions: int = 0) -> tuple[int, int]:
        """No total lies outside these while each die explodes at most so often."""

    @abstractmethod
    def spell(self, gap: str = "", face: Face | None = None) -> str:
        """The notation, with `gap` around each operator; given `face`, the faces stand in for the dice."""

    def pools(self) -> Iterator["Pool"]:
        return iter(())

    def bracketed(self, binding: int, gap: str, face: Face | None) -> str:
        text = self.spell(gap, face)
        return f"({text})" if self.binding < binding else text


class Number(Term):
    def __init__(self, value: int) -> None:
        self.value = value

    def roll(self, face: Face) -> int:
        return self.value

    def bounds(self, explosions: int = 0) -> tuple[int, int]:
        return self.value, self.value

    def spell(self, gap: str = "", face: Face | None = None) -> str:
        return str(self.value)


class Pool(Term):
    """Like dice. `keeps` holds steps such as ("kh", 3) and ("dl", 1), applied in turn."""

    def __init__(self, count: int, die: Die, keeps: tuple[tuple[str, int], ...] = ()) -> None:
        self.count, self.die, self.keeps = count, die, keeps
        self.kept = self.window(count)
        # An explosion adds a die of its own, which matters only when some dice are dropped.
        self.grows = bool(keeps) and die.explodes and not die.compound

    def window(self, size: int) -> tuple[int, int]:
        """The slice that counts, of `size` dice sorted from low to high."""
        start, stop = 0, size
        for step, number in self.keeps:
            number = min(number, stop - start)
            dropped = number if step[0] == "d" else stop - start - number
            if step in ("kh", "dl"):
                start += dropped
            else:
                stop -= dropped
        return start, stop

    def roll(self, face: Face) -> int:
        die = self.die
        if not die.plain:
            worths = [worth for _ in range(self.count) for worth, _ in die.throw(face) if worth is not None]
            return sum(sorted(worths)[slice(*self.window(len(worths)))])
        if self.keeps:
            start, stop = self.kept
            return sum(sorted(map(face, [die.sides] * self.count))[start:stop])
        return face(die.sides) if self.count == 1 else sum(map(face, [die.sides] * self.count))

    def bounds(self, explosions: int = 0) -> tuple[int, int]:
        start, stop = self.kept
        fewest = most = stop - start
        if self.grows:
            start, stop = self.window(self.count * (explosions + 1))
            most = stop - start
        elif self.die.explodes:
            most *= explosions + 1
        low, high = self.die.lowest, self.die.highest
        return min(low * fewest, low * most), max(high * fewest, high * most)

    def spell(self, gap: str = "", face: Face | None = None) -> str:
        if face is None:
            return f"{self.count}{self.die.text}" + "".join(f"{step}{number}" for step, number in self.keeps)
        thrown = [each for _ in range(self.count) for each in self.die.throw(face)]
        ranked = sorted((worth, place) for place, (worth, _) in enumerate(thrown) if worth is not None)
        start, stop = self.window(len(ranked))
        dropped = {place for _, place in ranked[:start] + ranked[stop:]}
        texts = [f"{text} dropped" if place in dropped else text for place, (_, text) in enumerate(thrown)]
        return f"({', '.join(texts) or 0})"

    def pools(self) -> Iterator["Pool"]:
        yield self


class Tagged(Term):
    """A term with a label of its own, as in `1d6[fire]`."""

    def __init__(self, term: Term, tag: str) -> None:
        self.term, self.tag = term, tag

    def roll(self, face: Face) -> int:
        return self.term.roll(face)

    def bounds(self, explosions: int = 0) -> tuple[int, int]:
        return self.term.bounds(explosions)

    def spell(self, gap: str = "", face: Face | None = None) -> str:
        return self.term.bracketed(ATOM, gap, face) + ("" if face else f"[{self.tag}]")

    def pools(self) -> Iterator[Pool]:
        return self.term.pools()


class Sum(Term):
    """Terms, each with a sign of 1 or -1."""

    binding = SUM

    def __init__(self, parts: list[tuple[int, Term]]) -> None:
        self.parts = parts

    def roll(self, face: Face) -> int:
        total = 0
        for sign, term in self.parts:
            total += sign * term.roll(face)
        return total

    def bounds(self, explosions: int = 0) -> tuple[int, int]:
        ends = [sorted(sign * end for end in term.bounds(explosions)) for sign, term in self.parts]
        return sum(low for low, _ in ends), sum(high for _, high in ends)

    def spell(self, gap: str = "", face: Face | None = None) -> str:
        (sign, first), *rest = self.parts
        # A leading minus binds tighter than a division, and rounding down makes that matter.
        text = "-" + first.bracketed(ATOM, gap, face) if sign < 0 else first.spell(gap, face)
        return text + "".join(
            f"{gap}{'-' if sign < 0 else '+'}{gap}{term.bracketed(PRODUCT, gap, face)}" for sign, term in rest
        )

    def pools(self) -> Iterator[Pool]:
        return (pool for _, term in self.parts for pool in term.pools())


class Product(Term):
    """Multiplication, or division rounding down."""

    binding = PRODUCT

    def __init__(self, left: Term, symbol: str, right: Term) -> None:
        self.left, self.symbol, self.right = left, symbol, right
        self.apply: Callable[[int, int], int] = mul if symbol == "*" else floordiv
        if symbol == "/":
            low, high = right.bounds(MAX_DRAWS)
            if low <= 0 <= high:
                risk = "divides by zero" if low == high else "could divide by zero"
                raise Refusal(f"{self.spell()} {risk}.")

    def roll(self, face: Face) -> int:
        return self.apply(self.left.roll(face), self.right.roll(face))

    def bounds(self, explosions: int = 0) -> tuple[int, int]:
        rights = self.right.bounds(explosions)
        corners = [self.apply(left, right) for left in self.left.bounds(explosions) for right in rights]
        return min(corners), max(corners)

    def spell(self, gap: str = "", face: Face | None = None) -> str:
        left = self.left.bracketed(PRODUCT, gap, face)
        return f"{left}{gap}{self.symbol}{gap}{self.right.bracketed(ATOM, gap, face)}"

    def pools(self) -> Iterator[Pool]:
        yield from self.left.pools()
        yield from self.right.pools()


def parts_of(term: Term) -> list[tuple[int, Term]]:
    return term.parts if isinstance(term, Sum) else [(1, term)]


def added(parts: list[tuple[int, Term]]) -> Term:
    """The simplest term for a sum: `1d20+-5` becomes `1d20-5`."""
    flat: list[tuple[int, Term]] = []
    for sign, term in parts:
        inner = parts_of(term)
        flat += [(sign * each, part) for each, part in inner] if sign > 0 or len(inner) == 1 else [(sign, term)]
    if any(sign > 0 and isinstance(term, Sum) for sign, term in flat):
        return added(flat)
    if not flat:
        return Number(0)
    return flat[0][1] if len(flat) == 1 and flat[0][0] > 0 else Sum(flat)


def plus(term: Term, bonus: int) -> Term:
    """The term with `bonus` folded into its last number."""
    parts = parts_of(term)
    sign, last = parts[-1]
    if isinstance(last, Number):
        parts, bonus = parts[:-1], bonus + sign * last.value
    return added([*parts, (1 if bonus > 0 else -1, Number(abs(bonus)))] if bonus else parts)


def repeated(term: Term, times: int) -> Term:
    """The sum of so many separate rolls of the term."""
    match term:
        case Number():
            return Number(term.value * times)
        case Pool(keeps=()):
            return Pool(term.count * times, term.die)
        case Tagged():
            return Tagged(repeated(term.term, times), term.tag)
        case Sum():
            return added([(sign, repeated(part, times)) for sign, part in term.parts])
    return added([(1, term)] * times)
