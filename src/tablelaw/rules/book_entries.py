"""A table's own entries for the rules' books, such as conditions and charts: tidied as typed, and checked at once."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import inspect as types

from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.errors import Refusal
from tablelaw.text import listed, one_line, plain_dashes, slug
from tablelaw.toml_text import explained, tidied

MAX_ENTRIES = 1000  # in one book
MAX_NAME = 100


def books_of(rules: Ruleset) -> dict[str, Book[Any]]:
    return {book.name: book for rule in rules.active.values() for book, _ in rule.books}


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
            entries[name] = tidied(value, book.entry)
            msgspec.convert(entries[name], book.entry)
        except (Refusal, msgspec.ValidationError) as error:
            problem = error if isinstance(error, Refusal) else explained(str(error), name)
            raise Refusal(f"In {book.name}.{name}: {problem}") from None
    return entries


def check_entries(rules: Ruleset) -> None:
    """Refuse what the table's own entries get wrong, and any entry that rests on a rule that is off or replaced."""
    for book in books_of(rules).values() if not rules.missing else ():
        for name in rules.config.books.get(book.name, ()) if book.large else rules[book]:
            try:
                for check in rules.checkers(book):
                    check(rules, name, rules[book][name])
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
