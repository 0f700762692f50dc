"""A GM's own bestiary: folders of sheets, stat blocks and exports, searched by name and description."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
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


def search(folders: Sequence[Path], words: Iterable[str] = ()) -> Shelf:
    """The creatures that match every word, by name. A word may start a name, size, type or class, or be `cr3`."""
    wanted = _terms(" ".join(words))
    shelf = read(files_in(folders))
    found = [entry for entry in shelf.entries if all(_matches(term, entry) for term in wanted)]
    return Shelf(sorted(found, key=lambda entry: slug(entry.reading.sheet.name)), shelf.unread)


def find(folders: Sequence[Path], name: str) -> Reading:
    """The creature that the name spells or begins. A file of that name is tried first, to spare reading the rest."""
    files = files_in(folders)
    for entry in read([file for file in files if slug(file.stem) == slug(name)]).entries:
        if slug(entry.reading.sheet.name) == slug(name):
            return entry.reading
    named = by_name(read(files).entries)
    return named[slug(pick(name, [each.reading.sheet.name for each in named.values()], "bestiary creature"))].reading


def by_name(entries: Sequence[Entry]) -> dict[str, Entry]:
    """Whom each name means: the one in a file of that name, or else the first."""
    named: dict[str, Entry] = {}
    for entry in sorted(entries, key=lambda each: slug(each.file.stem) != slug(each.reading.sheet.name)):
        named.setdefault(slug(entry.reading.sheet.name), entry)
    return named


def files_in(folders: Sequence[Path]) -> list[Path]:
    return [file for folder in folders for file in _files(folder)]


def _files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise Refusal(f"The bestiary {folder} is not a folder.")
    files: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths = (Path(parent, name) for name in names if not name.startswith("."))
        files += [path for path in paths if path.suffix.lower() in SUFFIXES and path.is_file()]
        if len(files) > MAX_FILES:
            raise Refusal(f"The bestiary {folder} is over the limit of {MAX_FILES:,} files.")
    return sorted(files)


def read(files: list[Path]) -> Shelf:
    shelf = Shelf([], {})
    for file in files:
        with suppress(FileNotFoundError):  # it has just been taken out
            stat = file.stat()
            found = _in_file(file, (stat.st_ino, stat.st_size, stat.st_mtime_ns))
            if isinstance(found, str):
                shelf.unread[file] = found
            else:
                shelf.entries.extend(Entry(file, reading) for reading in found)
    return shelf


@lru_cache(maxsize=2 * MAX_FILES)
def _in_file(file: Path, stamp: tuple[int, ...]) -> list[Reading] | str:
    """Its creatures, or why it has none. A server searches often, and reads a file again only once it has changed."""
    try:
        return readings_of(text_in(file))
    except Refusal as refusal:
        return str(refusal)


readings_of = lru_cache(maxsize=100)(read_sheets)  # what was read to be kept is not read again to be listed


def _terms(text: str) -> list[str]:
    return [slug(word) for word in re.sub(r"(?i)\bcr[ :=]+(?=\d)", "cr", text).split()]


def _matches(term: str, entry: Entry) -> bool:
    sheet = entry.reading.sheet
    if re.match(r"cr\d", term):
        return term == slug(f"cr{sheet.cr}")
    about = " ".join((sheet.name, sheet.size, sheet.type, sheet.game, *sheet.subtypes, *sheet.classes))
    return f"-{term}" in f"-{slug(about)}"
