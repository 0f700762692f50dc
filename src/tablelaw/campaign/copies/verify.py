"""Checking a campaign or an export from end to end."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec

from tablelaw.campaign.copies.export import (
    Header,
    Line,
    Logged,
    Meta,
    Picture,
    Post,
    Public,
    Value,
    read_export,
    whole_lines,
)
from tablelaw.campaign.copies.fairness import DiceAudit, require_fair
from tablelaw.campaign.dice.streams import Streams
from tablelaw.campaign.records import ENTERED, Entry
from tablelaw.campaign.storage import changes, pictures
from tablelaw.campaign.storage.layout import Damage, chain, require_whole
from tablelaw.campaign.storage.public import public_part
from tablelaw.campaign.storage.state import inflate, plain
from tablelaw.campaign.storage.store import Store, encode
from tablelaw.campaign.storage.upgrade import upgraded
from tablelaw.errors import Refusal


class Audit:
    """Give it each line of an export in turn, and then `finish`. It raises Damage at the first fault."""

    def __init__(self, header: Header, expected: Iterable[str] = ()) -> None:
        self.secrets = header.secrets
        self.dice = DiceAudit(header.commitment, expected)
        self.entries = 0
        self.secret_dice: Counter[str] = Counter()
        self._hash = ""
        self._post = (0, "")  # the number and the hash of the latest
        self._meta: dict[str, Any] = {}
        self._state: dict[str, Any] = {}
        self._pictures: set[str] = set()
        self._replayed: dict[str, Any] = {}  # each value as the log so far has left it
        self._numbers: dict[int, int] = {}  # the players' for the GM's
        self._due: object = None  # the public part of the latest entry, until it has come

    def take(self, line: Line) -> None:
        if isinstance(line, Meta | Value):
            (self._meta if isinstance(line, Meta) else self._state)[line.key] = line.value
        elif isinstance(line, Picture):
            if pictures.hash_of(line.body) != line.hash:
                raise Damage("a map's picture has been altered")
            self._pictures.add(line.hash)
        elif isinstance(line, Logged):
            self._match(None, 0)
            self._follow(line)
        elif isinstance(line, Public):
            self.dice.take(line)
            if self.secrets:
                self._match(line.body, line.entry)
                self._numbers[line.entry] = line.id
        elif isinstance(line, Post):
            self._post = (self._post[0] + 1, chain(self._post[1], encode(line.body)))
            if (line.id, line.hash) != self._post or line.last_entry not in range(self.entries + 1):
                raise Damage(f"post {self._post[0]} is missing or altered")

    def _match(self, public: object, entry: int) -> None:
        if public != self._due or (public is not None and entry != self.entries):
            raise Damage(f"the players' log does not agree with entry {self.entries}")
        self._due = None

    def _follow(self, line: Logged) -> None:
        self.entries, self._hash = self.entries + 1, chain(self._hash, encode(line.body))
        if (line.id, line.hash) != (self.entries, self._hash):
            raise Damage(f"entry {self.entries} of its log is missing or altered")
        entry = msgspec.convert(line.body, Entry)
        picture = entry.command == "map new" and entry.fields.get("picture")
        if picture and picture["hash"] not in self._pictures:
            raise Damage(f"the picture of entry {entry.id} is missing")
        for key, change in entry.changes.items():
            after = changes.after(self._replayed.get(key), change)
            before = changes.before(after, change)
            if self._replayed.get(key, before) != before:
                raise Damage(f"'{key}' was changed outside the log, before entry {entry.id}")
            self._replayed[key] = after
        for draw in entry.draws:
            if not draw.open and draw.stream != ENTERED:
                self.secret_dice[draw.stream] += 1
                if draw.counter != self.secret_dice[draw.stream]:
                    raise Damage(f"in entry {entry.id}, secret dice were skipped or used twice")
                require_fair(draw, self._streams().secret_seed, f"entry {entry.id}")
        self._due = plain(public_part(entry, self._numbers.get(entry.concerns, 0)))

    def _streams(self) -> Streams:
        return msgspec.convert(self._meta.get("streams"), Streams)

    def finish(self) -> None:
        self.dice.finish()
        if not self.secrets:
            return
        self._match(None, 0)
        streams = self._streams()
        self.dice.check_chapter(streams.public_seed)
        logged = (self.secret_dice + Counter(public=self.dice.drawn), self.dice.words, len(self.dice.chapters))
        if logged != (Counter(streams.counters), streams.words, streams.chapter):
            raise Damage("the dice have got out of step with the log")
        for key, value in self._replayed.items():
            if self._state.get(key) != value:
                raise Damage(f"'{key}' is not as the log left it")
        for key in ("undo", "redo"):
            if not 0 <= msgspec.convert(self._meta.get(key, 0), int) <= self.entries:
                raise Damage(f"the next entry to {key} is missing")
        msgspec.convert(self._meta.get("questions", {}), dict[str, int])
        msgspec.convert(self._meta.get("preferences", {}), dict[str, str])
        try:
            require_whole(self._state)
            inflate(upgraded(self._state))
        except TypeError as error:
            raise Damage(f"its state has the wrong shape: {error}") from None


@contextmanager
def opened(path: Path) -> Iterator[tuple[Header, Iterator[Line]]]:
    """The lines of an export, or of a campaign file or a backup. Damage found meanwhile becomes a Refusal."""
    if is_database(path):
        store = Store(path)
        with closing(store.db), store.transaction():
            store.require_sound()
            yield headed(whole_lines(store))
        return
    try:
        yield headed(read_export(path))
    except (Damage, msgspec.DecodeError) as error:
        raise Refusal(f"{path} is damaged or has been altered: {error}.") from None


def is_database(path: Path) -> bool:
    """Opening the file here would drop the locks that this process has on it, so its name is tried first."""
    if path.suffix in (".tablelaw", ".backup"):
        return True
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        return file.read(6) == b"SQLite"


def headed(lines: Iterator[Line]) -> tuple[Header, Iterator[Line]]:
    header = next(lines)
    assert isinstance(header, Header)
    return header, lines


def audited(audit: Audit, lines: Iterable[Line]) -> Iterator[Line]:
    """Pass the lines on as each is found right."""
    for line in lines:
        audit.take(line)
        yield line
    audit.finish()
