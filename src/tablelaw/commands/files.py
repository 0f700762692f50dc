"""The files that commands take and give. Only typed words can name a path; anything else sends the content."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from tablelaw.errors import Refusal
from tablelaw.text import read_bytes, read_file


@contextmanager
def on_disk(content: bytes, name: str = "") -> Iterator[Path]:
    """A file that lasts for the while, and that a refusal calls by `name`."""
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "sent")).write_bytes(content)
        try:
            yield path
        except Refusal as refusal:
            cause = str(refusal).partition(" It has no automatic backup.")[0]
            raise Refusal(cause.replace(str(path), name or "That file")) from None


class Source(Struct, frozen=True, forbid_unknown_fields=True):
    """A file's content. With no text, it is the name of something that is at hand: a ruleset, a bestiary's creature."""

    name: str = ""
    text: str | None = None

    def read(self) -> str:
        if self.text is None:
            raise Refusal(f"'{self.name}' is only a name. Send the file's text.")
        return self.text.replace("\r\n", "\n")

    def read_bytes(self, most: int) -> bytes:
        """For a file that is not text, which is sent in base64."""
        import base64

        try:
            content = base64.b64decode("".join(self.read().split()), validate=True)
        except ValueError:
            raise Refusal(f"Send {self.name or 'that file'} in base64.") from None
        if len(content) > most:
            raise Refusal(f"{self.name or 'That file'} is over the limit of {most:,} bytes.")
        return content

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        """For what reads a file a line at a time."""
        with on_disk(self.read().encode(), self.name) as path:
            yield path


class LocalFile(Source, frozen=True):
    """Its name is a path on this machine, or `-` for standard input. It too may turn out to be only a name."""

    def read(self) -> str:
        return read_file(self.name)

    def read_bytes(self, most: int) -> bytes:
        return read_bytes(self.name, most)

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        yield Path(self.name)


class Output(Struct, frozen=True):
    """Where a command puts a file that it makes. With no path, the result has the content."""

    path: Path | None = None
