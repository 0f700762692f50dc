"""In a fight the sides take turns, and a side's members act in any order."""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import Fight
from tablelaw.engine.table import Table
from tablelaw.rules.core.steps import INITIATIVE
from tablelaw.rules.core.time.actions import take_action
from tablelaw.rules.core.time.seats import seat, share

rule = Rule(
    "sides",
    __doc__,
    rulings=[
        "The heroes go first, unless the GM names another side when the fight starts. Latecomers join their side.",
        "Each character attacks, boosts, heals or drinks once a turn. Other checks take no action.",
    ],
)


def act(table: Table, who: Creature, openly: bool = False) -> None:
    """Take the turn's one action. This game has no kinds of action for a refusal to name."""
    again = "standard" in who.used
    take_action(table, who, "free" if again else "standard", openly)
    if again:
        table.forbid(f"{who.name} has already acted this turn", rule.name)


@rule.owns(INITIATIVE)
def heroes_first(table: Table, fight: Fight, joining: list[Creature]) -> None:
    def joins_its_side(who: Creature) -> bool:
        return share(fight, who.id, lambda turn: turn.side == who.side)

    for who in joining:
        if not joins_its_side(who):
            seat(fight, (who.id,), (float(who.side == "heroes"),), who.side)
