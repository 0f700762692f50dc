"""For commands that take another command as their words, and show what it would do before they do it."""

import shlex
from collections.abc import Mapping, Sequence
from typing import Any

import click
from click.core import ParameterSource

from tablelaw.cli.play import built
from tablelaw.cli.play import tidy as tidy
from tablelaw.cli.session import Session
from tablelaw.engine.commands import Command
from tablelaw.errors import Refusal
from tablelaw.text import printable, suggestion
from tablelaw.views.forms import fields_of

PASSES_FLAGS_ON = {"ignore_unknown_options": True}


def named_command(known: Mapping[str, type[Command]], words: Sequence[str]) -> tuple[type[Command] | None, list[str]]:
    """The command that the words begin with, if any, and the rest of them."""
    for length in (2, 1):
        if kind := known.get(" ".join(words[:length]).lower()):
            return kind, list(words[length:])
    return None, list(words)


def read_command(known: Mapping[str, type[Command]], words: Sequence[str]) -> Command:
    """The words may also come as one, in quotes."""
    try:
        words = shlex.split(words[0]) if len(words) == 1 else words
    except ValueError as error:
        raise Refusal(f"Cannot read the command: {error}.") from None
    kind, rest = named_command(known, words)
    if kind is None:
        first = "".join(words[:1])
        raise Refusal(f"'{first}' is no command of play under these rules.{suggestion(first, known)}")
    return kind(**read_fields(kind, rest))


def read_fields(kind: type[Command], words: Sequence[str]) -> dict[str, Any]:
    """Only those that the words give."""
    context = built(kind).make_context(f"tablelaw {kind.key}", list(words))
    given = [name for name in context.params if context.get_parameter_source(name) is ParameterSource.COMMANDLINE]
    if not set(given) <= {*kind.__struct_fields__}:
        raise Refusal("Give --dice, --order, --force and --json outside the command's quotes, and before any `--`.")
    return {name: tidy(context.params[name]) for name in given}


def with_flags(command: Command, flags: Sequence[str]) -> Command:
    """The same command, with some flags added or changed."""
    kind, fields = type(command), {name: getattr(command, name) for name in command.__struct_fields__}
    placed = [field for field in fields_of(kind) if field.required]
    words = [str(word) for field in placed for word in (fields[field.name] if field.many else [fields[field.name]])]
    return kind(**fields | read_fields(kind, [*flags, "--", *words]))


def written(command: Command) -> str:
    """As a user would type it."""
    words = command.key.split()
    for field in fields_of(type(command)):
        if (value := getattr(command, field.name)) != field.default:
            for each in value if field.many else [value]:
                words += [] if field.positional else [f"--{field.flag}"]
                words += [] if field.type is bool else [str(each)]
    return shlex.join(words)


def confirmed(session: Session, preview: str) -> bool:
    """Ask on a terminal. Anywhere else it takes --yes."""
    if not session.interactive:
        return False
    click.echo(printable(preview))
    if not click.confirm("Go ahead?"):
        raise Refusal("Nothing has changed.")
    return True
