"""Making a campaign file from an export or a backup, which is checked on the way."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tablelaw.campaign import backups
from tablelaw.campaign.export import Line, Logged, Meta, Post, Public, Value
from tablelaw.campaign.layout import journal_of
from tablelaw.campaign.store import drafting, encode, put, require_free
from tablelaw.campaign.verify import Audit, audited, opened
from tablelaw.errors import Refusal


class Restored(NamedTuple):
    entries: int
    aside: Path | None  # where the file that had the name went


def restore(source: Path, target: Path, set_aside: bool = False) -> Restored:
    """Whatever is at `target` is moved only if that is asked for, and only once its successor is whole."""
    if os.path.isdir(target):
        raise Refusal(f"{target} is a folder. Name a file.")
    taken = os.path.lexists(target) or os.path.lexists(journal_of(target))
    if taken and not set_aside:
        raise Refusal(f"{target} already exists, and is left as it is. Choose another name, or add --set-aside.")
    new = target.with_name(f".{os.urandom(6).hex()}.draft") if taken else target
    with opened(source) as (header, lines):
        if not header.secrets:
            raise Refusal(f"{source} is the players' export, which lacks the GM's part. It can only be verified.")
        audit = Audit(header)
        with drafting(new) as db:
            for line in audited(audit, lines):
                _insert(db, line)
    if not taken:
        return Restored(audit.entries, None)
    try:
        aside = backups.set_aside(target, f"{target.name}.aside-{{}}")
        require_free(target)
        new.rename(target)
    except OSError as error:
        raise Refusal(f"Cannot move {target} aside: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            new.unlink()
    return Restored(audit.entries, aside)


def _insert(db: sqlite3.Connection, line: Line) -> None:
    if isinstance(line, Meta | Value):
        put(db, "meta" if isinstance(line, Meta) else "state", {line.key: line.value})
    elif isinstance(line, Logged):
        db.execute("INSERT INTO log VALUES (?, ?, ?)", (line.id, encode(line.body), line.hash))
    elif isinstance(line, Public):
        db.execute("INSERT INTO public_log VALUES (?, ?, ?, ?)", (line.id, line.entry, encode(line.body), line.hash))
    elif isinstance(line, Post):
        db.execute("INSERT INTO posts VALUES (?, ?, ?, ?)", (line.id, line.last_entry, encode(line.body), line.hash))
