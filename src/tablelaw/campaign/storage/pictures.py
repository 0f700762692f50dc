"""The pictures of maps. Each is kept once, under its hash, in a table that a file has only once it needs it."""

import hashlib
import sqlite3

from tablelaw.campaign.storage.layout import Damage

_TABLE = "CREATE TABLE IF NOT EXISTS pictures (hash TEXT PRIMARY KEY, body BLOB NOT NULL)"


def hash_of(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()


def keep(db: sqlite3.Connection, body: bytes) -> str:
    db.execute(_TABLE)
    db.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?)", (its_hash := hash_of(body), body))
    return its_hash


def hashes(db: sqlite3.Connection) -> list[str]:
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'pictures'").fetchone():
        return []
    return [its_hash for (its_hash,) in db.execute("SELECT hash FROM pictures ORDER BY hash")]


def read(db: sqlite3.Connection, its_hash: str) -> bytes:
    row = hashes(db) and db.execute("SELECT body FROM pictures WHERE hash = ?", (its_hash,)).fetchone()
    if not (row and isinstance(row[0], bytes) and hash_of(row[0]) == its_hash):
        raise Damage("a map's picture is missing or altered")
    return row[0]
