"""One creature's text, cut into fields."""

import re
from functools import cached_property

from tablelaw.sheets.blocks.labels import Label
from tablelaw.sheets.phrases import number

MAX_FIELD = 3000
MAX_WARNINGS = 20

_REPEATABLE = {"gear", "spells", "spell_like", "melee", "ranged", "tactics", "ecology", "prose"}
_FIGURE = re.compile(r"[+-]? ?\d{1,9}")
_CONTINUED = (",", " or", " and", " plus", "/", "+", " of", " with")


class Block:
    def __init__(self, text: str, labels: list[Label], lines_before: int) -> None:
        self.text = text
        self.labels = labels
        self.warnings: list[str] = []
        self._lines_before = lines_before
        self._fields: dict[str, list[tuple[Label, int]]] = {}
        own = self._own_labels()
        for label, end in zip(own, [*(label.start for label in own[1:]), len(text)], strict=False):
            self._fields.setdefault(label.kind, []).append((label, end))

    def __contains__(self, kind: str) -> bool:
        return kind in self._fields

    def label(self, kind: str) -> Label:
        return self._fields[kind][0][0]

    def raw(self, kind: str) -> list[str]:
        """All that follows each label of this kind, up to the next label."""
        return [self.text[label.end : min(end, label.end + MAX_FIELD)] for label, end in self._fields.get(kind, ())]

    def flat(self, kind: str) -> str:
        """The first such field, on one line."""
        return " ".join(self.raw(kind)[0].split()) if kind in self else ""

    def values(self, kind: str) -> list[str]:
        """Each such field, without any prose that follows it on later lines."""
        return [self._paragraph(label, end) for label, end in self._fields.get(kind, ())]

    def value(self, kind: str) -> str:
        return ", ".join(self.values(kind))

    def figure(self, kind: str) -> int | None:
        found = _FIGURE.match(self.flat(kind))
        return number(found[0]) if found else None

    def warn(self, where: str | int, problem: str) -> None:
        """Record a doubt about a field, or about the text at a position."""
        if len(self.warnings) < MAX_WARNINGS:
            self.warnings.append(f"{self.place(where)}: {problem}")

    def place(self, where: str | int) -> str:
        start = where if isinstance(where, int) else self.label(where).start if where in self else 0
        start += len(rest := self.text[start:]) - len(rest.lstrip())
        line = self._lines_before + self.text.count("\n", 0, start) + 1
        words = self.text[start : start + 200].partition("\n")[0]
        return f'line {line} ("{words[:40].rstrip()}{"..." if len(words) > 40 else ""}")'

    def _own_labels(self) -> list[Label]:
        """A label counts once. Repeated, or in the prose under the block, it is only a word."""
        own: list[Label] = []
        seen: set[str] = set()
        starfinder = any(label.kind in ("eac", "kac") for label in self.labels)
        in_prose = False
        for label in self.labels:
            kind, starts_line = label.kind, self.text[label.start - 1 : label.start] in ("\n", "")
            if in_prose and kind not in ("ecology", "treasure") and not (starts_line and self._is_plain_field(label)):
                continue
            if kind in seen and (kind not in _REPEATABLE or (kind in ("melee", "ranged") and not starts_line)):
                continue
            if kind in ("sp", "rp", "multiattack") and not starfinder:
                continue
            if kind in ("cr", "xp") and "fort" in seen and "identity" in seen:
                continue
            in_prose = in_prose or (kind == "prose" and "fort" in seen)
            seen.add(kind)
            own.append(label)
        return own

    def _is_plain_field(self, label: Label) -> bool:
        """Profiles list gear, feats and attacks in any order, even under their special abilities."""
        return label.kind in ("gear", "feats", "skills") or ":" in self.text[label.start : label.end]

    def _paragraph(self, label: Label, end: int) -> str:
        lines = self.text[label.end : min(end, label.end + MAX_FIELD)].strip().split("\n")
        value = lines[0]
        width = len(value) + label.end - self.text.rfind("\n", max(label.start - 200, 0), label.end) - 1
        gap = False
        for line in lines[1:]:
            if not line:
                gap = True
                continue
            unfinished = value.endswith(_CONTINUED) or value.count("(") > value.count(")")
            wrapped = not gap and width + len(line.partition(" ")[0]) >= self._wrap_width
            is_attack = label.kind in ("melee", "ranged") and re.search(r"[+-]\d", line)
            if not (unfinished or wrapped or is_attack or (not line[0].isupper() and not gap)):
                break
            if (
                is_attack
                and not (unfinished or wrapped)
                and value.endswith(")")
                and not line.startswith(("or ", "and "))
            ):
                value += " or"
            value += line if value.endswith("-") and value[-2:-1].isalnum() else f" {line}"
            width, gap = len(line), False
        return value.strip(" ,;")

    @cached_property
    def _wrap_width(self) -> float:
        """How long a line must be to have been wrapped, in text that was copied from a narrow column."""
        lines = self.text.split("\n")
        longest = max(map(len, lines))
        is_wrapped = longest <= 100 and any(line[:1].islower() and not line.startswith("hp") for line in lines)
        return 0.85 * longest if is_wrapped else float("inf")
