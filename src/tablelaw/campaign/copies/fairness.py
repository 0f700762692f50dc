"""Checking the public log by itself: its hash chain, and every open die against its chapter's seed."""

import re
from collections import Counter
from collections.abc import Iterable

import msgspec

from tablelaw.campaign.copies.export import Public
from tablelaw.campaign.dice.streams import PUBLIC, commitment_to, face_from
from tablelaw.campaign.records import ENTERED, Draw
from tablelaw.campaign.storage.layout import Damage, chain
from tablelaw.campaign.storage.public import MIX, REVEAL, PublicEntry, is_withheld, seal_of
from tablelaw.campaign.storage.store import encode


class Chapter(msgspec.Struct):
    commitment: str
    revealed: bool = False
    checked: bool = False
    dice: int = 0
    words: list[dict[str, str]] = []


def require_fair(draw: Draw, key: str, where: str) -> None:
    if not 0 < draw.sides < 2**64 or draw.face != face_from(key, draw.stream, draw.counter, draw.sides):
        raise Damage(f"in {where}, the {draw.face} on a d{draw.sides} ({draw.label}) is not what the seed gives")


class DiceAudit:
    """Give it each public entry in turn. It raises Damage at the first that is not right."""

    def __init__(self, commitment: str, expected: Iterable[str]) -> None:
        self.entries, self.hash, self.drawn = 0, "", 0
        self.chapters: list[Chapter] = []
        self.marked: Counter[str] = Counter(entered=0, voided=0)
        self.unmet = set(expected)  # published commitments and log marks, until they turn up
        self._dice_in: dict[int, int] = {}
        self._undone: set[int] = set()
        self._withholding: dict[int, int] = {}  # amendments, and the entry that each reaches back to
        self._unopened: dict[int, PublicEntry] = {}
        self._begin(commitment)

    def _begin(self, commitment: str) -> None:
        self.chapters.append(Chapter(commitment))
        self.words = ""
        self._unchecked: list[tuple[int, str, Draw]] = []
        self._meet(commitment)

    def _meet(self, digest: str) -> None:
        self.unmet = {each for each in self.unmet if not digest.startswith(each)}

    @property
    def undone(self) -> int:
        return sum(self._dice_in.get(number, 0) for number in self._undone)

    def take(self, line: Public) -> None:
        number = line.id
        self.entries, self.hash = self.entries + 1, chain(self.hash, encode(line.body))
        if (number, line.hash) != (self.entries, self.hash):
            raise Damage(f"public entry {self.entries} is missing or altered")
        self._meet(self.hash)
        entry = msgspec.convert(line.body, PublicEntry)
        if line.events or line.salt:
            if seal_of(line.salt, line.events) != entry.seal:
                raise Damage(f"the text of public entry {number} has been altered")
        elif entry.seal:
            self._unopened[number] = entry
        for draw in entry.draws:
            self._count(draw)
        self._dice_in[number] = len(entry.draws)
        self.marked["voided"] += len(entry.voided)
        if entry.withholds:
            self._withholding[number] = entry.concerns
        if entry.command == "undo":
            self._undone.add(entry.concerns)
        elif entry.command == "redo":
            self._undone.discard(entry.concerns)
        elif entry.command == MIX:
            self.words = chain(self.words, entry.fields.get("words", ""))
            self.chapters[-1].words.append(entry.fields)
        elif entry.command == REVEAL:
            self.check_chapter(entry.fields.get("seed", ""))
            self.chapters[-1].revealed = True
            self._begin(entry.fields.get("commitment", ""))

    def finish(self) -> None:
        spans = (range(first, last) for last, first in self._withholding.items() if last not in self._undone)
        excused = self._undone.union(*spans)
        for number, entry in self._unopened.items():
            if not is_withheld(number, entry, excused):
                raise Damage(f"the text of public entry {number} is missing, though it was not undone")

    def _count(self, draw: Draw) -> None:
        if draw.stream == ENTERED:
            self.marked["entered"] += 1
            return
        self.drawn += 1
        if (draw.stream, draw.counter) != (PUBLIC, self.drawn):
            raise Damage(
                f"in public entry {self.entries}, die {self.drawn} was due, so dice were skipped or used twice"
            )
        self.chapters[-1].dice += 1
        self._unchecked.append((self.entries, self.words, draw))

    def check_chapter(self, seed: str) -> None:
        """The present one, whose seed the GM has before the players do."""
        chapter = self.chapters[-1]
        if not re.fullmatch("[0-9a-f]{64}", seed) or commitment_to(seed) != chapter.commitment:
            raise Damage(f"the seed of chapter {len(self.chapters)} is not the one that was committed to")
        for number, words, draw in self._unchecked:
            require_fair(draw, seed + words, f"public entry {number}")
        chapter.checked = True
