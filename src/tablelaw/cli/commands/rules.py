import shutil
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from tablelaw.campaign.play.switches import RulesLoad, RulesOff, RulesOn, RulesSet
from tablelaw.cli.play import built, submit
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.engine.ruleset import Ruleset
from tablelaw.errors import Refusal
from tablelaw.rules import plugins
from tablelaw.rules.catalog import RULESETS, assemble, find_rule, known_rules, rule_name, usual_rules
from tablelaw.rules.rules_file import read_rules, write_rules
from tablelaw.text import listed, pick, slug
from tablelaw.views.documents.saving import save_new
from tablelaw.views.posts.handout import write_handout
from tablelaw.views.posts.markup import FORMATS
from tablelaw.views.rulebook.entries import rule_view, rulebook, setting_line, word

GROUP = "Set up"
_source = click.option("--rules", "source", metavar="NAME|FILE", help="A ruleset or a rules file, not the campaign's.")


def _rules(session: Session, source: str | None) -> Ruleset:
    return assemble(read_rules(source)) if source else session.campaign.rules()


def _rules_if_any(session: Session, source: str | None) -> Ruleset | None:
    """A campaign that was named, or found, has to open."""
    try:
        return _rules(session, source)
    except Refusal:
        if source or session.path or any(Path().glob("*.tablelaw")):
            raise
        return None


def _wrapped(text: str, first: str = "", indent: int = 0) -> str:
    width = min(shutil.get_terminal_size((100, 24)).columns, 110)
    return textwrap.fill(
        text, max(width, 60), initial_indent=first, subsequent_indent=" " * indent, break_on_hyphens=False
    )


@click.command("list", epilog=example("rules list --all"))
@click.option("--all", "every", is_flag=True, help="Also bookkeeping, and the rules that could be switched on.")
@_source
@replies
def _list(session: Session, every: bool, source: str | None) -> Reply:
    """List the rules in force, and their settings. Bare `rules` does this too."""
    rules = _rules_if_any(session, source)
    views = rulebook(rules, for_players=not every) if rules is not None else []
    data: dict[str, Any] = {"rulesets": {name: each.about for name, each in RULESETS.items()}}
    if rules is None:
        lines = [f"{name:14}{about}" for name, about in data["rulesets"].items()]
        lines.append("There is no campaign here. `tablelaw rules --rules NAME` lists a ruleset's rules.")
    else:
        config = rules.config
        data |= {"extends": config.base, "title": config.title, "off": config.off, "missing": rules.missing}
        data |= {"settings": {key: rules[setting] for key, setting in rules.settings.items()}}
        lines = [f"{config.title} (extends {config.base})" if config.title else f"Ruleset: {config.base}"]
        for kind, title in (("house", "House rules"), ("stock", "Stock rules"), ("bookkeeping", "Bookkeeping")):
            lines += _listed(title, [view for view in views if view["kind"] == kind])
        lines += ["", f"Switched off: {listed(config.off)}."] if config.off else []
        lines += ["", f"Not installed, so play is refused: {listed(rules.missing)}."] if rules.missing else []
    if every:
        known = known_rules() | (usual_rules(rules.config) if rules is not None else {})
        others = [rule_view(rule, rules) for name, rule in known.items() if rules is None or name not in rules.active]
        views += others
        data["plugins"] = sorted(plugins.installed())
        lines += _listed("Not in force", others)
        lines += ["", f"Installed plug-ins: {listed(data['plugins'])}."] if data["plugins"] else []
    return Reply(data | {"rules": views}, "\n".join([*lines, "", "`tablelaw rules NAME` explains one."]))


def _listed(title: str, views: list[dict[str, Any]]) -> Iterator[str]:
    yield from ["", title] if views else []
    for view in views:
        yield _wrapped(view["summary"], f"  {view['name']:19} ", 22)
        yield from (f"{'':24}{each['key']} = {word(each['value'])}" for each in view["settings"] if view["on"])


