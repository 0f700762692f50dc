"""What a total is compared with, as in `>=15`."""

import operator
from collections.abc import Callable
from typing import NamedTuple

_COMPARE: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


class Goal(NamedTuple):
    symbol: str
    number: int

    def met_by(self, total: int) -> bool:
        return _COMPARE[self.symbol](total, self.number)
