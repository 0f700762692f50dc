"""Putting files into the bestiary that is kept beside a campaign, and taking them out."""

import os
from itertools import count
from pathlib import Path, PureWindowsPath

from tablelaw.errors import Refusal
from tablelaw.sheets.bestiary import MAX_FILES, files_in, readings_of
from tablelaw.text import MAX_FILE_BYTES, decode, pick, slug

MAX_BYTES = 50_000_000  # in all


def shelve(folder: Path, name: str, text: str) -> tuple[Path, int]:
    """Keep a text under its name, or else its first creature's. The result is the file, and how many are in it."""
    body = text.encode(errors="replace")
    if len(body) > MAX_FILE_BYTES:
        raise Refusal(f"It is over the limit of {MAX_FILE_BYTES:,} bytes.")
    names = [each.sheet.name for each in readings_of(decode(body))]
    stem = slug(PureWindowsPath(name).stem or names[0])[:50]
    file = _place(folder, stem if stem[:1].isalnum() else "creatures", names)
    others = [each for each in _kept(folder) if each != file]
    if len(others) >= MAX_FILES or len(body) + sum(each.stat().st_size for each in others) > MAX_BYTES:
        raise Refusal(f"A campaign keeps up to {MAX_FILES:,} files of creatures, and {MAX_BYTES:,} bytes in all.")
    draft = folder / f".{os.urandom(6).hex()}.draft"
    try:
        folder.mkdir(exist_ok=True)
        draft.write_bytes(body)
        draft.replace(file)
    except OSError as error:
        raise Refusal(f"Cannot write in {folder}: {error.strerror}.") from None
    return file, len(names)


def unshelve(folder: Path, name: str) -> Path:
    files = {file.name: file for file in _kept(folder)}
    file = files[pick(name, files, "kept file")]
    try:
        file.unlink()
    except OSError as error:
        raise Refusal(f"Cannot delete {file}: {error.strerror}.") from None
    return file


def _kept(folder: Path) -> list[Path]:
    return files_in([folder]) if folder.is_dir() else []


def _place(folder: Path, stem: str, names: list[str]) -> Path:
    """A file takes the place of its namesake only if no creature is lost by that."""

    def is_free(file: Path) -> bool:
        try:
            held = readings_of(decode(file.read_bytes())) if file.exists() else []
        except (Refusal, OSError):
            return False
        return {slug(each.sheet.name) for each in held} <= set(map(slug, names))

    files = (folder / f"{stem}{f'-{number}' * (number > 1)}.txt" for number in count(1))
    return next(file for file in files if is_free(file))
