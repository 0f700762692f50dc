"""The manual's rule reference. To write it again: `python -m tablelaw.views.rulebook.manual docs/rules.md`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tablelaw.rules.catalog import FOLDERS, RULESETS
from tablelaw.rules.shipped import in_folder
from tablelaw.text import listed
from tablelaw.views.rulebook.entries import rule_view, word

_INTRODUCTION = """\
# The rules

Every rule that Tablelaw ships. Plain text is the rule as its author has it. **Rulings** are Tablelaw's, made where the
author is silent or unclear, and so is every setting. [House rules](house-rules.md) tells how to switch and set them.

This page is written from the rules' own files, as are `tablelaw rules NAME` and the players' handout. After changing
a rule, run `python -m tablelaw.views.rulebook.manual docs/rules.md`."""


def write_manual() -> str:
    return "\n\n".join(_blocks()) + "\n"


def _blocks() -> Iterator[str]:
    yield _INTRODUCTION
    links = {folder: f"[{title}](#{title.lower().replace(' ', '-')})" for folder, title in FOLDERS.items()}
    rows = [
        f"| `{name}` | {each.about} | {', '.join(map(links.__getitem__, each.folders))} |"
        for name, each in RULESETS.items()
    ]
    yield "\n".join(["| Ruleset | What it is | Its rules |", "|---|---|---|", *rows])
    for folder in reversed(FOLDERS):
        yield f"## {FOLDERS[folder]}"
        for _, rule in sorted(in_folder(folder).items()):
            yield from _rule(rule_view(rule))


def _rule(view: dict[str, Any]) -> Iterator[str]:
    yield f"### {view['name']}"
    yield view["summary"]
    yield from view["paragraphs"]
    if view["rulings"]:
        yield "**Rulings**"
        yield "\n".join(f"- {ruling}" for ruling in view["rulings"])
    if view["settings"]:
        rows = map(_setting, view["settings"])
        yield "\n".join(["| Setting | Values, the default first | What it does |", "|---|---|---|", *rows])
    named = {kind: listed(f"`{name}`" for name in view[kind]) for kind in ("needs", "replaces", "commands", "orders")}
    if facts := [f"{kind.capitalize()}: {names}." for kind, names in named.items() if names]:
        yield " ".join(facts)


def _setting(setting: dict[str, Any]) -> str:
    values = ", ".join(f"`{word(value)}`" for value in setting["choices"] or [setting["default"]])
    return f"| `{setting['key']}` | {values} | {setting['about']} |"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(write_manual(), "utf-8", newline="\n")
