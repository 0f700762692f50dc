import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import IO

import click

from tablelaw.campaign.verify import is_database
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.errors import Refusal
from tablelaw.text import pick
from tablelaw.views.chronicle import exported

GROUP = "Record"
FORMATS = ("jsonl", "markdown", "html")
_BY_SUFFIX = {".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html"}


@click.command("export", epilog=example("export players.jsonl --public"))
@click.argument("file", required=False, type=click.Path(path_type=Path, allow_dash=True))
@click.option("--format", "typed", metavar="FORMAT", help=f"{', '.join(FORMATS)}; otherwise the file's name decides.")
@click.option("--secrets/--public", default=None, help="Otherwise JSON Lines have the secrets, and a story has none.")
@replies
def command(session: Session, file: Path | None, typed: str | None, secrets: bool | None) -> Reply:
    """Write the whole campaign or the players' part as JSON Lines, or the story so far as Markdown or HTML."""
    file = None if str(file) == "-" else file
    name = pick(typed, FORMATS, "format") if typed else _BY_SUFFIX.get(file.suffix.lower() if file else "", "jsonl")
    secrets = name == "jsonl" if secrets is None else secrets
    if file and is_database(file):
        raise Refusal(f"{file} is the name of a campaign file, and an export never takes one's place.")
    data = {"file": file and str(file), "format": name, "secrets": secrets}
    try:
        with tempfile.TemporaryFile() as spool:  # so that a slow reader does not keep the campaign locked
            with session.campaign.store.transaction():
                spool.writelines(piece.encode() for piece in exported(session.campaign, name, secrets))
            spool.seek(0)
            if file:
                _save(spool, file)
                warning = "It holds the GM's secrets: keep it to yourself." if secrets else "It holds no secrets."
                return Reply(data, f"Wrote {file}. {warning}")
            if session.quiet or session.as_json:
                return Reply(data | {"text": spool.read().decode()})
            shutil.copyfileobj(spool, sys.stdout.buffer)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Refusal(f"Cannot write {file or 'the export'}: {error.strerror}.") from None
    return Reply(data)


def _save(spool: IO[bytes], file: Path) -> None:
    """An earlier export stays until the new one is whole."""
    if file.exists() and not file.is_file():  # a device or a pipe
        with file.open("wb") as device:
            shutil.copyfileobj(spool, device)
        return
    file = file.resolve()
    draft = file.with_name(f".{os.urandom(6).hex()}.draft")
    try:
        with draft.open("xb") as saved:
            if file.exists():
                shutil.copymode(file, draft)
            shutil.copyfileobj(spool, saved)
            saved.flush()
            os.fsync(saved.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
