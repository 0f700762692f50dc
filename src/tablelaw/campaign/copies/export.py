"""A campaign as JSON Lines: a header, a line for each row of the file, and a closing count."""

import codecs
import heapq
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from tablelaw.campaign.amend.story import amendments
from tablelaw.campaign.dice.streams import Streams, commitment_to
from tablelaw.campaign.storage import pictures
from tablelaw.campaign.storage.layout import Damage
from tablelaw.campaign.storage.public import is_withheld, public_text
from tablelaw.campaign.storage.store import Store, encode, require_format
from tablelaw.errors import Refusal

MAX_LINE = 64_000_000  # characters

_BEYOND_ASCII = re.compile("[\x7f-\U0010ffff]+")


class Line(msgspec.Struct, omit_defaults=True, tag=str.lower):
    pass


class Header(Line, tag="tablelaw"):
    format: int
    secrets: bool
    commitment: str  # of the first chapter


class Meta(Line):
    key: str
    value: Any


class Value(Line, tag="state"):
    key: str
    value: Any


class Picture(Line):
    hash: str
    body: bytes


class Logged(Line, tag="entry"):
    id: int
    hash: str
    body: Any


class Public(Line):
    id: int
    hash: str
    body: Any
    entry: int = 0  # in the GM's numbering, which the players never see
    events: list[str] = []  # these two open the body's seal, unless they are withheld
    salt: str = ""


class Post(Line):
    id: int
    hash: str
    body: Any
    last_entry: int


class Seen(Line, tag="creature"):
    value: Any  # as the players see it


class End(Line):
    lines: int  # before this one


_DECODER = msgspec.json.Decoder(Meta | Value | Picture | Logged | Public | Post | Seen | End)


def whole_lines(store: Store) -> Iterator[Line]:
    """Everything. Each public entry follows the entry that it is a part of. Call it inside a transaction."""
    yield _header(store, secrets=True)
    yield from (Meta(*pair) for pair in store.values("meta").items())
    yield from (Value(*pair) for pair in store.stored().items())
    yield from (Picture(each, pictures.read(store.db, each)) for each in pictures.hashes(store.db))
    log = (Logged(key, its_hash, _read(body)) for key, body, its_hash in _rows(store, "log"))
    both: list[Iterable[Logged | Public]] = [log, _public(store, secrets=True)]
    yield from heapq.merge(*both, key=lambda line: line.entry if isinstance(line, Public) else line.id)
    yield from (Post(key, its_hash, _read(body), last) for key, last, body, its_hash in _rows(store, "posts"))


def public_lines(store: Store, creatures: Iterable[dict[str, Any]]) -> Iterator[Line]:
    """What the players may know. Call it inside a transaction."""
    yield _header(store, secrets=False)
    yield from _public(store, secrets=False)
    yield from map(Seen, creatures)


def _public(store: Store, secrets: bool) -> Iterator[Public]:
    undone = set() if secrets else store.undone() | {key for each in amendments(store) for key in each.withheld}
    for number, key, body, its_hash in _rows(store, "public_log"):
        line = Public(number, its_hash, _read(body), key if secrets else 0)
        if not (isinstance(key, int) and 0 < key <= store.latest()):
            raise Damage(f"public entry {number} belongs to no entry of the log")
        entry = store.entry(key)
        if entry.salt and not is_withheld(key, entry, undone):
            line.events, line.salt = public_text(entry), entry.salt
        yield line


def _header(store: Store, secrets: bool) -> Header:
    streams = store.meta("streams", Streams)
    return Header(store.format(), secrets, commitment_to([*streams.revealed, streams.public_seed][0]))


def _rows(store: Store, table: str) -> Iterator[Any]:
    return store.db.execute(f"SELECT * FROM {table} ORDER BY id")


def _read(body: object) -> Any:
    return msgspec.json.decode(str(body))


def written(header: Header, lines: Iterable[Line]) -> Iterator[str]:
    """In ASCII, so that no shell, editor or forum can spoil it by guessing at its encoding."""
    yield encode(header) + "\n"
    total = 1
    for line in lines:
        text, total = encode(line), total + 1
        yield (text if text.isascii() else _BEYOND_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], text)) + "\n"
    yield encode(End(total)) + "\n"


def read_export(path: Path) -> Iterator[Line]:
    """Its lines but the last. It raises Damage unless they are all there."""
    try:
        with open(0, "rb", closefd=False) if str(path) == "-" else open(path, "rb") as file:
            text = io.TextIOWrapper(file, _encoding(file.peek(2)), "replace")
            yield _first_line(path, text)
            yield from _later_lines(text)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return "utf-16-le" if start[1:2] == b"\0" else "utf-16-be" if start[:1] == b"\0" else "utf-8-sig"


def _first_line(path: Path, text: io.TextIOBase) -> Header:
    first = next((line for _ in range(10) if (line := text.readline(1000)).strip()), "")
    if not (found := re.search(r'(?=.*"type": ?"tablelaw").*"format": ?([0-9]{1,9})', first)):
        raise Refusal(f"{path} is neither a Tablelaw campaign nor an export of one.")
    require_format(path, int(found[1]))  # a newer header may have another shape
    try:
        return msgspec.json.decode(first, type=Header)
    except msgspec.DecodeError as error:
        raise Damage(f"line 1: {error}") from None


def _later_lines(text: io.TextIOBase) -> Iterator[Line]:
    total = 1
    for number in count(2):
        if not (raw := text.readline(MAX_LINE + 1)):
            raise Damage("its end is missing")
        if len(raw) > MAX_LINE:
            raise Damage(f"line {number} is past the limit of {MAX_LINE:,} characters")
        if raw.isspace():
            continue
        try:
            line = _DECODER.decode(raw)
        except (msgspec.DecodeError, RecursionError) as error:
            raise Damage(f"line {number}: {error}") from None
        if isinstance(line, End):
            if line.lines != total or text.read(1000).strip():
                raise Damage("lines have been added or taken out")
            return
        total += 1
        yield line
