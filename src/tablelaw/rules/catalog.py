"""The shipped rulesets, and how a campaign's stored choice of rules becomes a Ruleset."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from tablelaw.engine.rulesets.parts import Setting
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Config, Ruleset
from tablelaw.errors import Refusal
from tablelaw.rules import plugins
from tablelaw.rules.book_entries import check_entries
from tablelaw.rules.core.own_entries import FLAGS
from tablelaw.rules.shipped import in_folder
from tablelaw.sheets.sheet import Game
from tablelaw.text import listed, pick, slug

MAX_HINTED = 8  # rules that a refusal lists
DECLARING: list[Rule] = []  # under test, every shipped rule; in play it is empty, and no name is checked


class Preset(NamedTuple):
    game: Game
    folders: tuple[str, ...]
    about: str
    health: str = "hit-points"  # the rule without which damage would come to nothing


RULESETS = {
    "cinematic": Preset(
        "pf1", ("core", "abilities", "d20", "pf1", "cinematic"), "Pathfinder 1e with parries, wounds and points"
    ),
    "shadowfinder": Preset(
        "sf1", ("core", "abilities", "d20", "sf1", "shadowfinder"), "Starfinder 1e with Heroic Resolve"
    ),
    "ratings": Preset(
        "ratings", ("core", "abilities", "ratings"), "a point-buy game of ratings, boosts and stacks", "health"
    ),
    "pf1": Preset("pf1", ("core", "abilities", "d20", "pf1"), "stock Pathfinder 1e"),
    "sf1": Preset("sf1", ("core", "abilities", "d20", "sf1"), "stock Starfinder 1e"),
}
FOLDERS = {
    "core": "Bookkeeping",
    "abilities": "Abilities and effects",
    "d20": "Shared by Pathfinder and Starfinder",
    "sf1": "Stock Starfinder",
    "pf1": "Stock Pathfinder",
    "ratings": "The ratings game",
    "shadowfinder": "ShadowFinder",
    "cinematic": "The cinematic house rules",
    "optional": "Off unless chosen",
}


def folder_of(rule: Rule) -> str:
    """Where a rule is shipped, if it is."""
    return next((folder for folder in FOLDERS if in_folder(folder).get(rule.name) is rule), "")


def in_ruleset(base: str) -> dict[str, Rule]:
    return {name: rule for folder in RULESETS[base].folders for name, rule in in_folder(folder).items()}


def known_rules() -> dict[str, Rule]:
    """Every shipped rule. Where games share a name, the first ruleset's stands."""
    found: dict[str, Rule] = {}
    for base in RULESETS:
        found |= {name: rule for name, rule in in_ruleset(base).items() if name not in found}
    return found | in_folder("optional")


def preset(name: str) -> Config:
    return Config(pick(name, RULESETS, "ruleset"))


def usual_rules(config: Config) -> dict[str, Rule]:
    """Those that are on unless the table switches them off."""
    if config.base not in RULESETS:
        raise Refusal(f"This campaign uses the ruleset '{config.base}', which this version of Tablelaw lacks.")
    pools = config.books.get("pools", {})
    return in_ruleset(config.base) | {rule.name: rule for rule in map(_pool_rule, pools, pools.values())}


def _pool_rule(name: str, stated: object) -> Rule:
    from tablelaw.rules.core.custom_pools import Pool, pool_rule  # few tables have one

    try:
        return pool_rule(name, msgspec.convert(stated, Pool))
    except Refusal as refusal:
        raise Refusal(f"In pools.{name}: {refusal}") from None


def rule_name(typed: str, config: Config) -> str:
    """The rule that a user means. Plug-ins are looked through only for a name that nothing else has in full."""
    names = [*known_rules(), *usual_rules(config), *config.on, *plugins.ON_TRIAL]
    return pick(typed, names if slug(typed) in names else [*names, *plugins.installed()], "rule")


def find_rule(name: str, config: Config) -> Rule:
    """By its exact name, whether it is on or not."""
    return usual_rules(config).get(name) or known_rules().get(name) or plugins.load(name)


