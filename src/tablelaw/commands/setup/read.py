import gc
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from tablelaw.commands.files import Source
from tablelaw.commands.request import Query, Result
from tablelaw.commands.session import Session
from tablelaw.commands.sources import readings_in
from tablelaw.engine.commands import Word
from tablelaw.errors import Refusal
from tablelaw.sheets.reading import Reading
from tablelaw.sheets.writing import write_sheet
from tablelaw.text import one_line
from tablelaw.views.readings import reading_data, reading_text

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


class Understood(Result):
    readings: list[tuple[str, Reading]]  # each with its file's name
    errors: list[tuple[str, str]]  # likewise
    as_toml: bool

    @_without_cycle_collection()
    def data(self) -> dict[str, Any]:
        return {
            "creatures": [{"file": file} | reading_data(reading) for file, reading in self.readings],
            "errors": [{"file": file, "message": message} for file, message in self.errors],
        } | ({"toml": self.text()} if self.as_toml else {})

    def text(self) -> str:
        width = min(max(shutil.get_terminal_size((100, 24)).columns, 40), 120)
        return "\n\n".join(_editable(each) if self.as_toml else reading_text(each, width) for _, each in self.readings)

    def failure(self) -> str:
        told, more = [message for _, message in self.errors[:MAX_TOLD]], len(self.errors) - MAX_TOLD
        return "\n".join(told + [f"{more} more files could not be read."] * (more > 0))


def _editable(reading: Reading) -> str:
    return "".join(f"# Warning, {warning}\n" for warning in reading.warnings) + write_sheet(reading.sheet).rstrip()


class Read(Query[Understood], frozen=True):
    """Show what is understood of sheets, stat blocks or exports, or of - for standard input. It needs no campaign."""

    key = "read"
    group = "Set up"
    example = "read goblin.txt"

    files: tuple[Source, ...]
    toml: Annotated[bool, Word("Give the creature as a sheet to edit.")] = False

    @_without_cycle_collection()
    def run(self, session: Session) -> Understood:
        found = Understood([], [], self.toml)
        for file in self.files:
            name = os.fsencode(file.name).decode(errors="replace")
            try:
                found.readings += [(name, reading) for reading in readings_in(session, file)]
            except Refusal as refusal:
                found.errors.append((name, one_line(str(refusal))))
        if self.toml and len(found.readings) > 1:
            raise Refusal(f"That holds {len(found.readings)} creatures.", "{--toml} is for one.")
        return found
