"""Rules as plain data, for the terminal, the players' handout, the web and the manual alike."""

from collections.abc import Iterator
from typing import Any

import msgspec

from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.rules.book_entries import books_of
from tablelaw.rules.catalog import FOLDERS, folder_of
from tablelaw.rules.core.custom_pools import POOLS

OWN = "own"  # the source of a plug-in, or of a rules file's pool
KINDS = {"core": "bookkeeping", "d20": "stock", "pf1": "stock", "sf1": "stock"}  # any other is a house rule
_UNLISTED = ("stats", "flags", "skills", POOLS.name)  # books that say nothing to a player, or that are told as rules


def word(value: object) -> str:
    """A setting's value, as it is typed."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def rule_view(rule: Rule, rules: Ruleset | None = None) -> dict[str, Any]:
    """The author's rule is `summary` and `paragraphs`. `rulings` and `settings` are Tablelaw's."""
    source = folder_of(rule) or OWN
    on = rules is not None and rule.name in rules.active
    return {
        "name": rule.name,
        "source": source,
        "kind": KINDS.get(source, "house"),
        "on": on if rules is not None else None,
        "replaced_by": rules.replaced.get(rule.name) if rules is not None else None,
        "summary": rule.summary,
        "paragraphs": [" ".join(each.split()) for each in rule.text.split("\n\n") if each],
        "rulings": list(rule.rulings),
        "needs": list(rule.needs),
        "replaces": list(rule.replaces),
        "commands": list(rule.commands),
        "orders": [decision.name for decision in rule.decisions],
        "settings": [
            {
                "key": setting.key,
                "about": setting.about,
                "value": rules[setting] if rules is not None and on else setting.default,
                "default": setting.default,
                "choices": list(setting.choices),
            }
            for setting in rule.settings
        ],
    }


def rulebook(rules: Ruleset, for_players: bool = True) -> list[dict[str, Any]]:
    """Those in force: the table's own, other house rules, and then the stock ones. Players need no bookkeeping."""
    views = [rule_view(rule, rules) for rule in rules.active.values()]
    order = [OWN, *reversed(FOLDERS)]
    views.sort(key=lambda view: (view["kind"] != "house", order.index(view["source"])))
    return [view for view in views if not for_players or view["kind"] != "bookkeeping"]


def setting_line(setting: dict[str, Any], with_choices: bool = False) -> str:
    others = [word(each) for each in setting["choices"] if each != setting["value"]]
    usual = f" (usually {word(setting['default'])})" if setting["value"] != setting["default"] else ""
    choices = f" Or: {', '.join(others)}." if others and with_choices else ""
    return f"{setting['key']} = {word(setting['value'])}{usual}. {setting['about']}{choices}"


def entries_view(rules: Ruleset) -> list[dict[str, Any]]:
    """The table's own conditions, spells and the like, and every chart."""
    return [
        {"book": book.name, "name": name, "own": own, "lines": list(_lines(entry))}
        for book in books_of(rules).values()
        for name, entry in rules[book].items()
        if book.name not in _UNLISTED and ((own := _is_own(rules, book, name)) or isinstance(entry, tuple))
    ]


def _is_own(rules: Ruleset, book: Book[Any], name: str) -> bool:
    return name in rules.config.books.get(book.name, ())


def _lines(entry: object) -> Iterator[str]:
    if not isinstance(entry, tuple):
        yield _told(entry)
        return
    low = 1
    for row in entry:
        high = getattr(row, "upto", None)
        yield ("" if high is None else f"{low}: " if high == low else f"{low}-{high}: ") + _told(row)
        low = (high or 0) + 1


def _told(value: object) -> str:
    """An entry's words, and then whatever it states that is not the default."""
    if isinstance(value, tuple | list):
        return ", ".join(map(_told, value))
    if isinstance(value, dict):
        return ", ".join(f"{key} → {_told(each)}" for key, each in value.items())
    if not isinstance(value, msgspec.Struct):
        return word(value)
    stated: dict[str, Any] = {
        field.name.replace("_", " "): given
        for field in msgspec.structs.fields(value)
        if (given := getattr(value, field.name)) != field.default and (given or given is False)
    }
    text = stated.pop("text", "").replace("{name}", "The attacker")
    details = "; ".join(
        key if each is True else f"{key} {_told(each)}" for key, each in stated.items() if key != "upto"
    )
    return f"{text} ({details})" if text and details else text or details
