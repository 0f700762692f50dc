"""The tables of a campaign file, which its backups share, and the sums that guard their rows."""

import hashlib
import sqlite3
import zlib
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Any

FORMAT = 2
APPLICATION_ID = 0x544C4157  # "tablelaw"

SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL, crc INTEGER NOT NULL) WITHOUT ROWID",
    "CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL, crc INTEGER NOT NULL) WITHOUT ROWID",
    "CREATE TABLE log (id INTEGER PRIMARY KEY, body TEXT NOT NULL, hash TEXT NOT NULL)",
    "CREATE TABLE public_log (id INTEGER PRIMARY KEY, entry INTEGER NOT NULL UNIQUE, body TEXT NOT NULL,"
    " hash TEXT NOT NULL)",
    "CREATE TABLE posts (id INTEGER PRIMARY KEY, last_entry INTEGER NOT NULL, body TEXT NOT NULL, hash TEXT NOT NULL)",
)


class Damage(Exception):
    """What was read is not what was written. Whoever knows the file turns this into a Refusal."""


def chain(previous: str, body: str) -> str:
    return hashlib.sha256(f"{previous}{body}".encode()).hexdigest()


def crc(key: str, value: str) -> int:
    return zlib.crc32(f"{key}{value}".encode())


def checked(key: str, value: str, its_crc: int) -> str:
    if crc(key, value) != its_crc:
        raise Damage(f"the stored value of '{key}' has been altered")
    return value


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so a Windows network path is written with its server as part of the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else f"file://{uri.removeprefix('file:')}"


def connect(path: Path, mode: str, patience: float) -> sqlite3.Connection:
    """Transactions are left to the caller."""
    address = f"{uri_of(path.resolve())}?mode={mode}"
    return sqlite3.connect(address, timeout=patience, isolation_level=None, check_same_thread=False, uri=True)


def journal_of(path: Path) -> Path:
    """Where SQLite keeps what it needs to take back a write that was cut short."""
    return path.with_name(f"{path.name}-journal")


def circumstance(error: sqlite3.Error) -> str | None:
    """What stands in the way, if the fault does not lie in the file's contents."""
    reasons = {
        "BUSY": "another program has it locked",
        "FULL": "the disk is full",
        "READONLY": "it is read-only, or its folder is",
        "CANTOPEN": "it or its folder is closed to you",
        "PERM": "it or its folder is closed to you",
        "IOERR": "the disk refused, and may be full or failing",
        "TOOBIG": "that is too much to store",
    }
    return reasons.get(f"{getattr(error, 'sqlite_errorname', '')}_".split("_")[1])


def require_whole(state: Mapping[str, Any]) -> None:
    own = (f"{part}/{key}" for key in state.get("roster", ()) for part in ("sheet", "creature"))
    for key in ("rules", "paused", "roster", "table", *own):
        if key not in state:
            raise Damage(f"'{key}' is missing")
