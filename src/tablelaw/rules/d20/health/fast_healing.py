"""Fast healing and regeneration restore hit points at the start of each turn.

A creature cannot die while it regenerates. Damage of a kind that its block names stops that for its next turn.
"""

from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Effect
from tablelaw.engine.state.stats import Stats, flagged
from tablelaw.engine.table import Table
from tablelaw.rules.core.harm import SOAK, Harm, Healing, cure
from tablelaw.rules.core.steps import SETTLE, TURN_START

rule = Rule("fast-healing", __doc__, needs=["hit-points"], rulings=["It is healing like any other, so it stabilizes."])
rule.fills(
    CONDITIONS,
    {
        "mending": {"text": "Regains hit points each turn.", "visible": False, "untold": True},
        "regenerating": {"text": "Cannot die.", "flags": ["deathless"], "visible": False, "untold": True},
        "regeneration stopped": {"phrase": "unable to regenerate", "ending": "regenerates again", "visible": False},
    },
)


def _rate(stats: Stats) -> int:
    return stats.sheet.fast_healing + (0 if "regeneration stopped" in stats.flags else stats.sheet.regeneration)


@rule.on(SETTLE, order=Phase.EARLY, when=lambda stats: stats.sheet.fast_healing or stats.sheet.regeneration)
def notice_hurts(table: Table, who: Creature) -> None:
    tally, rate = who.tally, 0 if who.has("dead") else _rate(who.stats)
    hurt = tally.get("hp", 0) < 0 or tally.get("nonlethal", 0) > 0 or (who.stats["vigor"] and tally.get("vigor", 0) < 0)
    regenerating = rate > who.sheet.fast_healing
    who.keep(rule.name, *["mending"] * bool(hurt and rate), *["regenerating"] * regenerating)


@rule.on(TURN_START, order=Phase.EARLIER, when=flagged("mending"))
def mend(table: Table, who: Creature) -> None:
    regenerates = _rate(who.stats) > who.sheet.fast_healing
    cure(table, Healing(who, _rate(who.stats), verb="regenerates" if regenerates else "heals"))


@rule.on(SOAK, order=Phase.EARLIER, when=lambda stats: stats.sheet.regeneration)
def stop_regenerating(table: Table, harm: Harm) -> None:
    kinds = {kind for kind, amount in (harm.energy or {}).items() if amount > 0}
    kinds |= harm.qualities if harm.physical > 0 else set()
    if any(word in stopper for stopper in harm.who.sheet.regeneration_stopped_by for word in kinds if word):
        harm.who.remove("regeneration stopped")
        harm.who.add(Effect("regeneration stopped", ends=table.world.through_next_turn(harm.who)))
