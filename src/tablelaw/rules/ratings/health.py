"""Damage comes off a pool of health that the sheet states. At 0 the character is unconscious.

Healing is a check that restores its total. It is linked to intuition, and can be stacked to heal more.
"""

from collections.abc import Iterator
from typing import Annotated

from tablelaw.engine import figures
from tablelaw.engine.commands import Command, Who, Word
from tablelaw.engine.figures import Figure
from tablelaw.engine.rolls import make
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, STATS
from tablelaw.engine.state.stats import Stats, Sum
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.harm import HEAL, LAND, Harm, Healing, cure
from tablelaw.rules.core.steps import REST, SETTLE, VITALITY, Resting
from tablelaw.rules.core.time.occasions import OCCASION, Occasion
from tablelaw.rules.ratings.efforts import DECLARE, Bonus, Declared, Reason, Stack, entitle, gather, read_plan
from tablelaw.rules.ratings.sides import act

rule = Rule(
    "health",
    __doc__,
    needs=["rating-checks"],
    rulings=[
        "A sheet may link healing to another ability, or give it a rating of its own.",
        "Health stops at 0, and any healing wakes. Death is the GM's to declare.",
        "A night's rest restores all health, and ends the scene for those who sleep.",
    ],
)
UNSTATED = rule.setting("unstated", 20, "The health of a sheet that states none.")
rule.fills(STATS, {"health": "health"})
rule.fills(
    CONDITIONS, {"unconscious": {"text": "Takes no actions, and cannot defend.", "flags": ["no-actions", "down"]}}
)


@rule.derives("health")
def full_health(stats: Stats, total: Sum) -> None:
    stated = stats.sheet.health
    total.add(stated or max(1, stats.rules[UNSTATED]), "on the sheet" if stated else "as none is stated")


@rule.owns(LAND)
def off_health(table: Table, harm: Harm) -> None:
    harm.who.lose("health", harm.amount)
    if table.listening:
        harm.notes += (f"{max(0, harm.who['health'])} health left",)


@rule.owns(VITALITY)
def share_left(who: Creature) -> float:
    return who["health"] / (who.stats["health"] or 1)


@rule.on(SETTLE)
def judge(table: Table, who: Creature) -> None:
    if who["health"] <= 0:
        who["health"] = 0
        who.keep(rule.name, "unconscious")
    elif who.effects:
        who.keep(rule.name)


@rule.on(HEAL)
def restore(table: Table, healing: Healing) -> None:
    restored = healing.who.regain("health", healing.amount)
    healing.amount -= restored
    if restored and table.listening:
        healing.notes += (f"back to {healing.who['health']} health",)


@rule.on(REST)
def sleep(table: Table, rest: Resting) -> None:
    if rest.nights:
        rest.who.tally.pop("health", None)
        OCCASION.run(table, rest.who, Occasion(rest.who, "scene"))


@rule.command("treat", group="Fight", example="treat sela brann --stack best", for_players=True)
class Treat(Command, frozen=True):
    """Heal someone by the total of a healing check."""

    name: Who
    patient: Who
    using: Annotated[str, Word("Roll this rating or free pair instead.", names="rating")] = ""
    stack: Stack = ""
    reason: Reason = ""
    bonus: Bonus = 0

    def perform(self, table: Table) -> None:
        who, patient = table.find(self.name), table.find(self.patient)
        if patient.has("dead"):
            raise Refusal(f"{patient.name} is dead.", "To change that, use {set}.")
        plan = read_plan(table, who, self.using or "healing", self.stack, self.reason, self.bonus)
        act(table, who)
        DECLARE.run(table, who, Declared(who, (plan,)))
        effort = gather(table, who, plan, "healing", patient)
        if table.listening:
            entitle(effort, f"healing of {patient.name}")
        total = make(table, effort).total
        cure(table, Healing(patient, total if total > 0 else 0, effort.dice.count))


@rule.shows(Section.HEALTH)
def show(who: Creature) -> Iterator[Figure]:
    yield figures.pool(who, "health", "health", bar=True)
    yield figures.pool(who, "health", "", key="hp")  # so that one script can read every game
