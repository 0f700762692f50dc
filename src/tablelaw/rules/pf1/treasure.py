"""A fight's treasure depends on the party's average level, and on the XP track."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from tablelaw.engine.creature import Creature
from tablelaw.engine.figures import Figure
from tablelaw.engine.rule import Rule
from tablelaw.engine.table import Table
from tablelaw.rules.d20.experience import raised_cr, track_of
from tablelaw.rules.d20.purse import COIN
from tablelaw.rules.d20.rewards import TREASURE

rule = Rule(
    "treasure",
    __doc__,
    rulings=[
        "The average level is rounded down. Where a defeated foe has treasure as for a higher CR, the fight's treasure "
        "is as many rows further down the table, which stops at 20.",
    ],
)
rule.owns(COIN)("gp")


@rule.owns(TREASURE)
def by_party_level(table: Table, party: list[Creature], steps: int) -> int:
    rows: list[int] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))[track_of(table.rules)]
    level = sum(who.stats["level"] for who in party) // len(party) + steps
    return rows[max(1, min(level, len(rows))) - 1]


@rule.shows(order=3)
def show(who: Creature) -> Iterator[Figure]:
    cr, steps = None if who.pc or who.owner else who.sheet.cr, who.stats["treasure_steps"]
    yield Figure("treasure_cr", "treasure as for CR" if cr and steps else "", raised_cr(cr, steps) if cr else None)
