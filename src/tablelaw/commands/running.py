"""Running a command from its words."""

import errno
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from tablelaw.campaign.storage.state import plain
from tablelaw.commands.catalog import Catalog
from tablelaw.commands.reading.words import read_line
from tablelaw.commands.session import Session
from tablelaw.errors import Refusal


@contextmanager
def refusing_bad_paths() -> Iterator[None]:
    """Even asking whether such a file exists fails, wherever a command does so."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENAMETOOLONG, errno.EACCES) or error.filename is None:
            raise
        raise Refusal(f"Cannot use {error.filename}: {error.strerror}.") from None


def run_words(session: Session, words: Sequence[str]) -> dict[str, Any]:
    """What `--json` would print."""
    with refusing_bad_paths():
        result = read_line(Catalog(session), words).request.run(session)
        data: dict[str, Any] = plain(result.data())
    result.delivered(session)
    if failure := result.failure():
        raise Refusal(failure)
    return data
