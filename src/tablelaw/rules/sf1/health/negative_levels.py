"""Each negative level is also -1 AC, and costs 5 Stamina."""

from tablelaw.engine.rulesets.phases import Layer
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats, Sum

rule = Rule("sf1-negative-levels", __doc__, only_with=["negative-levels", "stamina", "sf1-armor-class"])


@rule.derives("ac")
def easier_to_hit(stats: Stats, total: Sum) -> None:
    total.add(-stats["negative_levels"], "negative levels")


@rule.derives("cmd")
def counted_once(stats: Stats, total: Sum) -> None:
    """KAC has the penalty already."""
    total.add(stats["negative_levels"], "negative levels")


@rule.derives("stamina", order=Layer.FINAL)
def winded(stats: Stats, total: Sum) -> None:
    total.add(-min(total.total, 5 * stats["negative_levels"]), "negative levels")
