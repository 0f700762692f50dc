"""The campaign file: one SQLite database, with the present state beside an append-only log. It runs no rule code."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from tablelaw.campaign.dice.streams import Streams
from tablelaw.campaign.records import Entry
from tablelaw.campaign.storage import backups, changes
from tablelaw.campaign.storage.layout import (
    APPLICATION_ID,
    FORMAT,
    SCHEMA,
    Damage,
    chain,
    checked,
    circumstance,
    connect,
    crc,
    journal_of,
    require_whole,
)
from tablelaw.campaign.storage.public import public_part, public_text
from tablelaw.campaign.storage.upgrade import upgraded
from tablelaw.errors import Refusal

T = TypeVar("T")
BUSY_SECONDS = 30


class StoredPost(NamedTuple):
    number: int
    last_entry: int
    body: str


def encode(value: object) -> str:
    try:
        return msgspec.json.encode(value).decode()
    except UnicodeError:
        raise Refusal("That holds a character which is not valid text. Type it again.") from None


def put(db: sqlite3.Connection, table: str, values: Mapping[str, object]) -> None:
    """Write to `meta` or `state`."""
    texts = [(key, encode(value)) for key, value in values.items()]
    db.executemany(f"REPLACE INTO {table} VALUES (?, ?, ?)", [(key, text, crc(key, text)) for key, text in texts])


def require_format(name: object, found: int) -> None:
    if found > FORMAT:
        raise Refusal(f"{name} is in format {found}, and this Tablelaw reads up to format {FORMAT}. Upgrade Tablelaw.")
    if found < 1:
        raise Damage(f"there is no format {found}")


def require_free(path: Path) -> None:
    if os.path.lexists(path):
        raise Refusal(f"{path} already exists, and is left as it is. Choose another name.")
    if os.path.lexists(journal_of(path)):
        raise Refusal(f"{journal_of(path)} belongs to an earlier {path.name}. Move it to that, or choose another name.")


@contextmanager
def drafting(path: Path, version: int = FORMAT) -> Iterator[sqlite3.Connection]:
    """Fill a new campaign file. It appears whole or not at all, and never in another file's place."""
    require_free(path)
    draft = path.with_name(f".{os.urandom(6).hex()}.draft")
    try:
        draft.touch()
        with closing(connect(draft, "rw", 0)) as db:
            for statement in ("PRAGMA journal_mode = MEMORY", "BEGIN", *SCHEMA, f"PRAGMA user_version = {version}"):
                db.execute(statement)
            yield db
            db.execute("COMMIT")
        try:
            os.link(draft, path)
        except OSError:  # the name has just been taken, or this disk has no links
            require_free(path)
            draft.rename(path)
    except OSError as error:
        raise Refusal(f"Cannot create {path}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise Refusal(f"Cannot create {path}: {circumstance(error) or error}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def way_back(path: Path) -> str:
    if not (found := backups.backups_of(path)):
        return "It has no automatic backup. Bring back a copy or an export with `tablelaw restore`."
    best, target = (f'"{each}"' if " " in str(each) else str(each) for each in (found[0].path, path))
    command = f"tablelaw restore {best} {target}{' --set-aside' if path.exists() else ''}"
    return f"Its best backup reaches entry {found[0].entries}. To go on from there: {command}"


def _stamp_of(path: Path) -> tuple[int, ...]:
    """What changes when a file is written or replaced. It is empty if there is no file."""
    if not os.path.isfile(path):
        return ()
    found = path.stat()
    return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


class Store:
    """`meta` holds what undo never touches: seeds, counters, and the ends of the undo and redo chains."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.db: sqlite3.Connection
        self.backup_fault = ""  # why the latest write has no backup
        self.openings = 0
        self._file = path.absolute()
        self._stamp: tuple[int, ...] = ()  # of the file, as this connection last left it
        try:
            self._follow_the_file()
        except Refusal:
            if self.openings:
                self.db.close()
            raise

    def _follow_the_file(self) -> None:
        """Open it afresh if anything else has touched it: SQLite misses a file that is moved or copied over."""
        if not (stamp := _stamp_of(self._file)):
            lost = self.path.name and os.path.isdir(backups.folder_of(self.path))
            advice = way_back(self.path) if lost else "Start one with `tablelaw new`."
            raise Refusal(f"There is no campaign at {self.path}. {advice}")
        if stamp == self._stamp:
            return
        with self._faults():
            fresh = connect(self._file, "rw", BUSY_SECONDS)
            if self.openings:
                self.db.close()
            self.db, self.openings = fresh, self.openings + 1
            self.db.execute("BEGIN")
            try:
                self._recognise()
            finally:
                self.db.rollback()
        self._stamp = stamp

    def _recognise(self) -> None:
        names = ("application_id", "user_version", "page_count", "page_size")
        try:
            mark, version, pages, size = (self.db.execute(f"PRAGMA {name}").fetchone()[0] for name in names)
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorname", "") != "SQLITE_NOTADB":
                raise
            mark = None
        if mark != APPLICATION_ID:
            if self.path.suffix in (".tablelaw", ".backup") or backups.folder_of(self.path).is_dir():
                raise Damage("it is empty" if not self.path.stat().st_size else "it is not a Tablelaw campaign")
            raise Refusal(f"{self.path} is not a Tablelaw campaign.")
        require_format(self.path, version)
        if self._file.stat().st_size < pages * size:  # SQLite would read the missing end of a page as zeros
            raise Damage("its end is missing")
        if max(self.meta("undo", int, 0), self.meta("redo", int, 0)) > self.latest():
            raise Damage("the end of its log is missing")

    @classmethod
    def create(cls, path: Path, meta: dict[str, Any], state: dict[str, Any]) -> Store:
        with drafting(path) as db:
            put(db, "meta", meta)
            put(db, "state", state)
        store = cls(path)
        store._keep_up()  # so that an earlier campaign's backups are not taken for this one's
        return store

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except (sqlite3.Error, Damage, msgspec.DecodeError, UnicodeDecodeError) as error:
            if isinstance(error, sqlite3.Error) and (reason := circumstance(error)):
                raise Refusal(f"Cannot use {self.path}: {reason}. Nothing has changed.") from None
            raise Refusal(f"{self.path} is damaged ({error}), and is left as it is. {way_back(self.path)}") from None

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[None]:
        """One inside another is part of it."""
        if self.db.in_transaction:
            yield
            return
        if write and self.path.suffix == ".backup":
            raise Refusal(f"{self.path} is a backup. To play on from it, use `tablelaw restore`.")
        self._follow_the_file()
        with self._faults():
            written = self.db.total_changes
            self.db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                old = write and self._keep_old_format()
                yield
                if old and self.db.total_changes != written:
                    self.db.execute(f"PRAGMA user_version = {FORMAT}")
                self.db.execute("COMMIT")
            except (TypeError, LookupError, ArithmeticError, StopIteration):
                self.require_sound()  # a spoilt page can give a value of any kind
                raise
            finally:
                self.db.rollback()
        if self.db.total_changes != written:
            self._stamp = _stamp_of(self._file)
            self._keep_up()

    def format(self) -> int:
        return int(self.db.execute("PRAGMA user_version").fetchone()[0])

    def _keep_old_format(self) -> bool:
        """Whether the file is in an earlier format. If so, it gets a backup that later commands leave alone."""
        require_format(self.path, found := self.format())
        if found == FORMAT:
            return False
        try:
            with closing(connect(self._file, "ro", BUSY_SECONDS)) as reader:  # our own connection holds off writers
                backups.update(reader, self._file, f"format-{found}.backup")
        except (OSError, sqlite3.Error) as error:
            why = f"{self.path} is in format {found}, and needs a backup before it moves to format {FORMAT}."
            raise Refusal(f"{why} {self._no_backup(error)} Nothing has changed.") from None
        return True

    def require_sound(self) -> None:
        """SQLite's own check of every page."""
        if (verdict := self.db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise Damage(verdict.splitlines()[-1])

    def back_up(self) -> None:
        """Finish the latest backup, however much it lacks, and wait for the disk."""
        self._follow_the_file()
        with self._faults():
            try:
                backups.update(self.db, self._file, backups.LATEST)
            except (OSError, sqlite3.Error) as error:
                raise Refusal(self._no_backup(error)) from None

    def _no_backup(self, error: OSError | sqlite3.Error) -> str:
        reason = error.strerror if isinstance(error, OSError) else circumstance(error) or error
        return f"No backup could be made in {backups.folder_of(self.path)}: {reason}."

    def _keep_up(self) -> None:
        """The command is done by now, so a failure here is only reported."""
        self.backup_fault = ""
        try:
            backups.keep_up(self.db, self._file)
        except Damage as error:
            self.backup_fault = (
                f"{self.path} is damaged ({error}), so its backups stay as they are. {way_back(self.path)}"
            )
        except (OSError, sqlite3.Error) as error:
            self.backup_fault = f"That is saved. {self._no_backup(error)}"

    def meta(self, key: str, kind: type[T], default: T | None = None) -> T:
        """Without a default, the key has to be there."""
        text = self._text("meta", key, required=default is None)
        return default if default is not None and not text else msgspec.json.decode(text, type=kind)

    def set_meta(self, **values: object) -> None:
        put(self.db, "meta", values)

    def values(self, table: str) -> dict[str, Any]:
        """All of `meta` or `state`."""
        rows = self.db.execute(f"SELECT * FROM {table} ORDER BY key")
        return {row[0]: msgspec.json.decode(checked(*row)) for row in rows}

    def stored(self, fallen: bool = True) -> dict[str, Any]:
        """The state as the log's changes have left it, which may be in an earlier format."""
        values = self.values("state") if fallen else self._between("", "dead/") | self._between("dead0", "~")
        require_whole(values)
        return values

    def state(self, fallen: bool = True) -> dict[str, Any]:
        return upgraded(self.stored(fallen))

    def fallen(self) -> dict[str, Any]:
        """The keys that `state` can leave out, by id."""
        with self.transaction():
            return {key.removeprefix("dead/"): each for key, each in self._between("dead/", "dead0").items()}

    def _between(self, first: str, past: str) -> dict[str, Any]:
        """A range of keys, which SQLite finds without reading the rest. `0` is the character after `/`."""
        rows = self.db.execute("SELECT * FROM state WHERE key >= ? AND key < ? ORDER BY key", (first, past))
        return {row[0]: msgspec.json.decode(checked(*row)) for row in rows}

    def value(self, key: str) -> Any:
        """One key of `state()`."""
        if self._text("state", "format", required=False) != str(FORMAT):
            return self.state()[key]
        return msgspec.json.decode(self._text("state", key, required=True))

    def _text(self, table: str, key: str, required: bool) -> str:
        row = self.db.execute(f"SELECT * FROM {table} WHERE key = ?", (key,)).fetchone()
        if row is None and required:
            raise Damage(f"'{key}' is missing")
        return checked(*row) if row else ""

    def latest(self) -> int:
        """The id of the newest entry, or 0."""
        return int(self.db.execute("SELECT coalesce(max(id), 0) FROM log").fetchone()[0])

    def entry(self, number: int) -> Entry:
        if not 0 < number <= self.latest():
            raise Refusal(f"The log has no entry {number}.")
        return next(self.entries(number - 1, number))

    def entries(self, after: int = 0, last: int | None = None) -> Iterator[Entry]:
        """Each is checked against its hash, so that nothing is ever undone from a damaged one."""
        last = self.latest() if last is None else last
        reached, previous = after, ""
        rows = self.db.execute("SELECT * FROM log WHERE id BETWEEN ? AND ? ORDER BY id", (after, last))
        for number, body, its_hash in rows:
            if number > after:
                if (number, its_hash) != (reached + 1, chain(previous, body)):
                    break
                reached = number
                yield msgspec.json.decode(body, type=Entry)
            previous = its_hash
        if reached < last:
            raise Damage(f"entry {reached + 1} of its log is missing or altered")

    def undone(self, after: int = 0) -> set[int]:
        """The entries past this one that were undone, and not redone since."""
        wanted = """SELECT id FROM log WHERE id > ? AND substr(body, 1, 80) GLOB '*"command":"[ur][ne]do"*'"""
        steps = [self.entry(number) for (number,) in self.db.execute(wanted, (after,)).fetchall()]
        latest = {step.concerns: step.command for step in steps if step.concerns > after}
        return {number for number, command in latest.items() if command == "undo"}

    def public_number(self, entry: int) -> int:
        """What the players know an entry as, or 0 if they saw nothing of it."""
        row = self.db.execute("SELECT id FROM public_log WHERE entry = ?", (entry,)).fetchone()
        return int(row[0]) if row else 0

    def append(self, entry: Entry) -> None:
        """Log an entry, and make its changes to the state."""
        after = {
            key: changes.after(msgspec.json.decode(self._text("state", key, required=False) or "null"), change)
            for key, change in entry.changes.items()
        }
        self.db.executemany("DELETE FROM state WHERE key = ?", [(key,) for key in after if after[key] is None])
        put(self.db, "state", {key: value for key, value in after.items() if value is not None})
        if lines := public_text(entry):
            entry.salt = self.meta("streams", Streams).salt(self.head("public_log")[1] + encode(lines))
        body = encode(entry)
        self.db.execute("INSERT INTO log VALUES (?, ?, ?)", (entry.id, body, chain(self.head("log")[1], body)))
        if public := public_part(entry, self.public_number(entry.concerns)):
            self._extend("public_log", entry.id, encode(public))

    def _extend(self, table: str, entry: int, body: str) -> None:
        self.db.execute(f"INSERT INTO {table} VALUES (NULL, ?, ?, ?)", (entry, body, chain(self.head(table)[1], body)))

    def head(self, table: str) -> tuple[int, str]:
        """The number and the hash of the last row in `log`, `public_log` or `posts`."""
        row = self.db.execute(f"SELECT id, hash FROM {table} ORDER BY id DESC LIMIT 1").fetchone()
        return (row[0], str(row[1])) if row else (0, "")

    def post(self, number: int = 0) -> StoredPost | None:
        """By its number, or else the last."""
        wanted = "SELECT * FROM posts WHERE id <= ? ORDER BY id DESC LIMIT 2"
        rows = self.db.execute(wanted, (number or 2**62,)).fetchall()
        if not rows or number not in (0, rows[0][0]):
            return None
        found, last_entry, body, its_hash = rows[0]
        if chain(rows[1][-1] if rows[1:] else "", body) != its_hash or not isinstance(last_entry, int):
            raise Damage(f"post {found} has been altered")
        return StoredPost(found, last_entry, body)

    def add_post(self, body: object, last_entry: int | None = None) -> None:
        self._extend("posts", self.latest() if last_entry is None else last_entry, encode(body))
