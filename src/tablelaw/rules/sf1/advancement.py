"""Every fifth level raises four ability scores: by 2 from 16 or less, and otherwise by 1. Odd levels bring a feat.

A higher score counts for earlier levels too, in Stamina and Resolve.
"""

from msgspec.structs import replace

from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.d20.advancement.experience import mark
from tablelaw.rules.d20.advancement.levelling import LEVEL_UP, Gain

rule = Rule(
    "sf1-advancement",
    __doc__,
    needs=["levelling", "sf1-classes"],
    replaces=["advancement"],
    rulings=[
        "Increases that are not taken wait for a later level, until the next fifth.",
        "One who has earned no XP towards a level is taken to go by milestones, and gains it on the GM's word.",
    ],
)


@rule.on(LEVEL_UP, order=Phase.FIRST, when=lambda stats: stats.pc and stats.rules.has("experience"))
def milestone(table: Table, gain: Gain) -> None:
    if gain.who["xp"] == mark(table.rules, gain.level - 1):
        table.require_gm("A level without its XP")
        gain.who["xp"] = mark(table.rules, gain.level)


@rule.on(LEVEL_UP, order=Phase.EARLY)
def grow(table: Table, gain: Gain) -> None:
    scores, due = dict(gain.sheet.abilities), 4 if gain.level % 5 == 0 else gain.who["ability_due"]
    if gain.asked.favored:
        raise Refusal("Starfinder has no favored classes.")
    if len(gain.abilities) > due or len(set(gain.abilities)) < len(gain.abilities):
        table.forbid(f"Every fifth level raises four different scores, and this is level {gain.level}", rule.name)
    for ability in gain.abilities:
        if (score := scores.get(ability, 10)) is None:
            raise Refusal(f"{gain.sheet.name} has no {ability.capitalize()} score.")
        scores[ability] = score + (2 if score <= 16 else 1)
    gain.sheet = replace(gain.sheet, abilities=scores)
    left = gain.who["ability_due"] = max(0, due - len(gain.abilities))
    if left:
        gain.reminders.append(f"Ability scores still to raise: {left}. Name each at the next level.")
    if gain.level % 2 and not gain.asked.feat:
        gain.reminders.append("This level brings a feat, to name with the level or to bring in on a new sheet.")
