"""Exports: which format a file's name asks for, and which earlier file one may replace."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.chapters import identity
from tablelaw.campaign.copies.export import Header, read_export
from tablelaw.campaign.copies.verify import is_database
from tablelaw.campaign.storage.layout import Damage
from tablelaw.errors import Refusal
from tablelaw.text import pick
from tablelaw.views.documents.chronicle import exported
from tablelaw.views.documents.saving import Kind, is_device, save, sealed_kind

FORMATS = {"jsonl": (".jsonl", ".json", ".ndjson"), "markdown": (".md", ".markdown", ".txt"), "html": (".html", ".htm")}


def format_for(file: Path | None, typed: str | None) -> str:
    """A name that says nothing is refused, since one of the formats holds every secret."""
    if file and is_database(file):
        raise Refusal(f"{file} is the name of a campaign file, and an export never takes one's place.")
    if typed:
        return pick(typed, FORMATS, "format")
    if file is None or is_device(file):
        return "jsonl"
    for name, suffixes in FORMATS.items():
        if file.suffix.lower() in suffixes:
            return name
    raise Refusal(
        f"Cannot write {file}: its name does not say what to export. End it in .jsonl for the whole campaign, or in"
        " .md or .html for the story; or give --format."
    )


@contextmanager
def spooled(campaign: Campaign, format: str, secrets: bool) -> Iterator[IO[bytes]]:
    """The export in a temporary file, so that a slow reader does not keep the campaign locked."""
    try:
        with tempfile.TemporaryFile() as spool:
            with campaign.store.transaction():
                spool.writelines(piece.encode() for piece in exported(campaign, format, secrets))
            spool.seek(0)
            yield spool
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Refusal(f"Cannot write the export: {error.strerror}.") from None


def save_export(campaign: Campaign, file: Path, format: str, secrets: bool) -> None:
    with spooled(campaign, format, secrets) as spool:
        save(file, spool, _kind(campaign, format, secrets))


def _kind(campaign: Campaign, format: str, secrets: bool) -> Kind:
    if format != "jsonl":
        return sealed_kind(f"{format} story for {'the GM' if secrets else 'the players'}")
    ours = identity(campaign)

    def is_in(path: Path) -> bool:
        try:
            header = next(read_export(path))
        except (Refusal, Damage):
            return False
        return isinstance(header, Header) and (header.secrets, header.commitment) == (secrets, ours)

    return Kind(f"{'whole' if secrets else 'public'} export of this campaign", is_in)
