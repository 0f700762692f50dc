"""JSON values, read into a command by its fields. Nothing that is read here can be a path."""

from collections.abc import Mapping
from typing import Any

import msgspec

from tablelaw.commands.fields import Field
from tablelaw.commands.files import Output, Source
from tablelaw.errors import Refusal
from tablelaw.text import listed, one_line, printable, suggestion

MAX_TEXT = 2000
MAX_ITEMS = 100
TYPES: dict[type, str] = {str: "string", int: "integer", bool: "boolean", Source: "file", Output: "boolean"}
_NEEDS = {"string": "text", "integer": "a whole number", "boolean": "true or false"}


def read_values(key: str, fields: list[Field], given: Mapping[str, Any]) -> dict[str, Any]:
    known = {field.name: field for field in fields if not field.local}
    for name in given:
        if name not in known:
            raise Refusal(f"`{key}` has no field '{printable(name)[:100]}'.{suggestion(name, known)}")
    values = {name: read_value(known[name], value) for name, value in given.items() if value is not None}
    require_filled(fields, values)
    return values


def require_filled(fields: list[Field], values: Mapping[str, Any]) -> None:
    if lacking := [field for field in fields if field.required and values.get(field.name, "") in ("", ())]:
        raise Refusal(advice=f"Fill in {listed(map(_step, lacking))} first.")


def read_value(field: Field, value: Any) -> Any:
    if not field.many:
        return _one(field, value)
    items = value if isinstance(value, list | tuple) else [value]
    if len(items) > MAX_ITEMS:
        raise _wrong(field, f"A field takes up to {MAX_ITEMS} items.")
    return tuple(_one(field, item) for item in items)


def _one(field: Field, value: Any) -> Any:
    if field.type is Source:
        return _source(field, value)
    wanted = bool if field.type is Output else field.type
    if type(value) is not wanted and not (field.also_number and type(value) is int):
        raise _wrong(field, f"That must be {_NEEDS[TYPES[field.type]]}.")
    if field.type is Output:
        return Output() if value else None
    if isinstance(value, str):
        if len(value) > MAX_TEXT:
            raise _wrong(field, f"That is over the limit of {MAX_TEXT:,} characters.")
        return printable(value).strip()
    return within_limits(field, value) if type(value) is int else value


def _source(field: Field, value: Any) -> Source:
    try:
        source = msgspec.convert({"name": value} if isinstance(value, str) else value, Source)
    except msgspec.ValidationError:
        raise _wrong(field, 'That must be a name, or a file as {"name": ..., "text": ...}.') from None
    return Source(one_line(source.name[:MAX_TEXT]), source.text)


def within_limits(field: Field, number: int) -> int:
    least, most = field.within
    if not least <= number <= most:
        raise _wrong(field, f"{number} is past the limit of {most if number > most else least:,}.")
    return number


def _wrong(field: Field, cause: str) -> Refusal:
    return Refusal(cause, f"Check {_step(field)}.")


def _step(field: Field) -> str:
    return f"{{{field.name.upper()}}}"
