"""One die, with its rerolls, explosions, floor and cap."""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from tablelaw.errors import Refusal

MAX_SIDES = 1_000_000
MAX_DRAWS = 1_000_000

Face = Callable[[int], int]


class Faces(NamedTuple):
    """The faces that a modifier picks, and how that was written (`<3`)."""

    text: str
    span: range


class Run(NamedTuple):
    """Neighbouring faces that behave alike, so that a huge die need not be listed face by face."""

    span: range
    weight: int
    explodes: bool


def picks(modifier: tuple[Faces, ...], number: int) -> bool:
    return any(number in faces.span for faces in modifier)


class Die:
    """Rerolls come first, then explosions, then the floor and cap, in whatever order they were written."""

    def __init__(
        self,
        sides: int,
        *,
        fate: bool = False,
        reroll: tuple[Faces, ...] = (),
        once: tuple[Faces, ...] = (),
        explode: tuple[Faces, ...] = (),
        compound: bool = False,
        floor: int | None = None,
        cap: int | None = None,
    ) -> None:
        if not 1 <= sides <= MAX_SIDES:
            raise Refusal(f"A die has from 1 to {MAX_SIDES:,} sides, not {sides:,}.")
        self.sides, self.fate, self.compound = sides, fate, compound
        self.reroll, self.once, self.explode = reroll, once, explode
        self.floor, self.cap = floor, cap
        self.shift = -2 if fate else 0
        self.plain = not (fate or reroll or once or explode) and floor is None and cap is None
        self.text = f"d{sides}" if self.plain else self._spell()
        self.runs = [Run(range(1, sides + 1), 1, False)] if self.plain else self._split()
        if all(run.explodes for run in self.runs):
            raise Refusal(f"A roll of {self.text} would never end.")
        if floor is not None and cap is not None and floor > cap:
            raise Refusal(f"The floor of {self.text} is above its cap.")
        self.explodes = any(run.explodes for run in self.runs)
        self.lowest, self.highest = self.worth(self.runs[0].span[0]), self.worth(self.runs[-1].span[-1])

    def _spell(self) -> str:
        marks = (("r", self.reroll), ("ro", self.once), ("!!" if self.compound else "!", self.explode))
        text = "dF" if self.fate else f"d{self.sides}"
        text += "".join(mark + faces.text for mark, modifier in marks for faces in modifier)
        return text + "".join(f"{name}{n}" for name, n in (("min", self.floor), ("max", self.cap)) if n is not None)

    def _split(self) -> list[Run]:
        first, stop = 1 + self.shift, self.sides + 1 + self.shift
        cuts = {first, stop, *(limit for limit in (self.floor, self.cap) if limit is not None)}
        for faces in self.reroll + self.once + self.explode:
            cuts |= {faces.span.start, faces.span.stop}
        spans = [range(a, b) for a, b in pairwise(sorted(cuts)) if first <= a < stop and not picks(self.reroll, a)]
        standing = sum(map(len, spans))
        again = sum(len(span) for span in spans if picks(self.once, span[0]))
        first_try = standing if again else 1
        return [
            Run(span, again + (0 if picks(self.once, span[0]) else first_try), picks(self.explode, span[0]))
            for span in spans
        ]

    def worth(self, number: int) -> int:
        if self.floor is not None and number < self.floor:
            return self.floor
        return self.cap if self.cap is not None and number > self.cap else number

    @cached_property
    def _ending(self) -> int:
        return sum(len(run.span) * run.weight for run in self.runs if not run.explodes)

    @cached_property
    def mean(self) -> float:
        """The mean, with explosions followed without end."""
        doubled = sum(
            len(span) * weight * (self.worth(span[0]) + self.worth(span[-1])) for span, weight, _ in self.runs
        )
        return doubled / 2 / self._ending

    @property
    def draws(self) -> float:
        """About how many faces one die takes."""
        if self.plain:
            return 1
        throws = sum(len(run.span) * run.weight for run in self.runs) / self._ending
        return throws * self.sides / sum(len(run.span) for run in self.runs)

    def throw(self, face: Face) -> list[tuple[int | None, str]]:
        """What each face is worth (None if it was rerolled), and how to print it."""
        thrown: list[tuple[int | None, str]] = []
        may_reroll = True
        for _ in range(MAX_DRAWS):
            number = face(self.sides) + self.shift
            text = f"{number:+}" if self.fate and number else str(number)
            if picks(self.reroll, number) or (may_reroll and picks(self.once, number)):
                may_reroll = may_reroll and picks(self.reroll, number)
                thrown.append((None, f"{text} rerolled"))
                continue
            may_reroll = True
            worth, explodes = self.worth(number), picks(self.explode, number)
            text += "!" * explodes + (f" as {worth}" if worth != number else "")
            thrown.append((worth, text))
            if not explodes:
                return [_compounded(thrown)] if self.compound else thrown
        raise Refusal(f"A roll of {self.text} had not ended after {MAX_DRAWS:,} faces.")


def _compounded(thrown: list[tuple[int | None, str]]) -> tuple[int, str]:
    return sum(worth or 0 for worth, _ in thrown), " ".join(text for _, text in thrown)
