import shutil
import sys
from pathlib import Path

import click

from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.views.documents.exporting import FORMATS, format_for, save_export, spooled

GROUP = "Record"


@click.command("export", epilog=example("export players.jsonl --public"))
@click.argument("file", required=False, type=click.Path(path_type=Path, allow_dash=True))
@click.option("--format", "typed", metavar="FORMAT", help=f"{', '.join(FORMATS)}; otherwise the file's name decides.")
@click.option("--secrets/--public", default=None, help="Otherwise JSON Lines have the secrets, and a story has none.")
@replies
def command(session: Session, file: Path | None, typed: str | None, secrets: bool | None) -> Reply:
    """Write the whole campaign or the players' part as JSON Lines, or the story so far as Markdown or HTML."""
    file = None if str(file) == "-" else file
    name = format_for(file, typed)
    secrets = name == "jsonl" if secrets is None else secrets
    data = {"file": file and str(file), "format": name, "secrets": secrets}
    if file:
        save_export(session.campaign, file, name, secrets)
        warning = "It holds the GM's secrets: keep it to yourself." if secrets else "It holds no secrets."
        return Reply(data, f"Wrote {file}. {warning}")
    with spooled(session.campaign, name, secrets) as spool:
        if session.quiet or session.as_json:
            return Reply(data | {"text": spool.read().decode()})
        shutil.copyfileobj(spool, sys.stdout.buffer)
    return Reply(data)
