"""Saving a document to a file. It appears whole or not at all, and takes only an earlier one's place."""

import io
import os
import shutil
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO, NamedTuple

from tablelaw.campaign.storage.store import require_free
from tablelaw.errors import Refusal


class Kind(NamedTuple):
    """A kind of document, and how to tell one that is on the disk."""

    name: str
    is_in: Callable[[Path], bool]
    sealed: bool = False

    def seal(self, checksum: int) -> bytes:
        return f"<!-- Tablelaw wrote this {self.name}: {checksum:08x} -->\n".encode()


def sealed_kind(name: str) -> Kind:
    """HTML or Markdown. Its last line has a checksum, so one that somebody has added to counts as their own."""

    def is_in(path: Path) -> bool:
        checksum, last = 0, b""
        with path.open("rb") as file:
            for line in file:
                checksum, last = zlib.crc32(last, checksum), _with_plain_end(line)
        return last == kind.seal(checksum)

    kind = Kind(name, is_in, sealed=True)
    return kind


def _with_plain_end(line: bytes) -> bytes:
    return line.replace(b"\r\n", b"\n")


def is_device(path: Path) -> bool:
    return path.exists() and not (path.is_file() or path.is_dir())


def require_room(path: Path, kind: Kind) -> None:
    if not path.parent.is_dir():
        raise Refusal(f"Cannot write {path}: there is no folder {path.parent}.")
    if path.is_dir():
        raise Refusal(f"Cannot write {path}: it is a folder.")
    if path.suffix in (".tablelaw", ".backup"):
        raise Refusal(f"{path} is the name of a campaign file. Choose another name.")
    if path.is_file() and path.stat().st_size and not kind.is_in(path):
        raise Refusal(
            f"{path} already exists, and is left as it is: only an earlier {kind.name}, as Tablelaw wrote it, is"
            " replaced. Choose another name, or delete the file."
        )


def save(path: Path, document: IO[bytes], kind: Kind) -> None:
    require_room(path, kind)
    try:
        if is_device(path):
            with path.open("wb") as device:
                shutil.copyfileobj(document, device)
        else:
            _replace(path.resolve(), document, kind)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None


def save_new(path: Path, text: str) -> None:
    """For a file that is meant to be edited, and so is never replaced."""
    require_free(path)
    save(path, io.BytesIO(text.encode()), Kind("file", lambda _: False))


def _replace(path: Path, document: IO[bytes], kind: Kind) -> None:
    draft, checksum = path.with_name(f".{os.urandom(6).hex()}.draft"), 0
    try:
        with draft.open("xb") as file:
            if path.exists():
                path.open("ab").close()  # a file that is read-only stays
                shutil.copymode(path, draft)
            for line in document:
                file.write(line)
                checksum = zlib.crc32(_with_plain_end(line), checksum)
            if kind.sealed:
                file.write(kind.seal(checksum))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
