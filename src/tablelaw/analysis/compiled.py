"""The same rules, compiled to C at install where that was possible. Only unattended fights use them."""

import importlib
import os
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

EXTENSION = "tablelaw.analysis._compiled"
INTERPRET = "TABLELAW_INTERPRET"
PACKAGE = Path(__file__).parents[1]

F = TypeVar("F", bound=Callable[..., Any])


def checksum(file: Path) -> int:
    return zlib.crc32(file.read_bytes())


@cache
def entries() -> dict[Any, Any]:
    """Each compiled function by its Python. There are none once a source file has been edited, so the source rules."""
    if os.environ.get(INTERPRET):
        return {}
    try:
        extension = importlib.import_module(EXTENSION)
        if any(checksum(PACKAGE / file) != made_from for file, made_from in extension.SOURCES.items()):
            return {}
        found: dict[Any, Any] = extension.link()
    except (ImportError, OSError):
        return {}
    return found


def quickest(function: F) -> F:
    """It must be given tables that do not listen, and its arguments by position."""
    found: F = entries().get(function, function)
    return found
