"""The campaign file: one SQLite database, with the present state beside an append-only log. It runs no rule code."""

from __future__ import annotations

import hashlib
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from tablelaw.campaign.records import Entry
from tablelaw.errors import Refusal

T = TypeVar("T")
FORMAT = 1
APPLICATION_ID = 0x544C4157  # "TLAW"
BUSY_SECONDS = 30

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE log (id INTEGER PRIMARY KEY, body TEXT NOT NULL, hash TEXT NOT NULL);
CREATE TABLE public_log (id INTEGER PRIMARY KEY, entry INTEGER NOT NULL UNIQUE, body TEXT NOT NULL, hash TEXT NOT NULL);
CREATE TABLE posts (id INTEGER PRIMARY KEY, last_entry INTEGER NOT NULL, body TEXT NOT NULL);
"""


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def chain(previous: str, body: str) -> str:
    return hashlib.sha256((previous + body).encode()).hexdigest()


def public_part(entry: Entry, concerns: int) -> dict[str, Any]:
    """What the players may know of an entry, in their own numbering. It is empty if that is nothing."""
    part = {
        "events": [event.public for event in entry.events if event.public],
        "draws": [draw for draw in entry.draws if draw.open],
        "voided": [draw for draw in entry.voided if draw.open],
    }
    found: dict[str, Any] = {key: value for key, value in part.items() if value}
    return found | ({"command": entry.command, "concerns": concerns} if concerns else {})


class Store:
    """`meta` holds what undo never touches: seeds, counters, and the ends of the undo and redo chains."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.is_file():
            raise Refusal(f"There is no campaign at {path}. Start one with `tablelaw new`.")
        with self._faults():
            address = f"{path.resolve().as_uri()}?mode=rw"
            self.db = sqlite3.connect(address, BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
            marks = [self.db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")]
        if marks[0] != APPLICATION_ID or marks[1] > FORMAT:
            self.db.close()
            if marks[0] != APPLICATION_ID:
                raise Refusal(f"{path} is not a Tablelaw campaign.")
            raise Refusal(f"{path} is in format {marks[1]}, and this Tablelaw reads up to {FORMAT}. Upgrade it.")

    @classmethod
    def create(cls, path: Path, meta: dict[str, Any], state: dict[str, Any]) -> Store:
        """The file appears whole, or not at all."""
        draft = sqlite3.connect(":memory:")
        draft.executescript(_SCHEMA)
        for table, values in (("meta", meta), ("state", state)):
            draft.executemany(f"INSERT INTO {table} VALUES (?, ?)", [(k, encode(v)) for k, v in values.items()])
        draft.commit()
        try:
            with open(path, "xb") as file:
                file.write(draft.serialize())
                file.flush()
                os.fsync(file.fileno())
        except FileExistsError:
            raise Refusal(f"{path} already exists, and is left as it is. Choose another name.") from None
        except OSError as error:
            raise Refusal(f"Cannot create {path}: {error.strerror}.") from None
        finally:
            draft.close()
        return cls(path)

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorname", "") == "SQLITE_NOTADB":
                raise Refusal(f"{self.path} is not a Tablelaw campaign.") from None
            raise Refusal(f"Cannot use {self.path}: {error}. Nothing has changed.") from None

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[None]:
        """One inside another is part of it."""
        if self.db.in_transaction:
            yield
            return
        with self._faults():
            self.db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                self.db.execute("COMMIT")
            finally:
                if self.db.in_transaction:
                    self.db.execute("ROLLBACK")

    def meta(self, key: str, kind: type[T], default: T) -> T:
        row = self.db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
        return msgspec.json.decode(row[0], type=kind) if row else default

    def set_meta(self, **values: object) -> None:
        self.db.executemany("REPLACE INTO meta VALUES (?, ?)", [(key, encode(value)) for key, value in values.items()])

    def state(self) -> dict[str, Any]:
        return {key: msgspec.json.decode(value) for key, value in self.db.execute("SELECT key, value FROM state")}

    def value(self, key: str) -> Any:
        return msgspec.json.decode(self.db.execute("SELECT value FROM state WHERE key = ?", (key,)).fetchone()[0])

    def latest(self) -> int:
        """The id of the newest entry, or 0."""
        return int(self.db.execute("SELECT coalesce(max(id), 0) FROM log").fetchone()[0])

    def entry(self, number: int) -> Entry:
        row = self.db.execute("SELECT body FROM log WHERE id = ?", (min(number, 2**62),)).fetchone()
        if row is None:
            raise Refusal(f"The log has no entry {number}.")
        return msgspec.json.decode(row[0], type=Entry)

    def entries(self, after: int = 0) -> Iterator[Entry]:
        for (body,) in self.db.execute("SELECT body FROM log WHERE id > ? ORDER BY id", (after,)):
            yield msgspec.json.decode(body, type=Entry)

    def public_number(self, entry: int) -> int:
        """What the players know an entry as, or 0 if they saw nothing of it."""
        row = self.db.execute("SELECT id FROM public_log WHERE entry = ?", (entry,)).fetchone()
        return int(row[0]) if row else 0

    def append(self, entry: Entry) -> None:
        """Log an entry, and make its changes to the state."""
        for key, (_, after) in entry.changes.items():
            if after is None:
                self.db.execute("DELETE FROM state WHERE key = ?", (key,))
            else:
                self.db.execute("REPLACE INTO state VALUES (?, ?)", (key, encode(after)))
        body = encode(entry)
        self.db.execute("INSERT INTO log VALUES (?, ?, ?)", (entry.id, body, chain(self._last_hash("log"), body)))
        if public := public_part(entry, self.public_number(entry.concerns)):
            body = encode(public)
            row = (entry.id, body, chain(self._last_hash("public_log"), body))
            self.db.execute("INSERT INTO public_log VALUES (NULL, ?, ?, ?)", row)

    def _last_hash(self, table: str) -> str:
        row = self.db.execute(f"SELECT hash FROM {table} ORDER BY id DESC LIMIT 1").fetchone()
        return str(row[0]) if row else ""
