"""A rules file: a ruleset by name and a table's differences from it, in TOML. All of it is checked as it is read."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tablelaw.engine.rulesets.ruleset import Config, Ruleset
from tablelaw.errors import Refusal
from tablelaw.rules.book_entries import books_of, check_entries, read_entries
from tablelaw.rules.catalog import RULESETS, assemble, find_setting, known_rules, preset, switched
from tablelaw.rules.core.custom_pools import POOLS
from tablelaw.text import listed, one_line, read_file, slug
from tablelaw.toml_text import exact_key, load_toml

MAX_TITLE = 100
MAX_SWITCHES = 500
_KEYS = ("extends", "title", "on", "off", "settings")


def read_rules(source: str | Path) -> Config:
    """A shipped ruleset by its name, or else a rules file."""
    path = Path(source)
    if isinstance(source, str) and slug(source) in RULESETS and not path.suffix:
        return preset(source)
    if isinstance(source, str) and source != "-" and path.name == source and not (path.suffix or path.is_file()):
        return preset(source)
    text = read_file(source)
    try:
        return parse_rules(text)
    except Refusal as refusal:
        raise Refusal(f"{source}: {refusal}") from None


def parse_rules(text: str) -> Config:
    stated = load_toml(text, "rules file")
    own = {slug(key): stated.pop(key) for key in list(stated) if slug(key) in _KEYS}
    if not isinstance(own.get("extends"), str):
        for key in stated:
            _book_name(key, [])
        raise Refusal(
            f'A rules file begins with a line such as extends = "cinematic", naming {listed(RULESETS, "or")}.'
        )
    title = own.get("title", "")
    if not isinstance(title, str) or len(title) > MAX_TITLE:
        raise Refusal(f"'title' needs text in quotes, of up to {MAX_TITLE} characters.")
    config = replace(preset(own["extends"]), title=one_line(title))
    pools = [read_entries(POOLS, each, ()) for key, each in stated.items() if slug(key) == POOLS.name]
    if pools:  # each is a rule, which the file may go on to switch off
        config = replace(config, books={POOLS.name: pools[0]})
    config = switched(config, _names(own, "on"), _names(own, "off"))
    rules = assemble(config)
    config = replace(config, settings=dict(_settings(rules, own.get("settings", {}))), books=_books(rules, stated))
    check_entries(assemble(config))
    return config


def _names(own: dict[str, Any], key: str) -> list[str]:
    names = own.get(key, [])
    names = names.split(",") if isinstance(names, str) else names
    if not isinstance(names, list) or len(names) > MAX_SWITCHES or not all(isinstance(name, str) for name in names):
        raise Refusal(f"'{key}' needs a list of up to {MAX_SWITCHES} rules, such as {key} = [\"fumbles\"].")
    return [one_line(name) for name in names if name.strip()]


def _settings(rules: Ruleset, stated: object) -> Iterator[tuple[str, Any]]:
    """`wounds.basis = ...` is a table within the table, unless its key is in quotes."""
    if not isinstance(stated, dict):
        raise Refusal("'settings' needs a table: [settings], and then lines such as wounds.basis = \"current\".")
    for outer, inner in stated.items():
        if slug(outer) in _KEYS:
            raise Refusal(f"'{outer}' belongs at the top of the file, before the first [table].")
        flat = {f"{outer}.{key}": each for key, each in inner.items()} if isinstance(inner, dict) else {outer: inner}
        for key, value in flat.items():
            setting = find_setting(rules, one_line(key))
            if isinstance(value, dict | list):
                raise Refusal(f"{setting.key} takes one value.")
            yield setting.key, setting.read(one_line(str(value)))


def _book_name(typed: str, books: list[str]) -> str:
    shipped = [book.name for rule in known_rules().values() for book, _ in rule.books]
    return exact_key(typed, [*_KEYS, *books, *shipped], "a rules file")


def _books(rules: Ruleset, stated: dict[str, Any]) -> dict[str, dict[str, Any]]:
    books, found = books_of(rules), {}
    for typed, entries in stated.items():
        name = _book_name(typed, list(books))
        if name not in books:
            owner = next(rule for rule in known_rules().values() if any(book.name == name for book, _ in rule.books))
            raise Refusal(f"'{name}' belongs to the rule {owner.name}, which is off.")
        found[name] = read_entries(books[name], entries, rules[books[name]])
    return {name: entries for name, entries in found.items() if entries}


def write_rules(rules: Ruleset) -> str:
    """A file that gives these rules again. Settings and entries of rules that are off are left out."""
    import tomli_w

    config, books = rules.config, books_of(rules)
    settings = {key: value for key, value in config.settings.items() if key in rules.settings or rules.missing}
    stated = dict(zip(_KEYS, (config.base, config.title, config.on, config.off, settings), strict=True))
    stated |= {name: entries for name, entries in config.books.items() if name in books or rules.missing}
    return tomli_w.dumps({key: value for key, value in stated.items() if value})
