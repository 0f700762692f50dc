"""Totals alone, as quickly as Python can: the simulator's hot path."""

from collections.abc import Callable
from math import floor

from tablelaw.dice.terms import Number, Pool, Tagged, Term, parts_of

Sampler = Callable[[Callable[[], float]], int]


def sampler(term: Term) -> Sampler:
    """A closure that draws as `term.roll` does, taking `floor(random() * sides) + 1` for each face."""
    base = 0
    sizes: list[float] = []  # a float times a float is quicker than a float times an int
    for sign, part in parts_of(term):
        part = part.term if isinstance(part, Tagged) else part
        if isinstance(part, Number):
            base += sign * part.value
        elif isinstance(part, Pool) and sign > 0 and part.die.plain and not part.keeps:
            base += part.count
            sizes += [float(part.die.sides)] * part.count
        else:
            return lambda random: term.roll(lambda sides: floor(random() * sides) + 1)

    match sizes:
        case [only]:
            return lambda random: floor(random() * only) + base
        case [first, second]:
            return lambda random: floor(random() * first) + floor(random() * second) + base

    def sample(random: Callable[[], float]) -> int:
        total = base
        for sides in sizes:
            total += floor(random() * sides)
        return total

    return sample