def assemble(config: Config) -> Ruleset:
    return assembled(msgspec.json.encode(config))


@lru_cache(maxsize=32)
def assembled(stored: bytes) -> Ruleset:
    """A plug-in that cannot be had is listed as missing, so that the campaign can still be read."""
    config = msgspec.json.decode(stored, type=Config)
    rules, missing = usual_rules(config), []
    for name in config.off:
        if name in in_folder("core") or (name in in_folder("abilities") and name != "uses"):
            raise Refusal(f"The rule {name} is bookkeeping that every other rule needs, so it stays on.")
        rules.pop(name, None)
    for name in config.on:
        try:
            rules[name] = find_rule(name, config)
        except Refusal:
            missing.append(name)
    base = RULESETS[config.base]
    ruleset = Ruleset(config, rules.values(), base.game, missing)
    if not (ruleset.has(base.health) or missing):
        raise Refusal(f"Damage needs the rule {base.health}, or one that replaces it, so it stays on.")
    if DECLARING:
        ruleset.check_names([*DECLARING, *plugins.ON_TRIAL.values()], FLAGS)
    return ruleset


def with_switches(config: Config, gained: set[str], lost: set[str]) -> Config:
    """Unchecked. Only differences from the base ruleset are kept."""
    usual = usual_rules(config)
    return replace(
        config,
        on=tuple(sorted({*config.on, *gained} - {*lost, *usual})),
        off=tuple(sorted({*config.off, *lost}.difference(gained).intersection(usual))),
    )


def switched(config: Config, on: Iterable[str] = (), off: Iterable[str] = ()) -> Config:
    """Names are as typed."""
    gained, lost = ({rule_name(name, config) for name in names} for names in (on, off))
    if both := gained & lost:
        raise Refusal(f"The rule {min(both)} cannot be both on and off.")
    config = with_switches(config, gained, lost)
    for name in sorted(gained):
        find_rule(name, config)  # or say why its plug-in cannot be had
    try:
        rules = assemble(config)
    except Refusal as refusal:
        raise Refusal(f"{refusal}{_way_out(config, lost)}") from None
    if name := min(gained.intersection(rules.replaced), default=""):
        raise Refusal(f"The rule {rules.replaced[name]} replaces {name}. Switch it off, and {name} comes back.")
    check_entries(rules)
    return config


def dependents(rules: Mapping[str, Rule], off: Iterable[str]) -> list[str]:
    """The other rules that cannot stay without these."""
    left = {name: rule for name, rule in rules.items() if name not in off}
    met = {name for rule in left.values() for name in (rule.name, *rule.replaces)}
    asleep = {name for rule in left.values() for name in rule.replaces}
    lacking = [name for name, rule in left.items() if name not in asleep and not met.issuperset(rule.needs)]
    return sorted([*lacking, *dependents(left, lacking)]) if lacking else []


def _way_out(config: Config, lost: set[str]) -> str:
    rules = usual_rules(config) | {name: rule for name, rule in known_rules().items() if name in {*config.on, *lost}}
    others = sorted({*dependents(rules, {*config.off, *lost})} - {*dependents(rules, {*config.off} - lost)})
    if not others:
        return ""
    if len(others) > MAX_HINTED:
        return f" {len(others)} rules rest on {listed(sorted(lost))}."
    return f" To do without {listed(sorted(lost))}, also switch off {listed(others)}."


def find_setting(rules: Ruleset, typed: str) -> Setting[Any]:
    if found := rules.settings.get(typed):
        return found
    asleep = {setting.key: rule.name for rule in known_rules().values() for setting in rule.settings}
    key = pick(typed, {**asleep, **rules.settings}, "setting")
    if key not in rules.settings:
        raise Refusal(f"{key} belongs to the rule {asleep[key]}, which is off.")
    return rules.settings[key]


def with_setting(config: Config, key: str, value: object) -> Config:
    setting = find_setting(assemble(config), key)
    return replace(config, settings={**config.settings, setting.key: setting.read(value)})
