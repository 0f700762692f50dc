import os
from pathlib import Path

import click

from tablelaw.campaign.storage.restore import restore
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.errors import Refusal
from tablelaw.text import listed

GROUP = "Record"


@click.command("restore", epilog=example("restore game.jsonl game.tablelaw"))
@click.argument("source", type=click.Path(path_type=Path, allow_dash=True))
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--set-aside", is_flag=True, help="If FILE exists, rename it first. Nothing is ever overwritten.")
@click.option("--exact", is_flag=True, help="Keep its seed and links, even if since revealed or revoked.")
@replies
def command(session: Session, source: Path, file: Path | None, set_aside: bool, exact: bool) -> Reply:
    """Make a campaign file from an export or a backup, checking all of it on the way."""
    file = file or Path(session.path or os.environ.get("TABLELAW_CAMPAIGN") or _name_for(source))
    file = file if file.suffix or os.path.isdir(file) else file.with_suffix(".tablelaw")
    entries, aside, news, uninvited = restore(source, file, set_aside, exact)
    text = f"Restored {file}, up to entry {entries}." + (f" The file of that name is now {aside}." if aside else "")
    if news:
        text += "\nThe dice begin a new chapter, with a fresh seed. The next post tells the players."
    if uninvited:
        text += f"\nOld links do not work. Use `tablelaw invite` for {listed(uninvited)}."
    return Reply({"file": str(file), "entries": entries, "aside": aside and str(aside), "uninvited": uninvited}, text)


def _name_for(source: Path) -> Path:
    if source.parent.suffix == ".backups":
        return source.parent.with_suffix("")
    if source.stem in ("", "-"):
        raise Refusal("Name the campaign file to make, as in `tablelaw restore - game.tablelaw`.")
    return Path(f"{source.stem}.tablelaw")
