"""A whole roll (`Dice`), and what came of rolling it (`Result`)."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from tablelaw.dice import terms
from tablelaw.dice.die import MAX_DRAWS, Face
from tablelaw.dice.goal import Goal
from tablelaw.dice.mean import mean_of
from tablelaw.dice.sampling import Sampler, sampler
from tablelaw.errors import Refusal

if TYPE_CHECKING:
    from tablelaw.dice.distribution import Distribution

MAX_DICE = 100_000
MAX_TOTAL = 10**15
MAX_TIMES = 1_000
DEFAULT_EXPLOSIONS = 10
SAMPLED_FACES = 200_000  # for a mean whose exact odds are past their limit


class Dice:
    """A roll that can be made any number of times. Get one from `parse`, and never change it.

    `minimum` and `maximum` leave explosions out. `count` is the number of dice before rerolls and explosions.
    `sample(random)` gives a total alone, where `random()` is uniform in [0, 1).
    """

    __slots__ = ("__dict__", "__weakref__", "count", "maximum", "minimum", "sample")

    def __init__(self, term: terms.Term, goal: Goal | None = None, label: str = "") -> None:
        self.term, self.goal, self.label = term, goal, label
        pools = [pool for pool in term.pools() if pool.count]
        self.count = sum(pool.count for pool in pools)
        if self.count > MAX_DICE:
            raise Refusal(f"That is {self.count:,} dice, and the limit is {MAX_DICE:,}.")
        self.text = self.spell()
        self.draws = sum(pool.count * pool.die.draws for pool in pools)
        if self.draws > MAX_DRAWS:
            raise Refusal(f"{self.text} would roll again too often: the limit is {MAX_DRAWS:,} faces.")
        self.minimum, self.maximum = term.bounds()
        if max(-self.minimum, self.maximum) > MAX_TOTAL:
            raise Refusal(f"The total could pass the limit of {MAX_TOTAL:,}.")
        self.sides = tuple(dict.fromkeys(pool.die.sides for pool in pools))
        self.fate = any(pool.die.fate for pool in pools)
        self._hash = hash(self.text)
        self.sample: Sampler = self._first_sample

    def spell(self, gap: str = "") -> str:
        text = self.term.spell(gap)
        if self.goal is None:
            return text
        if text.endswith("!") and self.goal.symbol not in (">=", "<="):  # `1d6!>4` would explode above 4
            text = f"({text})"
        return f"{text}{gap}{self.goal.symbol}{gap}{self.goal.number}"

    def roll(self, face: Face) -> "Result":
        """Call `face(sides)` for each die from left to right; a die's rerolls and explosions follow it at once.

        A Fate die is asked for as `face(3)`, and the answers 1, 2 and 3 stand for -1, 0 and +1.
        """
        faces: list[int] = []

        def drawn(sides: int) -> int:
            number = face(sides)
            if not 0 < number <= sides:
                raise Refusal(f"A d{sides} cannot show {number}.")
            faces.append(number)
            return number

        return Result(self, self.term.roll(drawn), faces)

    def _first_sample(self, random: Callable[[], float]) -> int:
        self.sample = sampler(self.term)
        return self.sample(random)

    @cached_property
    def mean(self) -> float:
        """The mean total. With dropped dice or a division it comes from the odds, or past their limit from a sample."""
        return mean_of(self.term, _mean_by_odds)

    def plus(self, bonus: int) -> "Dice":
        return _plus(self, bonus) if bonus else self

    def times(self, times: int) -> "Dice":
        """So many rolls added up, flat parts too: `1d8+4` three times is `3d8+12`."""
        return self if times == 1 else _times(self, times)

    def faces_for(self, total: int) -> list[int]:
        """Some faces that `roll` turns into this total."""
        from tablelaw.dice.entered import faces_for

        return faces_for(self.term, self.text, total)

    def distribution(self, depth: int = DEFAULT_EXPLOSIONS) -> "Distribution":
        """The exact odds, with each die exploding at most `depth` times."""
        return _distribution(self, depth)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and (self.text, self.label) == (other.text, other.label)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type["Dice"], tuple[terms.Term, Goal | None, str]]:
        return Dice, (self.term, self.goal, self.label)  # a closure cannot be pickled

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Dice {self.text}>"


@lru_cache(maxsize=2048)
def _plus(dice: Dice, bonus: int) -> Dice:
    return Dice(terms.plus(dice.term, bonus), dice.goal, dice.label)


@lru_cache(maxsize=1024)
def _times(dice: Dice, times: int) -> Dice:
    if not 0 <= times <= MAX_TIMES:
        raise Refusal(f"A roll can be made from 0 to {MAX_TIMES:,} times, not {times:,}.")
    return Dice(terms.repeated(dice.term, times) if times else terms.Number(0), dice.goal, dice.label)


@lru_cache(maxsize=64)
def _distribution(dice: Dice, depth: int) -> "Distribution":
    from tablelaw.dice.exact import distribution_of

    return distribution_of(dice.term, dice.goal, dice.text, depth)


def _mean_by_odds(term: terms.Term) -> float:
    dice = Dice(term)
    try:
        return float(dice.distribution().mean)
    except Refusal:
        from random import Random

        random, rolls = Random(0).random, int(SAMPLED_FACES / (dice.draws + len(dice.text))) + 1
        return sum(dice.sample(random) for _ in range(rolls)) / rolls


class Result:
    """One roll. `faces` holds every face drawn, in order, dropped and rerolled ones too."""

    __slots__ = ("dice", "faces", "total")

    def __init__(self, dice: Dice, total: int, faces: list[int]) -> None:
        self.dice, self.total, self.faces = dice, total, faces

    @property
    def label(self) -> str:
        return self.dice.label

    @property
    def success(self) -> bool | None:
        """Whether the total met the roll's comparison, or None if it has none."""
        return self.dice.goal.met_by(self.total) if self.dice.goal else None

    def show(self, bonus: int = 0) -> str:
        """The roll as a forum prints it, with `bonus` added: `1d20 + 9 ⇒ (12) + 9 = 21`."""
        dice, total, faces = self.dice.plus(bonus), self.total + bonus, iter(self.faces)
        text = f"{dice.spell(' ')} ⇒ {dice.term.spell(' ', lambda _: next(faces))} = {total}"
        return f"{text}, {'success' if dice.goal.met_by(total) else 'failure'}" if dice.goal else text

    def __int__(self) -> int:
        return self.total

    def __str__(self) -> str:
        return self.show()

    def __repr__(self) -> str:
        return f"<Result {self.dice.text} = {self.total}>"
