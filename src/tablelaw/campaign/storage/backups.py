"""Automatic backups. Each is a campaign file, and since the log only grows, only what is new is copied into it."""

import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from tablelaw.campaign.storage import pictures
from tablelaw.campaign.storage.layout import (
    SCHEMA,
    Damage,
    chain,
    checked,
    circumstance,
    connect,
    journal_of,
    require_whole,
)

LATEST = "latest.backup"  # follows every command, without waiting for the disk
OLDER = ("older-1.backup", "older-2.backup")  # take turns, and do wait, so that they outlast a power cut
TURN = 25  # entries
STEP = 1000  # the entries that one command copies into a backup that starts from nothing

_EARLIER = "earlier-{}.backup"
_GROWING = ("log", "public_log", "posts")


class Backup(NamedTuple):
    path: Path
    entries: int
    time: float


class _Stranger(Exception):
    """The backup holds something that the campaign lacks."""


def folder_of(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.name}.backups")


def backups_of(campaign: Path) -> list[Backup]:
    """Those that are complete and open, the best first. Those of an abandoned history come last."""
    found = []
    for path in folder_of(campaign).glob("*.backup"):
        with suppress(sqlite3.Error, OSError), closing(connect(path, "rw", 1)) as backup:
            if _is_complete(backup):
                found.append(Backup(path, _entries(backup), path.stat().st_mtime))
    latest = next((each for each in found if each.path.name == LATEST), None)
    return sorted(found, key=lambda each: _merit(each, latest), reverse=True)


def _merit(backup: Backup, latest: Backup | None) -> tuple[float, ...]:
    """After a power cut an older one may reach further than the latest."""
    if backup.path.name in (LATEST, *OLDER) and (latest is None or _agree(backup, latest)):
        return (1, backup.entries, backup is latest)
    return (0, backup.time)


def _agree(one: Backup, other: Backup) -> bool:
    shared = min(one.entries, other.entries)
    return one is other or (shared > 0 and _hash_in(one.path, shared) == _hash_in(other.path, shared))


def _hash_in(path: Path, entry: int) -> object:
    with suppress(sqlite3.Error), closing(connect(path, "rw", 1)) as backup:
        return backup.execute("SELECT hash FROM log WHERE id = ?", (entry,)).fetchone()
    return None


def lost_campaigns(folder: Path) -> list[Path]:
    """The campaign files that are gone from a folder, and whose backups are still there."""
    files = (each.with_suffix("") for each in sorted(folder.glob("?*.backups")))
    return [each for each in files if not each.exists() and backups_of(each)]


