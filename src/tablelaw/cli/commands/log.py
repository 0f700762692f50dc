from datetime import datetime
from typing import Any

import click

from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.views.forms import MAX_NUMBER
from tablelaw.views.log import log_view

GROUP = "Record"


@click.command("log", epilog=example("log --last 5"))
@click.option("-n", "--last", type=click.IntRange(1, MAX_NUMBER), default=20, help="How many entries; 20 unless given.")
@click.option("--all", "whole", is_flag=True, help="Every entry.")
@click.option("--as", "viewer", metavar="PLAYER", help="Only what this player may see, in the players' numbering.")
@replies
def command(session: Session, last: int, whole: bool, viewer: str | None) -> Reply:
    """List the latest entries of the log, which also keeps what was undone."""
    entries = log_view(session.campaign, viewer, MAX_NUMBER if whole else last)
    return Reply({"entries": entries}, "\n".join(map(_written, entries)) or "Nothing has happened yet.")


def _written(entry: dict[str, Any]) -> str:
    head = [f"#{entry['entry']}"]
    if "time" in entry:
        head += [f"{datetime.fromtimestamp(entry['time']):%Y-%m-%d %H:%M}", entry["command"]]
        head += [f"by {entry['player']}"] if entry["player"] else []
    marks = {word: word for word in ("undone", "struck", "corrected", "forced")}
    marks |= {"entered": "entered dice", "voided": "voided dice"}
    head += [f"({words})" for key, words in marks.items() if entry.get(key)]
    return "\n    ".join([" ".join(head), *entry["events"]])
