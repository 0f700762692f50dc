"""The shipped rulesets, and how a campaign's stored choice of rules becomes a Ruleset."""

import importlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tablelaw.engine.rule import Rule
from tablelaw.engine.ruleset import Config, Ruleset
from tablelaw.errors import Refusal
from tablelaw.text import pick


class Preset(NamedTuple):
    game: str
    folders: tuple[str, ...]
    about: str


RULESETS = {
    "cinematic": Preset("pf1", ("core", "d20", "pf1", "cinematic"), "Pathfinder 1e with parries, wounds and points"),
    "shadowfinder": Preset("sf1", ("core", "d20", "sf1", "shadowfinder"), "Starfinder 1e with Heroic Resolve"),
    "ratings": Preset("ratings", ("core", "ratings"), "a point-buy game of ratings, boosts and stacks"),
    "pf1": Preset("pf1", ("core", "d20", "pf1"), "stock Pathfinder 1e"),
    "sf1": Preset("sf1", ("core", "d20", "sf1"), "stock Starfinder 1e"),
}


@cache
def in_folder(folder: str) -> dict[str, Rule]:
    """Each module that has a `rule`. The others hold what several rules share."""
    files = sorted(Path(__file__).with_name(folder).glob("[a-z]*.py"))
    modules = [importlib.import_module(f"{__package__}.{folder}.{file.stem}") for file in files]
    return {module.rule.name: module.rule for module in modules if isinstance(getattr(module, "rule", None), Rule)}


def in_ruleset(base: str) -> dict[str, Rule]:
    return {name: rule for folder in RULESETS[base].folders for name, rule in in_folder(folder).items()}


def known_rules() -> dict[str, Rule]:
    """Every rule that a campaign could switch on."""
    return {name: rule for base in RULESETS for name, rule in in_ruleset(base).items()}


def preset(name: str) -> Config:
    return Config(pick(name, RULESETS, "ruleset"))


def assemble(config: Config) -> Ruleset:
    if config.base not in RULESETS:
        raise Refusal(f"This campaign uses the ruleset '{config.base}', which this version of Tablelaw lacks.")
    rules = in_ruleset(config.base)
    for name in config.off:
        if name in in_folder("core"):
            raise Refusal(f"The rule {name} is bookkeeping that every other rule needs, so it stays on.")
        rules.pop(name, None)
    known = known_rules() if config.on else {}
    rules |= {name: known[name] for name in config.on if name in known}
    missing = [name for name in config.on if name not in known]
    return Ruleset(config, rules.values(), RULESETS[config.base].game, missing)
