"""What is checked of every command before it runs, from what its fields declare, whichever way it came."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec.structs import fields

from tablelaw.engine.commands import Command, Word
from tablelaw.errors import Refusal
from tablelaw.text import listed

_fields = cache(fields)


def _given(command: Command) -> Iterator[tuple[str, Word, Any]]:
    """Each field that is not at its default: what users call it, its description and its value."""
    for field in _fields(type(command)):
        if (value := getattr(command, field.name)) != field.default:
            word = getattr(field.type, "__metadata__", [Word()])[-1]
            flag = word.flag or field.name.replace("_", "-")
            yield field.name.upper() if field.required or word.positional else f"--{flag}", word, value


def overruling(command: Command) -> list[str]:
    """The flags with which it departs from the sheet or the rules."""
    return [flag for flag, word, _ in _given(command) if word.overrules]


def check_player(command: Command, may_force: bool) -> None:
    if not command.for_players:
        raise Refusal(f"Only the GM can give the command `{command.key}`.")
    if reserved := [flag for flag, word, _ in _given(command) if word.gm_only]:
        raise Refusal(f"{reserved[0]} is for the GM to say.")
    if not may_force and (flags := overruling(command)):
        raise Refusal(f"A player needs the `force` permission to overrule the sheet or the rules with {listed(flags)}.")


def check_lengths(command: Command) -> None:
    """The log keeps every field as it was typed. The items of a list count together."""
    for flag, word, value in _given(command):
        texts = [each for each in (value if isinstance(value, tuple) else [value]) if isinstance(each, str)]
        if sum(map(len, texts)) > word.longest:
            raise Refusal(f"That is over the limit of {word.longest:,} characters.", f"Shorten {{{flag}}}.")
