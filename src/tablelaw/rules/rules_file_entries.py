"""A table's own entries for the rules' books, such as conditions and charts: tidied as typed, and checked at once."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import inspect as types

from tablelaw.engine.parts import Book
from tablelaw.engine.ruleset import Ruleset
from tablelaw.errors import Refusal
from tablelaw.text import listed, one_line, pick, plain_dashes, slug, suggestion
from tablelaw.toml_text import explained

MAX_ENTRIES = 1000  # in one book
MAX_NAME = 100
MAX_NUMBER = 1_000_000
_PROSE = ("text", "note")  # fields that keep their capitals and dashes


def books_of(rules: Ruleset) -> dict[str, Book[Any]]:
    return {book.name: book for rule in rules.active.values() for book, _ in rule.books}


def exact_key(typed: str, keys: Iterable[str], what: str) -> str:
    """In any letter case, with dashes or underscores."""
    known = {slug(key): key for key in keys}
    if slug(typed) not in known:
        raise Refusal(f"'{one_line(typed)[:40]}' is not a key of {what}.{suggestion(typed, known.values())}")
    return known[slug(typed)]


def read_entries(book: Book[Any], stated: object, shipped: Iterable[str]) -> dict[str, Any]:
    """As plain values of the book's type. A name that is a shipped one but for its spelling takes that one's place."""
    if not isinstance(stated, dict):
        raise Refusal(f"'{book.name}' needs a table, with a name for each entry: [{book.name}.NAME].")
    if len(stated) > MAX_ENTRIES:
        raise Refusal(f"'{book.name}' is over the limit of {MAX_ENTRIES:,} entries.")
    kind, known, entries = types.type_info(book.entry), {slug(name): name for name in shipped}, {}
    for typed, value in stated.items():
        words = plain_dashes(one_line(typed)).lower()
        name = known.get(slug(words)) or (words if isinstance(kind, types.StructType) else slug(words))
        if not re.match(r"\w", name) or len(name) > MAX_NAME or name in entries:
            raise Refusal(f"In {book.name}, '{words[:40]}' needs a name of its own, of up to {MAX_NAME} letters.")
        try:
            entries[name] = _tidied(value, kind)
            msgspec.convert(entries[name], book.entry)
        except (Refusal, msgspec.ValidationError) as error:
            problem = error if isinstance(error, Refusal) else explained(str(error), name)
            raise Refusal(f"In {book.name}.{name}: {problem}") from None
    return entries


def check_entries(rules: Ruleset) -> None:
    """Refuse what the table's own entries get wrong, and any entry that rests on a rule that is off or replaced."""
    for book in books_of(rules).values() if not rules.missing else ():
        for name, entry in rules[book].items():
            try:
                for check in book.checkers:
                    check(rules, name, entry)
            except Refusal as refusal:
                raise Refusal(_at_fault(rules, book, name, refusal)) from None


def _at_fault(rules: Ruleset, book: Book[Any], name: str, refusal: Refusal) -> str:
    config = rules.config
    changes = [f"{listed(names)} {word}" for word, names in (("on", config.on), ("off", config.off)) if names]
    if name in config.books.get(book.name, ()):
        return f"In {book.name}.{name}: {refusal}" + (f" These rules have {listed(changes)}." if changes else "")
    owners = [rule.name for rule in rules.active.values() if any(filled is book for filled, _ in rule.books)]
    whose = f"The rule {owners[0]} does" if len(owners) == 1 else f"The shipped {book.name} do"
    return f"{whose} not work with {listed(changes) or 'these rules'}. In {book.name}.{name}: {refusal}"


def _tidied(value: Any, kind: types.Type, field: str = "") -> Any:
    """What fits no type is left as it is, for the conversion to refuse."""
    if isinstance(kind, types.UnionType):
        tables = (types.StructType, types.DictType)
        fitting = [each for each in kind.types if isinstance(each, tables) == isinstance(value, dict)]
        return _tidied(value, (fitting or kind.types)[0], field)
    if isinstance(kind, types.CollectionType):
        return [_tidied(each, kind.item_type, field) for each in (value if isinstance(value, list) else [value])]
    if isinstance(value, dict) and isinstance(kind, types.StructType):
        fields = {each.encode_name: each.type for each in kind.fields}
        named = {exact_key(key, fields, field or "this entry"): each for key, each in value.items()}
        return {key: _tidied(each, fields[key], key) for key, each in named.items()}
    if isinstance(value, dict) and isinstance(kind, types.DictType):
        return {_tidied(key, kind.key_type): _tidied(each, kind.value_type, field) for key, each in value.items()}
    if isinstance(value, str) and isinstance(kind, types.LiteralType):
        return pick(one_line(value), map(str, kind.values), f"{field} called")
    if isinstance(value, str):
        return one_line(value) if field in _PROSE else plain_dashes(one_line(value)).lower()
    if isinstance(value, int | float) and not isinstance(value, bool):
        if not abs(value) <= MAX_NUMBER:
            raise Refusal(f"'{field}' is past the limit of {MAX_NUMBER:,}.")
        return str(value) if isinstance(kind, types.StrType) else value
    return value
