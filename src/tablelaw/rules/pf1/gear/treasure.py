"""A fight's treasure depends on the XP track, and on the party's average level or, with ranks, on each foe's CR."""

from collections.abc import Iterator

from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.core.steps import RANKS
from tablelaw.rules.d20.advancement.experience import raised_cr, track_of, xp_for
from tablelaw.rules.d20.advancement.purse import COIN
from tablelaw.rules.d20.advancement.rewards import FOES_TREASURE, TREASURE
from tablelaw.toml_text import shipped

rule = Rule(
    "treasure",
    __doc__,
    rulings=[
        "The average level is rounded down. The table stops at 20.",
        "With ranks, each defeated foe has the row for its CR. Under CR 1 it has a share of the first row, as its XP "
        "are a share of CR 1's. A foe with no CR has none.",
    ],
)
rule.owns(COIN)("gp")


def _row(rules: Ruleset, number: int) -> int:
    rows: list[int] = shipped("pf1/treasure")[track_of(rules)]
    return rows[max(1, min(number, len(rows))) - 1]


@rule.owns(TREASURE)
def by_party_level(table: Table, party: list[Creature]) -> int:
    return 0 if table.rules[RANKS] else _row(table.rules, sum(who.stats["level"] for who in party) // len(party))


@rule.owns(FOES_TREASURE)
def by_challenge_rating(foe: Creature) -> int:
    rules = foe.stats.rules
    if not (rules[RANKS] and foe.sheet.cr):
        return 0
    cr = raised_cr(foe.sheet.cr, foe.stats["treasure_steps"])
    return _row(rules, cr) if isinstance(cr, int) else _row(rules, 1) * xp_for(cr) // xp_for("1")


@rule.shows(Section.REWARDS)
def show(who: Creature) -> Iterator[Figure]:
    cr, steps = None if who.pc or who.owner else who.sheet.cr, who.stats["treasure_steps"]
    yield Figure("treasure_cr", "treasure as for CR" if cr and steps else "", raised_cr(cr, steps) if cr else None)
