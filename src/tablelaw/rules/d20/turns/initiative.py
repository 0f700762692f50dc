"""Each creature rolls d20 and its initiative modifier, and they act from highest to lowest.

Ties go to the higher modifier, and then to a roll-off.
"""

from itertools import groupby

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import Fight
from tablelaw.engine.table import Table
from tablelaw.rules.core.steps import INITIATIVE
from tablelaw.rules.core.time.seats import seat
from tablelaw.rules.d20.scores import D20
from tablelaw.rules.d20.turns.surprise import roll_initiative
from tablelaw.text import listed

rule = Rule("initiative", __doc__, needs=["surprise"], rulings=["A latecomer or a hidden creature loses a full tie."])


@rule.owns(INITIATIVE)
def one_by_one(table: Table, fight: Fight, joining: list[Creature]) -> None:
    counts = {who: (roll_initiative(table, who), who.stats["init"]) for who in joining}
    for count, group in groupby(sorted(joining, key=counts.__getitem__), counts.__getitem__):
        tied = list(group)
        for who in _rolled_off(table, [who for who in tied if not who.hidden]) + [who for who in tied if who.hidden]:
            seat(fight, (who.id,), count)


def _rolled_off(table: Table, tied: list[Creature]) -> list[Creature]:
    if len(tied) < 2:
        return tied
    rolls = {who: -table.roll(D20, "init", who) for who in tied}
    if table.listening:
        table.tell(f"Roll-off: {listed(f'{who.name} {-rolls[who]}' for who in tied)}.", *tied, kind="detail")
    groups = groupby(sorted(tied, key=rolls.__getitem__), rolls.__getitem__)
    return [who for _, group in groups for who in _rolled_off(table, list(group))]
