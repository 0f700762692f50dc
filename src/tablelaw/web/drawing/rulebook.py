"""The Rules page: what is in force, how this table differs from its ruleset, and the switches that would work."""

import zlib
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from tablelaw.campaign.storage.state import ruleset
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.errors import Refusal
from tablelaw.rules.book_entries import check_entries
from tablelaw.rules.catalog import (
    MAX_HINTED,
    assemble,
    dependents,
    find_rule,
    known_rules,
    usual_rules,
    with_switches,
)
from tablelaw.text import listed
from tablelaw.views.rulebook.entries import entries_view, rule_view, rulebook, word
from tablelaw.web.drawing.rendering import label, render

_GAMES = {"pf1": "Pathfinder", "sf1": "Starfinder"}


class Switch(NamedTuple):
    on: bool
    rules: list[str]  # the rule, and any that have to go with it; none if it cannot be switched
    why_not: str = ""


def title(name: str) -> str:
    game, _, rest = name.partition("-")
    return f"{label(rest)} ({_GAMES[game]})" if game in _GAMES else label(name)


def _titles(names: list[str]) -> str:
    return listed(map(title, names))


def switch_of(rules: Ruleset, name: str, with_entries: bool = False) -> Switch:
    """Whether the books' entries still hold is slow to find out, and in doubt only for the stock rules."""
    rule, on = find_rule(name, rules.config), name not in rules.active
    if name in rules.replaced:
        return Switch(on, [], f"{title(rules.replaced[name])} takes its place.")
    if on and (lacking := [each for each in (*rule.needs, *rule.only_with) if not rules.has(each)]):
        return Switch(on, [], f"It needs {_titles(lacking)}.")
    others = (
        []
        if on
        else dependents({each: find_rule(each, rules.config) for each in rules.replaced} | rules.active, [name])
    )
    if len(others) > MAX_HINTED:
        return Switch(on, [], f"It stays on: {len(others)} other rules rest on it.")
    try:
        after = assemble(with_switches(rules.config, {name} if on else set(), set() if on else {name, *others}))
        if with_entries:
            check_entries(after)
    except Refusal:
        return Switch(on, [], "It clashes with the rules in force." if on else "It stays on: other rules rest on it.")
    return Switch(on, [name, *others])


def drawn_switch(rules: Ruleset, name: str) -> str:
    return render("switch", switch=switch_of(rules, name, with_entries=True), title=title, titles=_titles)


def _shown(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _mark(view: dict[str, Any], rules: Ruleset) -> str:
    if not view["on"]:
        return "off"
    if view["name"] in rules.config.on:
        return "added"
    return "changed" if any(each["value"] != each["default"] for each in view["settings"]) else ""


@lru_cache(maxsize=2)
def drawn_rulebook(config: bytes, gm: bool) -> str:
    """Drawn again only when the rules change."""
    chosen = ruleset(msgspec.json.decode(config))
    usual = usual_rules(chosen.config)
    asleep = [rule_view(rule, chosen) for name, rule in (known_rules() | usual).items() if name not in chosen.active]
    views = [view | {"mark": _mark(view, chosen)} for view in rulebook(chosen, for_players=False)]
    off = [view | {"mark": "off"} for view in asleep if view["name"] in chosen.config.off]
    plain = [view for view in views if not view["mark"]]
    others = [view | {"mark": "off"} for view in asleep if view["name"] not in usual and view["kind"] == "house"]
    groups = {
        "Changed at this table": off + [view for view in views if view["mark"]],
        "House rules": [view for view in plain if view["kind"] == "house"],
        "The stock game": [view for view in plain if view["kind"] == "stock"],
        "Bookkeeping": [view for view in plain if view["kind"] == "bookkeeping" and gm],
        "Rules that you could add": others if gm else [],
    }
    at_hand = [view for each in groups.values() for view in each if view["kind"] == "house" or not view["on"]]
    switches = {view["name"]: switch_of(chosen, view["name"]) for view in at_hand if gm}
    groups["Rules that you could add"] = [view for view in others if gm and switches[view["name"]].rules]
    helps = {"word": word, "shown": _shown, "title": title, "titles": _titles, "edition": zlib.crc32(config)}
    return render("rulebook", groups=groups, switches=switches, entries=entries_view(chosen), gm=gm, **helps)
