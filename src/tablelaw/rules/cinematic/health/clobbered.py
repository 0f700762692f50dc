"""One hit for more than half the target's WP clobbers it, and it loses its next immediate action.

If an attack of opportunity comes up first, that is what it loses. Otherwise its next turn is one move or one standard
action.
"""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Effect, Ends
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.rules.cinematic.health.wounds import basis
from tablelaw.rules.core.effects import afflict
from tablelaw.rules.core.harm import HARMED, Harm
from tablelaw.rules.core.steps import TURN_START
from tablelaw.rules.d20.attack.opportunity import CHANCE, Chance

rule = Rule(
    "clobbered",
    __doc__,
    needs=["wounds"],
    rulings=[
        "'Immediate action' means only what the second paragraph says, and not Pathfinder's type of action.",
        "Damage is counted after DR, without a critical's wound damage. A `damage` command is one hit.",
        "A parry is an attack of opportunity here, unless the creature's order is never to parry.",
    ],
)
rule.fills(CONDITIONS, {"clobbered": {"text": "Loses its next attack of opportunity, or half of its next turn."}})
CLOBBERED = Effect("clobbered", rule.name)


def _reeling(stats: Stats) -> bool:
    """Clobbered, and the loss has yet to fall."""
    return any(effect.name == "clobbered" and not effect.conditions for effect in stats.effects)


@rule.on(HARMED, when=lambda stats: stats["wounds"] > 0 and "dead" not in stats.flags and not _reeling(stats))
def clobber(table: Table, harm: Harm) -> None:
    if harm.dealt > basis(harm.who, harm.took("wounds")) // 2:
        afflict(table, harm.who, CLOBBERED)


@rule.on(CHANCE, when=_reeling)
def lose_the_opportunity(table: Table, chance: Chance) -> None:
    chance.lost = True
    chance.who.drop(lambda effect: effect.name == "clobbered" and not effect.conditions)
    table.tell(f"{chance.who.name}, clobbered, loses an attack of opportunity.", chance.who, kind="detail")


@rule.on(TURN_START, when=_reeling)
def lose_half_the_turn(table: Table, who: Creature) -> None:
    who.remove("clobbered")
    who.add(Effect("clobbered", rule.name, conditions=("one-action",), ends=Ends(table.world.clock, who.id, "end")))
    if not who.has("down"):
        table.tell(
            f"{who.name}, clobbered, has one action this turn.",
            who,
            kind="fate",
            brief=f"{who.name} has only one action this turn.",
        )
