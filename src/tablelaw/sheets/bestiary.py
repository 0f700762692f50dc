"""A GM's own bestiary: a folder of sheets, stat blocks and exports, searched by name and description."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tablelaw.errors import Refusal
from tablelaw.sheets.reading import Reading, read_sheets, text_in
from tablelaw.text import pick, slug

MAX_FILES = 20_000
SUFFIXES = (".txt", ".text", ".md", ".toml", ".json", ".htm", ".html", ".bbcode", ".por")


class Entry(NamedTuple):
    file: Path
    reading: Reading


class Shelf(NamedTuple):
    entries: list[Entry]
    unread: dict[Path, str]  # each file that holds no creature, and why


def search(folder: str | Path, words: Iterable[str] = ()) -> Shelf:
    """The creatures that match every word, by name. A word may start a name, size, type or class, or be `cr3`."""
    wanted = _terms(" ".join(words))
    shelf = _read(_files(folder))
    found = [entry for entry in shelf.entries if all(_matches(term, entry) for term in wanted)]
    return Shelf(sorted(found, key=lambda entry: slug(entry.reading.sheet.name)), shelf.unread)


def find(folder: str | Path, name: str) -> Reading:
    """The creature that the name spells or begins. A file of that name is tried first, to spare reading the rest."""
    files = _files(folder)
    for entry in _read([file for file in files if slug(file.stem) == slug(name)]).entries:
        if slug(entry.reading.sheet.name) == slug(name):
            return entry.reading
    readings: dict[str, Reading] = {}
    for entry in _read(files).entries:
        readings.setdefault(slug(entry.reading.sheet.name), entry.reading)
    return readings[slug(pick(name, [reading.sheet.name for reading in readings.values()], "bestiary creature"))]


def _files(folder: str | Path) -> list[Path]:
    root = Path(folder).expanduser()
    if not root.is_dir():
        raise Refusal(f"The bestiary {folder} is not a folder.")
    files: list[Path] = []
    for parent, folders, names in os.walk(root):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths = (Path(parent, name) for name in names if not name.startswith("."))
        files += [path for path in paths if path.suffix.lower() in SUFFIXES and path.is_file()]
        if len(files) > MAX_FILES:
            raise Refusal(f"The bestiary {folder} is over the limit of {MAX_FILES:,} files.")
    return sorted(files)


def _read(files: list[Path]) -> Shelf:
    shelf = Shelf([], {})
    for file in files:
        try:
            shelf.entries.extend(Entry(file, reading) for reading in read_sheets(text_in(file)))
        except Refusal as refusal:
            shelf.unread[file] = str(refusal)
    return shelf


def _terms(text: str) -> list[str]:
    return [slug(word) for word in re.sub(r"(?i)\bcr[ :=]+(?=\d)", "cr", text).split()]


def _matches(term: str, entry: Entry) -> bool:
    sheet = entry.reading.sheet
    if re.match(r"cr\d", term):
        return term == slug(f"cr{sheet.cr}")
    about = " ".join((sheet.name, sheet.size, sheet.type, sheet.game, *sheet.subtypes, *sheet.classes))
    return f"-{term}" in f"-{slug(about)}"
