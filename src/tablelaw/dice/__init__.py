"""Dice notation, rolls and exact odds. This package knows no game."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from tablelaw.dice.expression import DEFAULT_EXPLOSIONS, Dice, Result
from tablelaw.dice.notation import parse, parse_all
from tablelaw.dice.pasted import Pasted, read_pasted

if TYPE_CHECKING:
    from tablelaw.dice.distribution import Distribution

__all__ = ["Dice", "Distribution", "Pasted", "Result", "odds", "parse", "parse_all", "read_pasted", "roll"]


def roll(text: str) -> Result:
    """Roll dice such as `4d6kh3`. The state of the `random` module is neither used nor changed."""
    return parse(text).roll(_fair_face())


def odds(text: str, *, depth: int = DEFAULT_EXPLOSIONS) -> "Distribution":
    """The exact odds of every total, with each die exploding at most `depth` times."""
    return parse(text).distribution(depth)


@cache
def _fair_face() -> Callable[[int], int]:
    import os
    from random import Random

    source = Random()
    if hasattr(os, "register_at_fork"):  # or forked workers would all roll alike
        os.register_at_fork(after_in_child=source.seed)
    random = source.random
    return lambda sides: int(random() * sides) + 1


def __getattr__(name: str) -> "type[Distribution]":
    if name != "Distribution":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from tablelaw.dice.distribution import Distribution  # brings in fractions, which a roll never needs

    return Distribution
