import os
from collections.abc import Sequence
from pathlib import Path

import click

from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.errors import Refusal
from tablelaw.sheets.bestiary import Entry, Shelf, search
from tablelaw.sheets.summary import summary
from tablelaw.text import counted, one_line

GROUP = "Set up"


@click.command("bestiary", epilog=example("bestiary undead cr3"))
@click.argument("words", nargs=-1)
@click.option("--use", type=click.Path(), metavar="FOLDER", help="Make this folder the campaign's bestiary.")
@click.option("--forget", is_flag=True, help="Stop using the campaign's folder.")
@click.option("--unread", is_flag=True, help="Say why some files were not read.")
@replies
def command(session: Session, words: Sequence[str], use: str | None, forget: bool, unread: bool) -> Reply:
    """Search your own folder of creatures by name, size, type, class or CR. `add` takes them by name."""
    if forget:
        if use or words:
            raise Refusal("--forget takes no folder and no words.")
        session.campaign.prefer("bestiary", None)
        return Reply({"folder": None, "creatures": [], "errors": []}, "The campaign has no bestiary now.")
    folder = os.path.abspath(os.path.expanduser(use)) if use else bestiary_folder(session)
    if not folder:
        raise Refusal(
            "There is no bestiary yet. Choose one with `tablelaw bestiary --use FOLDER`, or set $TABLELAW_BESTIARY."
        )
    shelf = search(folder, words)
    if use:
        session.campaign.prefer("bestiary", folder)
    data = {
        "folder": one_line(folder),
        "creatures": [{"file": _within(folder, entry.file)} | summary(entry.reading) for entry in shelf.entries],
        "errors": [{"file": _within(folder, file), "message": one_line(why)} for file, why in shelf.unread.items()],
    }
    table = [] if use and not words else _table(folder, shelf.entries)
    return Reply(data, "\n".join(table + _tally(folder, shelf, unread)))


def bestiary_folder(session: Session) -> str | None:
    """The campaign's own, or else the one that serves all of a GM's campaigns."""
    try:
        chosen = session.campaign.preference("bestiary")
    except Refusal:
        chosen = None
    return chosen or os.environ.get("TABLELAW_BESTIARY")


def _within(folder: str, file: Path) -> str:
    return one_line(file.relative_to(Path(folder).expanduser()).as_posix())


def _table(folder: str, entries: list[Entry]) -> list[str]:
    rows = []
    for file, reading in entries:
        sheet = reading.sheet
        kind = (
            "/".join(f"{name} {level}" for name, level in sheet.classes.items()) or f"{sheet.size.title()} {sheet.type}"
        )
        rating, hp = f"CR {sheet.cr}" if sheet.cr else "", f"{sheet.hp} HP" if sheet.hp else ""
        rows.append((sheet.name, rating, hp, "" if sheet.game == "ratings" else kind, _within(folder, file)))
    widths = [min(max(map(len, column)), 32) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _tally(folder: str, shelf: Shelf, unread: bool) -> list[str]:
    lines = [f"Found {counted(len(shelf.entries), 'creature')} in {folder}."]
    if unread:
        lines += [f"{_within(folder, file)}: {why}" for file, why in shelf.unread.items()]
    elif shelf.unread:
        lines.append(f"{counted(len(shelf.unread), 'file')} could not be read; --unread says why.")
    return lines
