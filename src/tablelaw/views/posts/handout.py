"""The players' handout: the rules in force, with their settings, in a forum's markup."""

from collections.abc import Iterator
from typing import Any

from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.text import listed
from tablelaw.views.posts.markup import Markup
from tablelaw.views.posts.post import markup_named
from tablelaw.views.rulebook.entries import entries_view, rulebook, setting_line


def write_handout(rules: Ruleset, format: str, stock: bool = True) -> list[str]:
    """Its messages. Without `stock` it has only what differs from the published game."""
    markup = markup_named(format)
    return markup.split(_blocks(rules, markup, stock))


def _blocks(rules: Ruleset, markup: Markup, stock: bool) -> Iterator[str]:
    config, text = rules.config, markup.text
    yield markup.heading(text(config.title or f"Our rules: {config.base}"))
    yield markup.ooc(text("Rulings and settings are Tablelaw's, for where a rule's author is silent."))
    if config.off:
        yield text(f"Not in use: {listed(config.off)}.")
    if rules.missing:
        yield text(f"Also in use, but not installed here: {listed(rules.missing)}.")
    views = rulebook(rules)
    house = [view for view in views if view["kind"] == "house"]
    usual = [view for view in views if view["kind"] != "house" and (stock or _is_changed(view))]
    for view in house:
        yield from _rule(view, markup)
    for entry in entries_view(rules):
        title, lines = text(f"{entry['book'].capitalize()}: {entry['name']}"), list(map(text, entry["lines"]))
        yield (
            markup.spoiler(title, markup.bullets(lines))
            if len(lines) > 1
            else markup.lines([markup.bold(title), *lines])
        )
    if usual:
        yield markup.heading("The stock rules, as they are refereed here")
    for view in usual:
        yield from _rule(view, markup)


def _is_changed(view: dict[str, Any]) -> bool:
    return any(setting["value"] != setting["default"] for setting in view["settings"])


def _rule(view: dict[str, Any], markup: Markup) -> Iterator[str]:
    yield markup.lines([markup.bold(markup.text(view["name"])), markup.text(view["summary"])])
    yield from map(markup.text, view["paragraphs"])
    ours = [f"{markup.italic('Ruling:')} {markup.text(ruling)}" for ruling in view["rulings"]]
    ours += [f"{markup.italic('Setting:')} {markup.text(setting_line(each))}" for each in view["settings"]]
    if ours:
        yield markup.bullets(ours)
