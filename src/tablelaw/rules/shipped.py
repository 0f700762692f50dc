"""Finds the shipped rules: each module that has a `rule`. The others hold what several rules share.

Importing them all would take a third of a command's time. So a folder's listing is kept beside its bytecode, and
like bytecode is made afresh when any source changes, and done without where it cannot be written.
"""

import importlib
import os
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from tablelaw.engine.rulesets.contents import Listed, Listing
from tablelaw.engine.rulesets.rule import Rule

HERE = Path(__file__).parent


class _Kept(msgspec.Struct):
    edition: int
    rules: list[Listing]


@cache
def _edition() -> int:
    """Changes with any module that could change what a rule offers."""
    folders, marks = [str(HERE), str(HERE.with_name("engine")), str(HERE.with_name("sheets"))], []
    for folder in folders:  # grows as it goes
        for entry in os.scandir(folder):
            if entry.name.endswith(".py"):
                marks.append(f"{entry.path} {entry.stat().st_mtime_ns}")
            elif entry.name[0].isalpha() and entry.is_dir():
                folders.append(entry.path)
    return zlib.crc32(os.fsencode("".join(marks)))


def imported(folder: str) -> dict[Rule, list[str]]:
    """Each with the modules that add to it."""
    files = sorted((HERE / folder).rglob("[a-z]*.py"))
    names = [".".join((__package__, *file.relative_to(HERE).with_suffix("").parts)) for file in files]
    found: dict[Rule, list[str]] = {}
    for name in names:
        if isinstance(rule := getattr(importlib.import_module(name), "rule", None), Rule):
            found.setdefault(rule, []).append(name)
    return found


@cache
def in_folder(folder: str) -> dict[str, Rule]:
    file = HERE / "__pycache__" / f"{folder}.listing"
    with suppress(OSError, msgspec.MsgspecError):
        kept = msgspec.msgpack.decode(file.read_bytes(), type=_Kept)
        if kept.edition == _edition():
            return {listing.name: Listed(listing) for listing in kept.rules}
    rules = imported(folder)
    with suppress(OSError):
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(msgspec.msgpack.encode(_Kept(_edition(), [Listing.of(*each) for each in rules.items()])))
    return {rule.name: rule for rule in rules}
