"""Where each creature of a paste starts and ends, and which labels are really its own."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise

from tablelaw.errors import Refusal
from tablelaw.sheets.blocks.block import INCOMPLETE, Block
from tablelaw.sheets.blocks.labels import Label, find_labels
from tablelaw.sheets.blocks.sections.header import describes_person

MAX_CREATURES = 5000
MAX_HEADER = 300  # characters between one label of a block's header and the next
MAX_HEADER_LABELS = 30

_HEADER = ("cr", "xp", "identity", "init")
_BEFORE_SAVES = {"senses", "aura", "defense", "ac", "eac", "kac", "sp", "rp"}
_NAME = re.compile(r"(?:\b[A-Z][\w'-]* (?:of |the |that )*){1,6}(?:\([^()]*\) )?$")
_AFTER_TACTICS = {"statistics", "prose", "ecology", "xp", "identity", "bab", "defense", "offense"}
_ABILITY_RUN = ["str", "dex", "con", "int", "wis", "cha"]


def find_blocks(text: str) -> list[Block]:
    labels = list(_without_tactics(text, find_labels(text)))
    preamble = labels[: _after_preamble(labels)]
    labels = labels[len(preamble) :]
    firsts = _first_labels(labels)
    if len(firsts) > MAX_CREATURES:
        raise Refusal(f"The text is over the limit of {MAX_CREATURES:,} stat blocks.")
    breaks = [found.start() for found in re.finditer("\n", text)]
    starts = [0, *(_title_start(text, labels, first) for first in firsts[1:]), len(text)]
    blocks = [
        Block(
            text[start:end],
            [Label(k, s - start, e - start) for k, s, e in labels[first:last]] if start else labels[first:last],
            bisect(breaks, start - 1),
        )
        for (start, end), (first, last) in zip(pairwise(starts), pairwise([*firsts, len(labels)]), strict=True)
    ]
    for block, start in zip(blocks[1:], starts[1:], strict=False):
        if not text.endswith(("\n", ". "), 0, start):
            block.warn(0, "no line break parts this name from the block before it, so check where it starts.")
    for label in preamble:
        if label.kind == "init":
            blocks[0].warn(label.start, INCOMPLETE)
    return blocks


def _without_tactics(text: str, labels: list[Label]) -> Iterator[Label]:
    """A tactics section restates figures as they are without rage or spells. Those are not the creature's."""
    inside = False
    for index, label in enumerate(labels):
        if inside and label.kind == "str" and text.endswith(("\n", ". "), 0, label.start):
            run = [following.kind for following in labels[index : index + 7]]
            inside = run[:6] != _ABILITY_RUN or run[6:] not in (["bab"], ["skills"], ["feats"])
        elif inside and label.kind == "cr":
            inside = [following.kind for following in labels[index + 1 : index + 2]] != ["xp"]
        elif label.kind in _AFTER_TACTICS:
            inside = False
        if not inside:
            yield label
        inside = inside or label.kind == "tactics"


def _after_preamble(labels: list[Label]) -> int:
    """The first creature's first label. A title or prose above it may hold a CR or other labels of its own."""
    kinds = [label.kind for label in labels]
    saves = kinds.index("fort") if "fort" in kinds else 0
    first = next((index for index in range(saves, -1, -1) if kinds[index : index + 1] == ["identity"]), 0)
    if "hp" not in kinds[first:] or not {"ac", "eac"}.intersection(kinds[first:]) or "init" not in kinds[first:saves]:
        return 0
    for kind in ("xp", "cr"):
        if first and kinds[first - 1] == kind:
            first -= 1
    return first if {"str", "hp", "ac", "melee"}.isdisjoint(set(kinds[:first]) - set(kinds[first:])) else 0


def _first_labels(labels: list[Label]) -> list[int]:
    """The index of each creature's first label. Second saves with their own AC and HP are a second creature."""
    firsts = [0]
    seen: dict[str, int] = {}
    for index, label in enumerate(labels):
        if label.kind == "fort" and "fort" in seen:
            first = _walk_back(labels, index, seen)
            kinds = {other.kind for other in labels[first : index + 6]}
            if "hp" in kinds and kinds & {"ac", "eac"}:
                firsts.append(first)
                seen = {labels[earlier].kind: earlier for earlier in range(index, first - 1, -1)}
        seen.setdefault(label.kind, index)
    return firsts


def _walk_back(labels: list[Label], index: int, seen: dict[str, int]) -> int:
    """From a creature's saves back to its first label, stopping short of what the creature before it owns."""
    taken = {"fort"}
    rank = len(_HEADER)
    for earlier in range(index - 1, max(seen["fort"], index - MAX_HEADER_LABELS), -1):
        if (labels[earlier - 1].kind, labels[earlier].kind) == ("identity", "init"):  # a published block's header
            index = earlier + 1
            break
    while index - 1 > seen["fort"]:
        label = labels[index - 1]
        is_first = seen[label.kind] == index - 1
        if label.kind in _HEADER[:rank] and (rank == len(_HEADER) or labels[index].start - label.end < MAX_HEADER):
            if label.kind == "init" and is_first and labels[index - 2].kind not in _HEADER:
                break
            rank = _HEADER.index(label.kind)
        elif rank < len(_HEADER) or label.kind in taken or (is_first and label.kind not in _BEFORE_SAVES):
            break
        taken.add(label.kind)
        index -= 1
    return index


def _title_start(text: str, labels: list[Label], first: int) -> int:
    """Where the name before a creature's first label starts."""
    floor, label = labels[first - 1].end, labels[first]
    floor = max(floor, label.start - MAX_HEADER)
    lead = text[floor : label.start]
    lines = list(re.finditer(r"(?<=\n)(?:\([^()]*\)|[^\n])+", lead))
    if not lines:  # all on one line: the name is the last run of capitalised words
        name = _NAME.search(lead)
        return floor + (name.start() if name else lead.rfind(". ") + 1)
    while label.kind not in ("cr", "xp") and lines[1:] and describes_person(lines[-1][0]):
        lines.pop()
    return floor + lines[-1].start()