@click.command("explain", epilog=example("rules explain parry"))
@click.argument("name", nargs=-1, required=True)
@_source
@replies
def _explain(session: Session, name: tuple[str, ...], source: str | None) -> Reply:
    """Explain any rule: its author's words, and then Tablelaw's rulings and settings. `rules NAME` does this too."""
    rules = _rules_if_any(session, source)
    config = rules.config if rules is not None else read_rules(next(iter(RULESETS)))
    view = rule_view(find_rule(rule_name(" ".join(name), config), config), rules)
    state = {True: ", on", False: ", off", None: ""}[view["on"]]
    state += f": {view['replaced_by']} replaces it" if view["replaced_by"] else ""
    blocks = [f"{view['name']} ({view['source']}{state})", *map(_wrapped, [view["summary"], *view["paragraphs"]])]
    settings = [setting_line(each, with_choices=True) for each in view["settings"]]
    for title, lines in (("Tablelaw's rulings", view["rulings"]), ("Settings", settings)):
        blocks += ["\n".join([title, *(_wrapped(line, "- ", 2) for line in lines)])] if lines else []
    facts = [
        f"{kind.capitalize()}: {listed(view[kind])}."
        for kind in ("needs", "replaces", "commands", "orders")
        if view[kind]
    ]
    return Reply(view, "\n\n".join(filter(None, [*blocks, _wrapped(" ".join(facts))])))


@click.command("handout", epilog=example("rules handout --format paizo"))
@click.option("--format", "typed", default="text", metavar="FORMAT", help=f"{', '.join(FORMATS)}.")
@click.option("--house", is_flag=True, help="Leave out the stock rules.")
@_source
@replies
def _handout(session: Session, typed: str, house: bool, source: str | None) -> Reply:
    """Write the rules in force, with their settings, as a post for the players."""
    name = pick(typed, FORMATS, "format")
    parts = write_handout(_rules(session, source), name, stock=not house)
    marked = [f"----- message {number} of {len(parts)} -----\n{part}" for number, part in enumerate(parts, 1)]
    return Reply(
        {"format": name, "parts": parts, "text": "\n\n".join(parts)}, "\n".join(marked if parts[1:] else parts)
    )


@click.command("load", epilog=example("rules load house.toml"))
@click.argument("source", metavar="NAME|FILE")
@click.option("--force", is_flag=True, help="Even while an action is paused.")
@replies
def _load(session: Session, source: str, force: bool) -> Reply:
    """Play on under a rules file, or another ruleset of the same game. Damage stays, and it can be undone."""
    return submit(session, RulesLoad(read_rules(source)), (), (), force)


@click.command("save", epilog=example("rules save house.toml"))
@click.argument("file", required=False, type=click.Path(path_type=Path))
@replies
def _save(session: Session, file: Path | None) -> Reply:
    """Write the campaign's rules as a new rules file, or with no FILE print them."""
    text = write_rules(session.campaign.rules())
    if file is None:
        return Reply({"file": None, "text": text}, text.rstrip())
    save_new(file, text)
    return Reply({"file": str(file), "text": text}, f"Wrote {file}.")


class _Rules(click.Group):
    """Words that begin with no subcommand are a rule to explain, or flags for the list."""

    def parse_args(self, context: click.Context, words: list[str]) -> list[str]:
        first = words[0] if words else "-"
        if slug(first) in self.commands and not first.startswith("-"):
            words = [slug(first), *words[1:]]
        elif first not in context.help_option_names and not context.resilient_parsing:
            named = [each for each in words if each != "--json"]
            if named and named[0] in self.commands:
                words = [*named, "--json"]
            else:
                words = ["list" if not named or named[0].startswith("-") else "explain", *words]
        return super().parse_args(context, words)


command = _Rules(
    "rules",
    [_list, _explain, built(RulesOn), built(RulesOff), built(RulesSet), _handout, _load, _save],
    help="List, explain, switch and set rules, or write them out for the players.",
    epilog=example("rules off fumbles"),
)
