"""Making a campaign file from an export or a backup, which is checked on the way."""

import os
import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.chapters import end_chapter, identity
from tablelaw.campaign.copies.export import Line, Logged, Meta, Picture, Post, Public, Value
from tablelaw.campaign.copies.verify import Audit, audited, opened
from tablelaw.campaign.storage import backups, pictures
from tablelaw.campaign.storage.layout import journal_of
from tablelaw.campaign.storage.store import drafting, encode, put, require_free
from tablelaw.errors import Refusal

_Links = dict[str, str | None]


class Restored(NamedTuple):
    entries: int  # of the source
    aside: Path | None  # where the file that had the name went
    news: str  # of the dice's new chapter
    uninvited: list[str]  # the players who had a link, and need a new one


def restore(source: Path, target: Path, set_aside: bool = False, exact: bool = False) -> Restored:
    """Whatever is at `target` is moved only if that is asked for, and only once its successor is whole.

    Since the source was made, its seed may have been revealed and its links revoked. Only an `exact` one keeps them.
    """
    if os.path.isdir(target):
        raise Refusal(f"{target} is a folder. Name a file.")
    taken = os.path.lexists(target) or os.path.lexists(journal_of(target))
    if taken and not set_aside:
        raise Refusal(f"{target} already exists, and is left as it is.", "Choose another name, or add {--set-aside}.")
    try:
        with tempfile.TemporaryDirectory(".draft", ".", target.parent) as folder:
            entries = _copy(source, draft := Path(folder, "restored.tablelaw"))
            news, uninvited = ("", []) if exact else _renew(draft, target)
            aside = backups.set_aside(target, f"{target.name}.aside-{{}}") if taken else None
            require_free(target)
            draft.rename(target)
    except OSError as error:
        raise Refusal(f"Cannot create {target}: {error.strerror}.") from None
    if target.suffix != ".backup":
        with suppress(Refusal), Campaign.open(target) as campaign:  # the next command tells of a backup that fails
            campaign.store.back_up()
    return Restored(entries, aside, news, uninvited)


def _copy(source: Path, draft: Path) -> int:
    with opened(source) as (header, lines):
        if not header.secrets:
            raise Refusal(f"{source} is the players' export, which lacks the GM's part. It can only be verified.")
        audit = Audit(header)
        with drafting(draft, header.format) as db:
            for line in audited(audit, lines):
                _insert(db, line)
    return audit.entries


def _renew(draft: Path, target: Path) -> tuple[str, list[str]]:
    """Begin a chapter of the dice, and let in only those whom the file that is being replaced lets in."""
    with Campaign.open(draft) as campaign, campaign.store.transaction(write=True):
        had = campaign.store.meta("links", _Links, {})
        campaign.store.set_meta(links=(working := _working_links(target, campaign)))
        return end_chapter(campaign), sorted({name for name in had.values() if name and name not in working.values()})


def _working_links(path: Path, successor: Campaign) -> _Links:
    """None, unless the file can be read and is the same campaign."""
    with suppress(Refusal), Campaign.open(path) as old, old.store.transaction():
        if identity(old) == identity(successor):
            return old.store.meta("links", _Links, {})
    return {}


def _insert(db: sqlite3.Connection, line: Line) -> None:
    if isinstance(line, Meta | Value):
        put(db, "meta" if isinstance(line, Meta) else "state", {line.key: line.value})
    elif isinstance(line, Picture):
        pictures.keep(db, line.body)
    elif isinstance(line, Logged):
        db.execute("INSERT INTO log VALUES (?, ?, ?)", (line.id, encode(line.body), line.hash))
    elif isinstance(line, Public):
        db.execute("INSERT INTO public_log VALUES (?, ?, ?, ?)", (line.id, line.entry, encode(line.body), line.hash))
    elif isinstance(line, Post):
        db.execute("INSERT INTO posts VALUES (?, ?, ?, ?)", (line.id, line.last_entry, encode(line.body), line.hash))
