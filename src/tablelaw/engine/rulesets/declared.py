"""The names that rules have declared. Under test any other is an error, where in play it would be 0 or False."""

from __future__ import annotations

from collections.abc import Iterable
from fnmatch import fnmatchcase

from tablelaw.text import suggestion


class Undeclared(AssertionError):
    """A rule asked about a stat, a pool or a flag that no rule knows: most likely a slip of the pen."""


class Vocabulary:
    """`save` covers `save.fort`. A `*` stands for any words, as in `dropped *`."""

    def __init__(self, stats: Iterable[str], flags: Iterable[str]) -> None:
        self._known = {"stats": set(stats), "flags": set(flags)}
        self._patterns = {kind: [name for name in names if "*" in name] for kind, names in self._known.items()}

    def check(self, kind: str, name: str) -> None:
        known = self._known[kind]
        if name in known or name.partition(".")[0] in known:
            return
        if not any(fnmatchcase(name, pattern) for pattern in self._patterns[kind]):
            hint = suggestion(name, sorted(known))
            raise Undeclared(f"'{name}' is not declared. If it is right, add `rule.declares({kind}=[...])`.{hint}")


class CheckedFlags(frozenset[str]):
    """A creature's flags, which vet every name that they are asked about and do not hold."""

    vocabulary: Vocabulary

    def __contains__(self, name: object) -> bool:
        if super().__contains__(name):
            return True
        self.vocabulary.check("flags", str(name))
        return False

    def isdisjoint(self, names: Iterable[object]) -> bool:
        held = [name for name in names if name in self]
        return not held