def keep_up(db: sqlite3.Connection, campaign: Path) -> None:
    """Call this after each write."""
    entries = _entries(db)
    if entries or folder_of(campaign).is_dir():
        update(db, campaign, LATEST, hurried=True, durable=False)
    if entries and entries % TURN == 0:
        update(db, campaign, OLDER[(entries // TURN - 1) % len(OLDER)], hurried=True)


def update(db: sqlite3.Connection, campaign: Path, name: str, hurried: bool = False, durable: bool = True) -> Path:
    """Bring one backup up to date. One that cannot be continued is set aside, never overwritten."""
    path = folder_of(campaign) / name
    if name == LATEST and not path.exists():
        _set_aside_strangers(db, campaign)
    try:
        _catch_up(db, campaign, path, hurried, durable)
    except (_Stranger, sqlite3.Error) as error:
        if isinstance(error, sqlite3.Error) and circumstance(error):
            raise
        set_aside(path, _EARLIER)
        _set_aside_strangers(db, campaign)
        _catch_up(db, campaign, path, hurried, durable)
    return path


def _set_aside_strangers(db: sqlite3.Connection, campaign: Path) -> None:
    """When the campaign takes up another history, none of the old one's backups may pass for its own."""
    for backup in backups_of(campaign):
        if backup.path.name in OLDER:
            ours = _read(db, "SELECT hash FROM log WHERE id = ?", backup.entries)
            if ours != [_hash_in(backup.path, backup.entries)]:
                set_aside(backup.path, _EARLIER)


def set_aside(path: Path, pattern: str) -> Path:
    """Give a file the first free name of this pattern. Its journal goes with it, as it would ruin a successor."""
    names = (path.with_name(str(number).join(pattern.rsplit("{}", 1))) for number in count(1))
    aside = next(each for each in names if not each.exists() and not journal_of(each).exists())
    for old, new in ((path, aside), (journal_of(path), journal_of(aside))):
        with suppress(FileNotFoundError):
            old.rename(new)
    return aside


def _catch_up(db: sqlite3.Connection, campaign: Path, path: Path, hurried: bool, durable: bool) -> None:
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        journal_of(path).unlink(missing_ok=True)
        path.touch()
        with suppress(OSError):  # not every disk has permissions
            path.chmod(stat.S_IMODE(campaign.stat().st_mode))
    with closing(connect(path, "rw", 5)) as backup:
        backup.execute(f"PRAGMA synchronous = {'FULL' if durable else 'OFF'}")
        backup.execute("BEGIN IMMEDIATE")  # first, so that no other program can get ahead of what is read here
        if not backup.execute("PRAGMA user_version").fetchone()[0]:
            for statement in SCHEMA:
                backup.execute(statement)
        db.execute("BEGIN")
        try:
            _copy_news(db, backup, hurried and not _is_complete(backup))
            backup.execute(f"PRAGMA user_version = {_read(db, 'PRAGMA user_version')[0][0]}")
        finally:
            db.rollback()
        backup.execute("COMMIT")


def _copy_news(db: sqlite3.Connection, backup: sqlite3.Connection, hurried: bool) -> None:
    """The state comes last, when the logs are all there. Damage in the campaign is not passed on."""
    _copy_pictures(db, backup)
    done = [_extend(db, backup, table, hurried) for table in _GROWING]
    for table in ("meta", "state") if all(done) else ():
        rows, old = _read(db, f"SELECT * FROM {table}"), set(backup.execute(f"SELECT * FROM {table}"))
        values = {row[0]: checked(*row) for row in rows}
        if table == "state":
            require_whole(values | {"roster": msgspec.json.decode(values.get("roster", "[]"))})
        backup.executemany(f"DELETE FROM {table} WHERE key = ?", [row[:1] for row in old.difference(rows)])
        backup.executemany(f"INSERT INTO {table} VALUES (?, ?, ?)", [row for row in rows if row not in old])


def _copy_pictures(db: sqlite3.Connection, backup: sqlite3.Connection) -> None:
    with _blaming_the_campaign():
        ours = pictures.hashes(db)
    for its_hash in set(ours).difference(pictures.hashes(backup)):
        with _blaming_the_campaign():
            body = pictures.read(db, its_hash)
        pictures.keep(backup, body)


def _extend(db: sqlite3.Connection, backup: sqlite3.Connection, table: str, hurried: bool) -> bool:
    """Copy a table's new rows, or in a hurry one step of them, and say whether that was all."""
    last = backup.execute(f"SELECT * FROM {table} ORDER BY id DESC LIMIT 1").fetchone()
    if last and _read(db, f"SELECT * FROM {table} WHERE id = ?", last[0]) != [last]:
        _check_link(db, table, last[0])
        raise _Stranger
    while rows := _read(db, f"SELECT * FROM {table} WHERE id > ? ORDER BY id LIMIT {STEP}", last[0] if last else 0):
        for row in rows:
            if chain(last[-1] if last else "", row[-2]) != row[-1]:
                raise Damage(f"entry {row[0]} of its {table.replace('_', ' ')} has been altered")
            last = row
        backup.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(last))})", rows)
        if hurried and len(rows) == STEP:
            return False
    return True


def _check_link(db: sqlite3.Connection, table: str, number: int) -> None:
    previous = _read(db, f"SELECT hash FROM {table} WHERE id = ?", number - 1)
    for body, its_hash in _read(db, f"SELECT body, hash FROM {table} WHERE id = ?", number):
        if chain(previous[0][0] if previous else "", body) != its_hash:
            raise Damage(f"entry {number} of its {table.replace('_', ' ')} has been altered")


def _read(db: sqlite3.Connection, query: str, *values: object) -> list[Any]:
    with _blaming_the_campaign():
        return db.execute(query, values).fetchall()


@contextmanager
def _blaming_the_campaign() -> Iterator[None]:
    """Its faults must not be taken for the backup's."""
    try:
        yield
    except sqlite3.Error as error:
        if circumstance(error):
            raise
        raise Damage(str(error)) from None


def _is_complete(backup: sqlite3.Connection) -> bool:
    return backup.execute("SELECT 1 FROM state").fetchone() is not None


def _entries(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM log").fetchone()[0])
