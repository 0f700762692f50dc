"""TOML as people type it: loading it, and saying in their words what is wrong with it."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from tablelaw.errors import Refusal
from tablelaw.text import one_line, pick, plain_dashes, slug, suggestion

if TYPE_CHECKING:
    from msgspec.inspect import Type

T = TypeVar("T")
CONTENT = Path(__file__).with_name("content")
MAX_TOML_CHARACTERS = 200_000
MAX_NUMBER = 1_000_000

_PROSE = ("text", "unplayed", "note", "tell", "gm")  # fields that keep their capitals and dashes
_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "array": "a list",
    "object": "a table",
    "bool": "true or false",
}


@cache
def shipped(name: str) -> dict[str, Any]:
    """One of the tables under content/, such as `pf1/armor`."""
    return tomllib.loads((CONTENT / f"{name}.toml").read_text("utf-8"))


def load_toml(text: str, what: str) -> dict[str, Any]:
    if len(text) > MAX_TOML_CHARACTERS:
        raise Refusal(f"The {what} is over the limit of {MAX_TOML_CHARACTERS:,} characters.")
    if re.search(r"(?m)^[^=\n#.]*(?:\.[^=\n#.]*){100}", text):  # such keys take tomllib quadratic time
        raise Refusal(f"The {what} is nested too deeply.")
    # Word processors and phones curl quotes and lengthen minus signs.
    retyped = plain_dashes(text).translate(str.maketrans("“”\xa0", '"" '))
    retyped = re.sub(r"(?m)^```\w*$", "", retyped)  # and chats put a fence around code
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(retyped)
    except RecursionError:
        raise Refusal(f"The {what} is nested too deeply.") from None
    except ValueError as error:
        raise Refusal(f"The {what} is not valid TOML: {error}.") from None


def explained(error: str, whole: str) -> str:
    """One of msgspec's type errors, for whoever wrote the file. `whole` names the value that was converted."""
    problem, _, path = error.partition(" - at ")
    key = path.rpartition("$.")[2].strip("`").replace("[...]", "").replace("$", whole) or whole
    if expected := re.match(r"Expected `(\w+)[^`]*`,", problem):
        return f"'{key}' needs {_KINDS.get(expected[1], expected[1])}."
    problem = problem.replace("Object missing required field", "it needs").replace("Invalid enum value", "it cannot be")
    return f"'{key}' is wrong: {problem.replace('`', chr(39))[:120]}."


def exact_key(typed: str, keys: Iterable[str], what: str) -> str:
    """In any letter case, with dashes or underscores."""
    known = {slug(key): key for key in keys}
    if slug(typed) not in known:
        raise Refusal(f"'{one_line(typed)[:40]}' is not a key of {what}.{suggestion(typed, known.values())}")
    return known[slug(typed)]


def converted(value: object, kind: type[T]) -> T:
    """Plain data as a type. It is tidied only if it has to be, as when one word stands for a list of one."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        return msgspec.convert(tidied(value, kind), kind)


def tidied(value: object, kind: type) -> Any:
    """With its keys and words in their one spelling."""
    return _tidied(value, _described(kind))


@cache
def _described(kind: type) -> "Type":
    from msgspec.inspect import type_info

    return type_info(kind)


def _tidied(value: Any, kind: "Type", field: str = "") -> Any:
    """What fits no type is left as it is, for the conversion to refuse."""
    from msgspec import inspect as types

    if isinstance(kind, types.AnyType) and isinstance(value, dict):
        return {key.lower(): _tidied(each, kind, key.lower()) for key, each in value.items()}
    if isinstance(kind, types.AnyType) and isinstance(value, list):
        return [_tidied(each, kind, field) for each in value]
    if isinstance(kind, types.UnionType):
        tables = (types.StructType, types.DictType)
        fitting = [each for each in kind.types if isinstance(each, tables) == isinstance(value, dict)]
        return _tidied(value, (fitting or kind.types)[0], field)
    if isinstance(kind, types.CollectionType):
        items = value if isinstance(value, list | tuple) else [value]
        return [_tidied(each, kind.item_type, field) for each in items]
    if isinstance(value, dict) and isinstance(kind, types.StructType):
        fields = {each.encode_name: each.type for each in kind.fields}
        named = {exact_key(key, fields, field or "this entry"): each for key, each in value.items()}
        return {key: _tidied(each, fields[key], key) for key, each in named.items()}
    if isinstance(value, dict) and isinstance(kind, types.DictType):
        return {_tidied(key, kind.key_type): _tidied(each, kind.value_type, key.lower()) for key, each in value.items()}
    if isinstance(value, str) and isinstance(kind, types.LiteralType):
        return pick(one_line(value), map(str, kind.values), f"{field} called")
    if isinstance(value, str):
        return one_line(value) if field in _PROSE else plain_dashes(one_line(value)).lower()
    if isinstance(value, int | float) and not isinstance(value, bool):
        if not abs(value) <= MAX_NUMBER:
            raise Refusal(f"'{field}' is past the limit of {MAX_NUMBER:,}.")
        return str(value) if isinstance(kind, types.StrType) else value
    return value
