"""A book's entries. A shipped one is parsed when it is first looked up, so that content costs a command nothing."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from tablelaw.errors import Refusal
from tablelaw.toml_text import converted

T = TypeVar("T")
Source = Path | Mapping[str, Any]  # a TOML file, a folder of them, or the entries themselves

_HEADER = re.compile(r'\n(?=\[\[?(?:"([^"\n]+)"|([\w-]+))[].])')


class _Unparsed(str):
    """The lines of one entry."""


class Entries(Mapping[str, T], Generic[T]):
    """Of two with one name, the later source's stands."""

    def __init__(self, book: str, kind: type[T], sources: Iterable[Source]) -> None:
        self._book, self._kind = book, kind
        self._read: dict[str, T] = {}
        self._stated: dict[str, Any] = {}
        for source in sources:
            self._stated.update(_shipped(source) if isinstance(source, Path) else source)

    def stated(self, name: str) -> Any:
        """An entry as plain data."""
        entry = self._stated[name]
        return _parsed(entry)[name] if isinstance(entry, _Unparsed) else entry

    def mentioning(self, text: str) -> list[str]:
        """The shipped entries whose lines have this text, found without parsing any."""
        return [name for name, entry in self._stated.items() if isinstance(entry, _Unparsed) and text in entry]

    def __getitem__(self, name: str) -> T:
        if name not in self._read:
            try:
                self._read[name] = converted(self.stated(name), self._kind)
            except msgspec.ValidationError as error:
                raise Refusal(f"In {self._book}, '{name}' is not right: {error}.") from None
        return self._read[name]

    def __contains__(self, name: object) -> bool:
        return name in self._stated

    def __iter__(self) -> Iterator[str]:
        return iter(self._stated)

    def __len__(self) -> int:
        return len(self._stated)


_parsed = cache(tomllib.loads)


@cache
def _shipped(path: Path) -> dict[str, Any]:
    if path.is_dir():
        return {name: entry for file in sorted(path.rglob("*.toml")) for name, entry in _shipped(file).items()}
    top, *pieces = _HEADER.split("\n" + path.read_text("utf-8"))
    entries = tomllib.loads(top) if "=" in top else {}
    for quoted, bare, lines in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        entries[quoted or bare] = _Unparsed(f"{entries.get(quoted or bare, '')}\n{lines}")
    return entries
