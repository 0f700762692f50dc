"""One encounter under several sets of rules, each with the same dice."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import Any, NamedTuple

from tablelaw.analysis.estimates import Estimate, shifted
from tablelaw.analysis.simulation.encounter import AFRESH, Tactics, afresh, encounter_of
from tablelaw.analysis.simulation.pairing import Pairing, Record
from tablelaw.analysis.simulation.runner import BATCH, OPENING, Runner
from tablelaw.analysis.simulation.summary import MEASURES, about, measures
from tablelaw.campaign.storage.state import State
from tablelaw.engine.rulesets.ruleset import Config
from tablelaw.errors import Refusal
from tablelaw.rules.catalog import assemble, find_rule, find_setting, in_ruleset, switched, with_setting
from tablelaw.text import listed, pick

MAX_VARIANTS = 100
FEWEST = 3  # fights that can show a difference: two wins against two losses come of even odds one time in eight


class Variant(NamedTuple):
    name: str
    config: Config
    also: tuple[str, ...] = ()  # the rules that went off with it


def as_it_is(config: Config) -> Variant:
    changed = config.on or config.off or config.settings or config.books
    return Variant(config.title or config.base + (" with house rules" if changed else ""), config)


def with_values(config: Config, key: str, values: Sequence[str]) -> list[Variant]:
    """One value is set against the present one. With none, a setting that has choices takes each in turn."""
    rules = assemble(config)
    setting = find_setting(rules, key)
    choices = (True, False) if isinstance(setting.default, bool) else setting.choices
    wanted = [setting.read(value) for value in values] or list(choices)
    wanted = list(dict.fromkeys(wanted if len(values) > 1 else [rules[setting], *wanted]))
    return [Variant(f"{setting.key} = {str(each).lower()}", with_setting(config, key, each)) for each in wanted]


def without(config: Config, name: str) -> Variant:
    """With a rule off, and those that cannot do without it."""
    rules = assemble(config)
    off = [pick(name, rules.active, "active rule called")]
    there = [*rules.active.values(), *(find_rule(each, config) for each in rules.replaced)]
    while True:
        left = [rule for rule in there if rule.name not in off]
        replaced = {old for rule in left for old in rule.replaces}
        had = replaced.union(rule.name for rule in left)
        stranded = [rule.name for rule in left if rule.name not in replaced and not had.issuperset(rule.needs)]
        if not stranded:
            return Variant(f"without {off[0]}", switched(config, off=off), tuple(sorted(off[1:])))
        off += stranded


def without_each(config: Config) -> list[Variant]:
    """Each house rule. A stock game has none, so there it is each rule that a fight can be had without."""
    rules = assemble(config)
    stock = in_ruleset(rules.game)
    house = [name for name in rules.active if name not in stock]
    variants = []
    for name in house or rules.active:
        with suppress(Refusal):  # it stays on
            variants.append(without(config, name))
    return [each for each in variants if "attack" in assemble(each.config).commands]


def compare(
    state: State, variants: Sequence[Variant], runner: Runner, tactics: Tactics, by: str = "health"
) -> dict[str, Any]:
    """The first variant is the baseline. The others are ranked by how far they move the measure `by`."""
    by = pick(by, MEASURES, "measure")
    if not 2 <= len(variants) <= MAX_VARIANTS:
        raise Refusal(f"A comparison needs from 2 to {MAX_VARIANTS} sets of rules.")
    first, *others = (encounter_of(afresh(state, each.config, tactics.day), tactics) for each in variants)
    runner.planned, record = runner.fights * len(variants), Record()
    results = runner.run(first, record.add)
    runner.require(results.fights)
    report, fought, baseline = about(first, runner), results.fights, measures(results, first.party)
    rows = [_row(variants[0], fought, baseline, dict.fromkeys(baseline, Estimate(0, 0, 0)), idle=True)]
    openings = runner.openings(others, Pairing(record.first(OPENING * BATCH), fought, baseline, by).add)
    for variant, encounter, opening in zip(variants[1:], others, openings, strict=True):
        if runner.stopped:
            break
        pairing = Pairing(record, fought, baseline, by)
        if (results := runner.run(encounter, pairing.add, opening)).fights:
            changes, found = {name: pairing.change(name) for name in baseline}, measures(results, encounter.party)
            if results.fights < fought:  # its own few fights may have had lucky dice, and the baseline's had the same
                found = {name: _shifted(name, baseline[name], changes[name]) for name in baseline}
            rows.append(_row(variant, results.fights, found, changes, pairing.idle))
    if len(rows) < 2:
        raise Refusal(f"It was stopped before there was anything to compare with {variants[0].name}. Try fewer fights.")
    tried, untried = variants[: len(rows)], [each.name for each in variants[len(rows) :]]
    rows[1:] = sorted(rows[1:], key=lambda row: -abs(row["changes"][by]["value"]))
    report |= {"seconds": runner.seconds, "stopped": runner.stopped, "by": by, "variants": rows, "untried": untried}
    report["assumptions"] += [
        AFRESH,
        *(f"The variant {each.name} also lacks {listed(each.also)}." for each in tried if each.also),
    ]
    return report


def _shifted(name: str, start: Estimate, change: Estimate) -> Estimate:
    return shifted(start, change).within(0.0, inf if name == "rounds" else 1.0)


def _row(
    variant: Variant, fights: int, found: dict[str, Estimate], changes: dict[str, Estimate], idle: bool
) -> dict[str, Any]:
    noise = {name: fights < FEWEST or each.low <= 0 <= each.high for name, each in changes.items()}
    return {
        "name": variant.name,
        "also_off": list(variant.also),
        "fights": fights,
        "same": idle,
        "measures": {name: each._asdict() for name, each in found.items()},
        "changes": {name: {**each._asdict(), "noise": noise[name]} for name, each in changes.items()},
    }
