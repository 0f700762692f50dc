"""Forgiving access to an export, in which any key may be missing, null, or of another version's type."""

from typing import Any

from tablelaw.text import one_line

MAX_NUMBER = 10**9


class Node:
    def __init__(self, value: Any) -> None:
        self.value = value

    def __getitem__(self, path: str) -> "Node":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value)

    def __bool__(self) -> bool:
        return bool(self.value)

    def each(self) -> list["Node"]:
        return [Node(entry) for entry in self.value] if isinstance(self.value, list) else []

    def pairs(self) -> list[tuple[str, "Node"]]:
        return [(key, Node(entry)) for key, entry in self.value.items()] if isinstance(self.value, dict) else []

    @property
    def text(self) -> str:
        return one_line(str(self.value)[:1000]) if type(self.value) in (str, int, float) else ""

    @property
    def real(self) -> float | None:
        try:
            figure = float(self.text)
        except ValueError:
            return None
        return figure if abs(figure) < MAX_NUMBER else None

    def number(self, default: int = 0) -> int:
        return default if self.real is None else int(self.real)

    def words(self) -> list[str]:
        """A set of words, kept as a list, as flags, or as `value` beside `custom`."""
        if isinstance(self.value, list):
            return [
                word
                for entry in self.each()
                for word in ([entry.text] if entry.text else [e.text for e in entry.each()])
                if word
            ]
        if isinstance(self.value, dict) and ("value" in self.value or "values" in self.value or "custom" in self.value):
            return [
                word for key in ("value", "values", "custom") if not self[key].pairs() for word in self[key].words()
            ]
        if isinstance(self.value, dict):
            return [one_line(key) for key, flag in self.pairs() if flag.value is True or flag["value"].value is True]
        return [word for part in self.text.split(";") if (word := part.strip())]

    @property
    def system(self) -> "Node":
        """An actor's or item's own data, which old versions keep under `data`."""
        return self["system"] or self["data"]
