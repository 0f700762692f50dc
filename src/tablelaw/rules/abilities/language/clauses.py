"""What stands after `if`: tags and comparisons, joined by `or`, each with an optional `not`."""

import operator
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from tablelaw.rules.abilities.language.formulas import Values, names_in, whole, work_out

_COMPARISON = re.compile(r"(.+?)\s*(<=|>=|!=|==?|<|>)\s*(.+)")
_ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "==": operator.eq,
    "!=": operator.ne,
}


class Test(NamedTuple):
    negated: bool
    left: str  # a tag, or in a comparison a formula
    sign: str = ""
    right: str = ""  # a formula, or a word in quotes

    def passes(self, values: Values) -> bool:
        if not self.sign:
            return bool(values(self.left)) != self.negated
        compare = _ORDERINGS[self.sign]
        if self.right.startswith(("'", '"')):
            return compare(str(values(self.left)), self.right.strip("'\"")) != self.negated
        return compare(_side(self.left, values), _side(self.right, values)) != self.negated

    def names(self) -> list[str]:
        if not self.sign or self.right.startswith(("'", '"')):
            return [self.left]
        return names_in(f"{{{self.left}}}{{{self.right}}}")


def _side(formula: str, values: Values) -> Any:
    """One name is left as it is, so that exact odds need not know a total to compare it."""
    if formula.replace(".", "_").isidentifier():
        value = values(formula)
        return whole(value) if isinstance(value, str) else value
    return whole(work_out(f"{{{formula}}}", values))


@lru_cache(maxsize=4096)
def tests_of(clause: str) -> tuple[Test, ...]:
    tests = []
    for words in " ".join(clause.lower().split()).split(" or "):
        plain = words.removeprefix("not ")
        compared = _COMPARISON.fullmatch(plain)
        tests.append(Test(plain != words, *(compared.groups() if compared else (plain,))))
    return tuple(tests)


def hold(clauses: Iterable[str], values: Values) -> bool:
    """Whether each clause has a test that passes. A formula in one is worked out first, as in `target.{at}`."""
    for clause in clauses:
        for test in tests_of(work_out(clause, values)):
            if test.passes(values):
                break
        else:
            return False
    return True
