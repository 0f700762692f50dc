"""The results of listing and explaining rules."""

import shutil
import textwrap
from collections.abc import Iterator
from typing import Any

from tablelaw.commands.request import Result
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.rules.catalog import RULESETS
from tablelaw.text import listed
from tablelaw.views.rulebook.entries import setting_line, word

View = dict[str, Any]
_HEADINGS = {"house": "House rules", "stock": "Stock rules", "bookkeeping": "Bookkeeping"}


class Listed(Result):
    rules: Ruleset | None  # None with no campaign
    in_force: list[View]
    others: list[View] = []
    plugins: list[str] | None = None  # if they were asked for

    def data(self) -> dict[str, Any]:
        data: dict[str, Any] = {"rulesets": {name: each.about for name, each in RULESETS.items()}}
        if (rules := self.rules) is not None:
            config = rules.config
            data |= {"extends": config.base, "title": config.title, "off": config.off, "missing": rules.missing}
            data |= {"settings": {key: rules[setting] for key, setting in rules.settings.items()}}
        if self.plugins is not None:
            data["plugins"] = self.plugins
        return data | {"rules": [*self.in_force, *self.others]}

    def text(self) -> str:
        if (rules := self.rules) is None:
            lines = [f"{name:14}{each.about}" for name, each in RULESETS.items()]
            lines.append("There is no campaign here. `tablelaw rules --rules NAME` lists a ruleset's rules.")
        else:
            config = rules.config
            lines = [f"{config.title} (extends {config.base})" if config.title else f"Ruleset: {config.base}"]
            for kind, title in _HEADINGS.items():
                lines += _section(title, [view for view in self.in_force if view["kind"] == kind])
            lines += ["", f"Switched off: {listed(config.off)}."] if config.off else []
            lines += ["", f"Not installed, so play is refused: {listed(rules.missing)}."] if rules.missing else []
        lines += _section("Not in force", self.others)
        lines += ["", f"Installed plug-ins: {listed(self.plugins)}."] if self.plugins else []
        return "\n".join([*lines, "", "`tablelaw rules NAME` explains one."])


class Explained(Result):
    view: View

    def data(self) -> dict[str, Any]:
        return self.view

    def text(self) -> str:
        view = self.view
        state = {True: ", on", False: ", off", None: ""}[view["on"]]
        state += f": {view['replaced_by']} replaces it" if view["replaced_by"] else ""
        blocks = [f"{view['name']} ({view['source']}{state})", *map(_wrapped, [view["summary"], *view["paragraphs"]])]
        settings = [setting_line(each, with_choices=True) for each in view["settings"]]
        for title, lines in (("Tablelaw's rulings", view["rulings"]), ("Settings", settings)):
            blocks += ["\n".join([title, *(_wrapped(line, "- ", 2) for line in lines)])] if lines else []
        kinds = [kind for kind in ("needs", "replaces", "commands", "orders") if view[kind]]
        facts = " ".join(f"{kind.capitalize()}: {listed(view[kind])}." for kind in kinds)
        return "\n\n".join(filter(None, [*blocks, _wrapped(facts)]))


def _section(title: str, views: list[View]) -> Iterator[str]:
    yield from ["", title] if views else []
    for view in views:
        yield _wrapped(view["summary"], f"  {view['name']:19} ", 22)
        yield from (f"{'':24}{each['key']} = {word(each['value'])}" for each in view["settings"] if view["on"])


def _wrapped(text: str, first: str = "", indent: int = 0) -> str:
    width = min(shutil.get_terminal_size((100, 24)).columns, 110)
    return textwrap.fill(
        text, max(width, 60), initial_indent=first, subsequent_indent=" " * indent, break_on_hyphens=False
    )
