import gc
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from tablelaw.cli.commands.bestiary import bestiary_folder
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.errors import Refusal
from tablelaw.sheets import bestiary
from tablelaw.sheets.reading import Reading, read_sheets
from tablelaw.sheets.writing import write_sheet
from tablelaw.text import one_line, read_file
from tablelaw.views.readings import reading_data, reading_text

GROUP = "Set up"
MAX_TOLD = 20


@contextmanager
def _without_cycle_collection() -> Iterator[None]:
    """Readings pile up and hold no cycles, so looking for some only costs time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@click.command("read", epilog=example("read goblin.txt"))
@click.argument("files", nargs=-1, required=True, type=click.Path(allow_dash=True, readable=False))
@click.option("--toml", is_flag=True, help="Print the creature as a sheet to edit.")
@replies
@_without_cycle_collection()
def command(session: Session, files: Sequence[str], toml: bool) -> Reply:
    """Show what is understood of sheets, stat blocks or exports, or of - for standard input. It needs no campaign."""
    found: list[tuple[str, Reading]] = []
    errors = []
    for file in files:
        name = os.fsencode(file).decode(errors="replace")
        try:
            found += [(name, reading) for reading in readings_of(session, file)]
        except Refusal as refusal:
            errors.append({"file": name, "message": one_line(str(refusal))})
    if toml and len(found) > 1:
        raise Refusal(f"That holds {len(found)} creatures, and --toml is for one.")
    data = {"creatures": [{"file": file} | reading_data(reading) for file, reading in found], "errors": errors}
    failure = "\n".join(error["message"] for error in errors[:MAX_TOLD])
    failure += f"\n{len(errors) - MAX_TOLD} more files could not be read." if errors[MAX_TOLD:] else ""
    if session.as_json:
        return Reply(data, failure=failure)
    width = min(max(shutil.get_terminal_size((100, 24)).columns, 40), 120)
    texts = [_editable(reading) if toml else reading_text(reading, width) for _, reading in found]
    return Reply(data, "\n\n".join(texts), failure)


def readings_of(session: Session, file: str) -> list[Reading]:
    """The creatures in a file, or else the one of that name in the bestiary."""
    is_name = file != "-" and not os.path.exists(file) and not file.lower().endswith(bestiary.SUFFIXES)
    if is_name and (folder := bestiary_folder(session)):
        return [bestiary.find(folder, file)]
    text = read_file(file)
    try:
        return read_sheets(text)
    except Refusal as refusal:
        raise Refusal(f"{'The pasted text' if file == '-' else file}: {refusal}") from None


def _editable(reading: Reading) -> str:
    return "".join(f"# Warning, {warning}\n" for warning in reading.warnings) + write_sheet(reading.sheet).rstrip()
