"""Typed words, read into a command by its fields."""

import re
import shlex
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tablelaw.commands.catalog import Catalog
from tablelaw.commands.fields import Field, Typed, fields_of
from tablelaw.commands.files import LocalFile, Output, Source
from tablelaw.commands.playing import Play
from tablelaw.commands.reading.values import within_limits
from tablelaw.commands.request import Request, Result
from tablelaw.engine.commands import Command
from tablelaw.errors import Refusal
from tablelaw.text import plain_dashes, printable, suggestion

HELP = ("-h", "--help")


class Line(NamedTuple):
    request: Request[Result]
    as_json: bool


class HelpWanted(Refusal):
    """The words ask about the program or a command, and so run nothing."""

    def __init__(self, words: Sequence[str]) -> None:
        super().__init__("--help and --version are for the terminal.")
        self.words = list(words)  # the shortest that ask the same


class _Misread(Refusal):
    """The words do not fit the fields, so the command's help is worth a look."""


class _Anywhere(Struct):
    json: bool = False
    help: Annotated[bool, Typed(alias="-h")] = False


class _Leading(_Anywhere):
    campaign: Annotated[Path | None, Typed(alias="-c")] = None
    version: bool = False


def split(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise Refusal(f"Cannot read the command: {error}.") from None


def read_line(catalog: Catalog, words: Sequence[str]) -> Line:
    """All that follows the program's name. A leading -c names the session's campaign."""
    key = ""
    try:
        leading, rest = _sort(fields_of(_Leading), words, only_leading=True)
        if "campaign" in leading:
            catalog.session.path = str(leading["campaign"])
        if leading.get("version") or leading.get("help") or not rest:
            raise HelpWanted(["--version" if leading.get("version") else "--help"])
        if rest[1:2] and rest[1] in HELP and catalog.family(rest[0].lower()):
            raise HelpWanted([rest[0].lower(), "--help"])
        form, rest = catalog.find(rest)
        key, fields = f"{form.key} ", [*form.fields, *fields_of(_Anywhere)]
        values, loose = _sort(fields, rest)
        if values.pop("help", False):
            raise HelpWanted([*form.key.split(), "--help"])
        as_json = values.pop("json", False) or leading.get("json", False)
        return Line(form.filled(values | _placed(fields, loose)), as_json)
    except _Misread as refusal:
        raise Refusal(f"{refusal} See `tablelaw {key}--help`.") from None


def _is_flag(word: str) -> bool:
    """`-2 attack`, `-1d4` and `-` are values."""
    return bool(re.match(r"-[^0-9]", word))


def _sort(fields: list[Field], words: Sequence[str], only_leading: bool = False) -> tuple[dict[str, Any], list[str]]:
    """The value of each flag that is given, and the words that are left."""
    flags = {flag: field for field in fields for flag in field.flags}
    passes_on = any(field.typed.takes_flags for field in fields)
    values: dict[str, Any] = {}
    loose, left = [], deque(words)
    while left:
        word = left.popleft()
        if word == "--":
            break
        flag, joined = _flag_in(word)
        if flag in flags:
            _keep(values, flags[flag], flag, _flag_value(flags[flag], flag, joined, left))
        elif _is_flag(word) and not passes_on:
            near = suggestion(flag, flags)
            raise _Misread(f"No such option '{flag}'.{near if 'mean' in near else ''}")
        else:
            loose.append(word)
            if only_leading:
                break
    return values, [*loose, *left]


def _flag_in(word: str) -> tuple[str, str | None]:
    """The flag, and any value that is joined to it, as in `--dc=15` and `-n4`."""
    if word.startswith("--"):
        flag, equals, value = word.partition("=")
        return flag, value if equals else None
    return word[:2], word[2:] or None


def _flag_value(field: Field, flag: str, joined: str | None, left: deque[str]) -> Any:
    if field.type is bool:
        if joined is not None:
            raise _Misread(f"Option '{flag}' does not take a value.")
        return flag != field.typed.opposite
    if joined is not None:
        return _value(field, joined)
    if field.typed.bare is not None and (not left or _is_flag(left[0])):
        return field.typed.bare
    if not left:
        raise _Misread(f"Option '{flag}' requires an argument.")
    return _value(field, left.popleft())


def _keep(values: dict[str, Any], field: Field, flag: str, value: Any) -> None:
    if field.many:
        values[field.name] = (*values.get(field.name, ()), value)
    elif values.setdefault(field.name, value) != value:
        raise _Misread(f"{flag} can be given only once." if field.type is not bool else f"{flag} undoes another flag.")


def _placed(fields: list[Field], loose: list[str]) -> dict[str, Any]:
    """The words that are no flags fill the positional fields in order. A list takes all that the rest can spare."""
    values: dict[str, Any] = {}
    positional = [field for field in fields if field.positional]
    for place, field in enumerate(positional):
        count = max(len(loose) - len(positional[place + 1 :]), field.required) if field.many else 1
        taken, loose = tuple(_value(field, word) for word in loose[:count]), loose[count:]
        if taken:
            values[field.name] = taken if field.many else taken[0]
        elif field.required:
            raise _Misread(f"Missing argument '{field.typed.shape or field.name.upper() + '...' * field.many}'.")
    if loose:
        raise _Misread(f"Got unexpected extra argument{'s' * (len(loose) > 1)} ({' '.join(loose)}).")
    return values


def _value(field: Field, word: str) -> Any:
    if field.type is int:
        called = field.name.upper() if field.positional else f"--{field.flag}"
        try:
            return within_limits(field, int(plain_dashes(word)))
        except ValueError:
            raise _Misread(f"Invalid value for '{called}': '{word}' is not a whole number.") from None
        except Refusal as refusal:
            raise _Misread(f"Invalid value for '{called}': {refusal.cause}") from None
    if field.type is Source:
        return LocalFile(word)
    if field.type is Output:
        return Output(None if word == "-" else Path(word))
    return Path(word) if field.type is Path else printable(word).strip()


def named_command(known: Mapping[str, type[Command]], words: Sequence[str]) -> tuple[type[Command] | None, list[str]]:
    """The command of play that the words begin with, if any, and the rest of them."""
    for length in (2, 1):
        if kind := known.get(" ".join(words[:length]).lower()):
            return kind, list(words[length:])
    return None, list(words)


def read_command(known: Mapping[str, type[Command]], words: Sequence[str]) -> Command:
    """A command of play within another's words. They may also come as one, in quotes."""
    words = split(words[0]) if len(words) == 1 else words
    kind, rest = named_command(known, words)
    if kind is None:
        first = "".join(words[:1])
        raise Refusal(f"'{first}' is no command of play under these rules.{suggestion(first, known)}")
    values, loose = _inner(kind, rest)
    return kind(**values | _placed(fields_of(kind), loose))


def with_flags(command: Command, flags: Sequence[str]) -> Command:
    """The same command, with some flags added or changed."""
    values, loose = _inner(type(command), flags)
    return replace(command, **values | _placed([], loose))


def _inner(kind: type[Command], words: Sequence[str]) -> tuple[dict[str, Any], list[str]]:
    values, loose = _sort([*fields_of(kind), *fields_of(Play), fields_of(_Anywhere)[0]], words)
    if not values.keys() <= {*kind.__struct_fields__}:
        raise Refusal("Give --dice, --order, --force and --json outside the command's quotes, and before any `--`.")
    return values, loose


def written(command: Command) -> str:
    """As a user would type it."""
    return shlex.join([*command.key.split(), *_words_of(command)])


def _words_of(command: Command) -> Iterator[str]:
    for field in fields_of(type(command)):
        if (value := getattr(command, field.name)) != field.default:
            for each in value if field.many else [value]:
                yield from field.flags[:1]
                yield from [] if field.type is bool else [str(each)]
