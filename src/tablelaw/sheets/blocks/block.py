"""One creature's text, cut into fields."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from tablelaw.sheets.blocks.labels import Label
from tablelaw.sheets.lines.phrases import masked, number
from tablelaw.sheets.sheet import ABILITIES

MAX_FIELD = 3000
MAX_PROSE = 30_000
MAX_WARNINGS = 20
INCOMPLETE = "this looks like another creature, but it lacks AC, hp or saves, so it is left out."

_REPEATABLE = {"attacks", "gear", "spells", "spell_like", "melee", "ranged", "tactics", "ecology", "prose"}
_LONG = ("spells", "spell_like", "tactics", "prose")
_POOL = re.compile(r"(\d{1,3},\d{3}\b|\d{1,9})(?: ?(?:/|of) ?(\d{1,9}))?")
_FIGURE = re.compile(r"[+-]? ?\d{1,9}")
# Players write a total as its parts: `+4+1`, or `4 + 1 = 5`. But `+4 +1 vs. poison` is +4.
_SUMMED = ("fort", "ref", "will", "init", "ac", "eac", "kac", "cmb", "cmd")
_SUM = re.compile(
    r"([+-]? ?\d{1,3}(?: ?[+-] ?\d{1,3}){1,9})(?: ?= ?([+-]?\d{1,3})|(?= ?(?:[,;/.]|$|\((?!vs|against))))"
)
_SENTENCE = re.compile(r" (?:An?|The|This|These|Its?|[A-Z][a-z]+s (?:are|have)) [a-z]")
_OPENING = re.compile(r"[A-Z][a-z']*(?: [a-z']+,?){2}")
_CONTINUED = (",", " or", " and", " plus", "/", "+", " of", " with")


class Block:
    def __init__(self, text: str, labels: list[Label], lines_before: int) -> None:
        self.text = text
        self.labels = labels
        self.warnings: list[str] = []
        self._lines_before = lines_before
        self._fields: dict[str, list[tuple[Label, int]]] = {}
        self._flat: dict[str, str] = {}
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
        if kind not in self._fields:
            return ""
        if kind not in self._flat:
            label, end = self._fields[kind][0]
            self._flat[kind] = " ".join(self.text[label.end : min(end, label.end + MAX_FIELD)].split())
        return self._flat[kind]

    def values(self, kind: str) -> list[str]:
        """Each such field, without any prose that follows it on later lines."""
        return [self._paragraph(label, end) for label, end in self._fields.get(kind, ())]

    def value(self, kind: str) -> str:
        return ", ".join(self.values(kind)) if kind in self._fields else ""

    def figure(self, kind: str) -> int | None:
        if kind in _SUMMED and (terms := _SUM.match(self.flat(kind))):
            return number(terms[2]) if terms[2] else sum(map(number, _FIGURE.findall(terms[1])))
        found = _FIGURE.match(self.flat(kind))
        return number(found[0]) if found else None

    def pool(self, kind: str) -> int | None:
        """The full total, where a profile says `31/44`."""
        found = _POOL.match(self.flat(kind))
        return max(int(figure.replace(",", "")) for figure in found.groups("0")) if found else self.figure(kind)

    def quoted(self, kinds: tuple[str, ...]) -> Iterator[str]:
        """These fields as they were written, labels and all."""
        for kind in kinds:
            for label, end in self._fields.get(kind, ()):
                stop = min(end, label.end + (MAX_PROSE if kind == "prose" else MAX_FIELD))
                value = self.text[label.end : stop] if kind in _LONG else self._paragraph(label, end)
                if value.strip():
                    yield " ".join(f"{self.text[label.start : label.end]} {value}".split())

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
        scores = set(self._score_labels())
        for label in self.labels:
            if label.kind in ABILITIES and scores and label not in scores:
                continue
            if label.kind == "identity" and {"identity", "init", "fort"} <= seen:
                own.append(label._replace(kind="unread"))  # another creature, or prose: the fields end here
                break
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

    def _score_labels(self) -> list[Label]:
        """The row of ability scores, so that `owl's wisdom 0 (at will)` is not taken for one."""
        runs = (list(run) for is_score, run in groupby(self.labels, lambda label: label.kind in ABILITIES) if is_score)
        row = max(runs, key=lambda run: len({label.kind for label in run}), default=[])
        whole = next(
            (row[at : at + 6] for at in range(len(row)) if tuple(k for k, _, _ in row[at : at + 6]) == ABILITIES), None
        )
        return whole or (row if len(row) > 4 else [])

    def _is_plain_field(self, label: Label) -> bool:
        """Profiles list gear, feats and attacks in any order, even under their special abilities."""
        line = self.text[label.start : label.start + MAX_FIELD].partition("\n")[0]
        is_list = label.kind in ("gear", "feats", "skills", "bab", *ABILITIES) and not line.endswith(".")
        return is_list or ":" in self.text[label.start : label.end]

    def _paragraph(self, label: Label, end: int) -> str:
        lines = self.text[label.end : min(end, label.end + MAX_FIELD)].strip().split("\n")
        value = lines[0]
        width = len(value) + label.end - self.text.rfind("\n", max(label.start - 200, 0), label.end) - 1
        gap = False
        one_a_line = "\n" in self.text[label.start : label.end] and ":" in self.text[label.start : label.end]
        is_prose = lines[-1].endswith(".") and not lines[-1].endswith(("ft.", "lbs."))
        for line in lines[1:]:
            if not line:
                gap = True
                continue
            unfinished = value.endswith(_CONTINUED) or value.count("(") > value.count(")")
            wrapped = not gap and width + len(line.partition(" ")[0]) >= self._wrap_width
            wrapped = wrapped and not (is_prose and _OPENING.match(line))
            is_attack = label.kind in ("melee", "ranged", "attacks") and re.search(r"[+-]\d", line)
            if one_a_line and not (gap or unfinished or is_attack or line.endswith(".")):
                value += f", {line}"
                continue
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
        prose = _SENTENCE.search(masked(value)) if "." in value else None
        value = value[: prose.start() if prose else None].strip(" ,;")
        return value if value.endswith(" ft.") else value.rstrip(".")

    @cached_property
    def _wrap_width(self) -> float:
        """How long a line must be to have been wrapped, in text that was copied from a narrow column."""
        longest = max(map(len, self.text.split("\n")))
        return 0.85 * longest if longest <= 100 else float("inf")
