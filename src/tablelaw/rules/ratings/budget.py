"""A sheet may state a budget of CP, and `audit` checks what it has bought against that."""

from collections.abc import Iterator

from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.rules.core.creatures.audit import AUDIT, Findings
from tablelaw.rules.ratings.character_points import bought, by_slug, items, rating_for, spare, spoken, to_next

rule = Rule(
    "budget",
    __doc__,
    needs=["character-points"],
    rulings=["Shifts and boosts are not bought. Leftover points in a rating count as spent."],
)
ITEMS = rule.setting(
    "items", "free", "Whether items are `free`, or `bought` from the budget as abilities are.", "bought"
)


def spent(stats: Stats) -> int:
    free = items(stats) if stats.rules[ITEMS] == "free" else {}
    return sum(points for name, points in bought(stats).items() if name not in free)


@rule.on(AUDIT)
def check(table: Table, found: Findings) -> None:
    stats, sheet = found.who.stats, found.who.sheet
    if sheet.budget is not None and (left := sheet.budget - spent(stats)):
        words = f"{spent(stats)} CP are spent of a budget of {sheet.budget}"
        (found.notes if left > 0 else found.problems).append(f"{words}: {abs(left)} {'left' if left > 0 else 'over'}.")
    for name, points in by_slug(sheet.cp).items():
        if (stated := by_slug(sheet.ratings).get(name, rating_for(points))) != rating_for(points):
            found.problems.append(f"The {points} CP in {spoken(name)} buy {rating_for(points):+}, not {stated:+}.")
        if spare(points):
            found.notes.append(
                f"In {spoken(name)}, {spare(points)} CP do nothing until {to_next(points)} more join them."
            )


@rule.shows(Section.TACTICS)
def show(who: Creature) -> Iterator[Figure]:
    yield Figure("cp_spent", "CP spent", spent(who.stats), who.sheet.budget)
