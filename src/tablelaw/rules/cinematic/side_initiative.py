"""The GM rolls initiative for everyone and averages each side. The higher side acts first, its members in any order."""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import Fight
from tablelaw.engine.table import Table
from tablelaw.rules.core.steps import INITIATIVE
from tablelaw.rules.core.time.seats import seat, share
from tablelaw.rules.d20.turns.surprise import roll_initiative

rule = Rule(
    "side-initiative",
    __doc__,
    needs=["surprise"],
    replaces=["initiative"],
    rulings=[
        "Exact means are compared. Ties go to the higher mean modifier, and then to the heroes.",
        "A side's turn starts and ends for all its members at once.",
        "There can be any number of sides. Latecomers join their side.",
    ],
)


@rule.owns(INITIATIVE)
def side_by_side(table: Table, fight: Fight, joining: list[Creature]) -> None:
    def joins_its_side(who: Creature) -> bool:
        return share(fight, who.id, lambda turn: turn.side == who.side)

    sides: dict[str, list[Creature]] = {}
    for who in joining:
        if not joins_its_side(who):
            sides.setdefault(who.side, []).append(who)
    for side, members in sides.items():
        mean = sum([roll_initiative(table, who) for who in members]) / len(members)
        modifier = sum([who.stats["init"] for who in members]) / len(members)
        seat(fight, tuple([who.id for who in members]), (mean, modifier, float(side == "heroes")), side)
        if table.listening:
            secret = any(who.player is None for who in members)  # or the mean would count those who are hidden
            table.tell(f"The {side} average {mean:.4g}.", secret=secret, kind="detail")
