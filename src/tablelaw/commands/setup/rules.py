"""List, explain, switch and set rules, or write them out for the players."""

from pathlib import Path
from typing import Annotated, Any

from tablelaw.campaign.play.switches import RulesLoad
from tablelaw.commands.fields import Typed
from tablelaw.commands.files import Output, Source
from tablelaw.commands.playing import Played
from tablelaw.commands.request import Query, Request, Result
from tablelaw.commands.results import Messages
from tablelaw.commands.session import Session
from tablelaw.commands.setup._rulebook import Explained, Listed
from tablelaw.commands.sources import NAME_OR_FILE, rules_in
from tablelaw.engine.commands import Word
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.errors import Refusal
from tablelaw.rules import plugins
from tablelaw.rules.catalog import RULESETS, assemble, find_rule, known_rules, preset, rule_name, usual_rules
from tablelaw.rules.rules_file import write_rules
from tablelaw.text import pick, slug
from tablelaw.views.documents.saving import save_new
from tablelaw.views.posts.handout import write_handout
from tablelaw.views.posts.markup import FORMATS
from tablelaw.views.rulebook.entries import rule_view, rulebook

OtherRules = Annotated[Source | None, Word("A ruleset or a rules file, not the campaign's."), NAME_OR_FILE]
_SECOND_WORDS = ("list", "explain", "on", "off", "set", "handout", "load", "save")


def meant(words: list[str]) -> list[str]:
    """Words that begin with no second word are a rule to explain, or flags for the list."""
    first = next((each for each in words if each != "--json"), "-")
    if first.startswith("-"):
        return ["list", *words]
    if slug(first) not in _SECOND_WORDS:
        return ["explain", *words]
    place = words.index(first)
    return [slug(first), *words[:place], *words[place + 1 :]]


def _rules(session: Session, source: Source | None) -> Ruleset:
    return assemble(rules_in(source)) if source else session.campaign.rules()


def _rules_if_any(session: Session, source: Source | None) -> Ruleset | None:
    """A campaign that was named, or found, has to open."""
    try:
        return _rules(session, source)
    except Refusal:
        if source or session.path or any(Path().glob("*.tablelaw")):
            raise
        return None


class ListRules(Query[Listed], frozen=True):
    """List the rules in force, and their settings. Bare `rules` does this too."""

    key = "rules list"
    group = "Set up"
    example = "rules list --all"

    all: Annotated[bool, Word("Also bookkeeping, and the rules that could be switched on.")] = False
    rules: OtherRules = None

    def run(self, session: Session) -> Listed:
        rules = _rules_if_any(session, self.rules)
        in_force = rulebook(rules, for_players=not self.all) if rules is not None else []
        if not self.all:
            return Listed(rules, in_force)
        known = known_rules() | (usual_rules(rules.config) if rules is not None else {})
        others = [rule_view(rule, rules) for name, rule in known.items() if rules is None or name not in rules.active]
        return Listed(rules, in_force, others, sorted(plugins.installed()))


class Explain(Query[Explained], frozen=True):
    """Explain any rule: its author's words, and then Tablelaw's rulings and settings. `rules NAME` does this too."""

    key = "rules explain"
    group = "Set up"
    example = "rules explain parry"

    name: tuple[str, ...]
    rules: OtherRules = None

    def run(self, session: Session) -> Explained:
        rules = _rules_if_any(session, self.rules)
        config = rules.config if rules is not None else preset(next(iter(RULESETS)))
        return Explained(rule_view(find_rule(rule_name(" ".join(self.name), config), config), rules))


class Handout(Query[Messages], frozen=True):
    """Write the rules in force, with their settings, as a post for the players."""

    key = "rules handout"
    group = "Set up"
    example = "rules handout --format paizo"

    format: Annotated[str, Word(f"{', '.join(FORMATS)}."), Typed("FORMAT")] = "text"
    house: Annotated[bool, Word("Leave out the stock rules.")] = False
    rules: OtherRules = None

    def run(self, session: Session) -> Messages:
        name = pick(self.format, FORMATS, "format")
        return Messages(name, write_handout(_rules(session, self.rules), name, stock=not self.house))


class Load(Request[Played], frozen=True):
    """Play on under a rules file, or another ruleset of the same game. Damage stays, and it can be undone."""

    key = "rules load"
    group = "Set up"
    example = "rules load house.toml"

    rules: Annotated[Source, NAME_OR_FILE]
    force: Annotated[bool, Word("Even while an action is paused.")] = False

    def run(self, session: Session) -> Played:
        return Played(session.campaign.submit(RulesLoad(rules_in(self.rules)), force=self.force))


class Saved(Result):
    file: Path | None
    toml: str

    def data(self) -> dict[str, Any]:
        return {"file": self.file and str(self.file), "text": self.toml}

    def text(self) -> str:
        return f"Wrote {self.file}." if self.file else self.toml.rstrip()


class Save(Query[Saved], frozen=True):
    """Write the campaign's rules as a new rules file, or with no FILE print them."""

    key = "rules save"
    group = "Set up"
    example = "rules save house.toml"

    file: Annotated[Output | None, Word(positional=True)] = None

    def run(self, session: Session) -> Saved:
        path, text = self.file.path if self.file else None, write_rules(session.campaign.rules())
        if path:
            save_new(path, text)
        return Saved(path, text)
