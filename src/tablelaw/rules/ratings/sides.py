"""In a fight the sides take turns, and a side's members act in any order."""

from tablelaw.engine.creature import Creature
from tablelaw.engine.rule import Rule
from tablelaw.engine.table import Table
from tablelaw.engine.world import Fight
from tablelaw.rules.core.steps import INITIATIVE
from tablelaw.rules.core.turn_order import seat, share

rule = Rule(
    "sides",
    __doc__,
    rulings=[
        "The heroes go first, unless the GM says otherwise with `fight start --first`. Latecomers join their side.",
        "Each character attacks, boosts, heals or drinks once a turn. Other checks take no action.",
    ],
)


@rule.owns(INITIATIVE)
def heroes_first(table: Table, fight: Fight, joining: list[Creature]) -> None:
    def joins_its_side(who: Creature) -> bool:
        return share(fight, who.id, lambda turn: turn.side == who.side)

    for who in joining:
        if not joins_its_side(who):
            seat(fight, (who.id,), (float(who.side == "heroes"),), who.side)
