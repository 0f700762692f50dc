"""Hardness is DR that adamantine gets past, and what a hit's weapon damage leaves of it comes off its energy."""

from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.table import Table
from tablelaw.rules.core.harm import MITIGATE, Harm

rule = Rule(
    "monster-defenses",
    __doc__,
    only_with=["attacks", "checks"],
    rulings=["Hardness does not stop a bleed or untyped damage."],
)
rule.declares(stats=["hardness"])
rule.fills(STATS, {"hardness": "hardness"})


@rule.on(MITIGATE, order=Phase.FIRST, when=lambda stats: stats["hardness"] > 0)
def harden(table: Table, harm: Harm) -> None:
    if "adamantine" in harm.qualities:
        return
    hardness, stopped = max(0, harm.who.stats["hardness"] - harm.physical), 0
    energy = harm.energy or {}
    for kind in [kind for kind in energy if kind not in ("", "bleed")]:
        share = min(hardness - stopped, energy[kind])
        energy[kind] -= share
        stopped += share
    if stopped and table.listening:
        harm.notes += (f"hardness stops {stopped}",)
