"""A check is the dice and a rating, and succeeds on reaching the target.

An opposed check takes the defender's roll as its target.
"""

from typing import Annotated

from msgspec.structs import replace

from tablelaw.engine.commands import Command, Task, Whoever, Word
from tablelaw.engine.rolls import make
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.naming import several, targets
from tablelaw.rules.core.harm import living
from tablelaw.rules.ratings.efforts import (
    DECLARE,
    Bonus,
    Declared,
    Plan,
    Reason,
    Stack,
    contest,
    defend,
    defense_plan,
    entitle,
    gather,
    read_plan,
    require,
    whose,
)

rule = Rule(
    "rating-checks",
    __doc__,
    needs=["character-points"],
    rulings=[
        "The design note gives no dice, and 2d6 is what the published game uses. No face is special.",
        "The margin is reported. A tie goes to the one who makes the check.",
        "A defender uses the same ability as the check, unless another is named.",
    ],
)
rule.rolls(check=None, defense=None)
rule.fills(STATS, {"check": "check", "checks": "check"})


def helpers_of(table: Table, who: Creature, names: tuple[str, ...]) -> tuple[str, ...]:
    helpers = list(dict.fromkeys(targets(table, names)))
    for helper in helpers:
        require(table, "boost", "Teamwork")
        if helper is who:
            raise Refusal(f"{who.name} leads the roll, and cannot also help with it.")
        if helper.player is None:
            table.require_gm(f"Whether {helper.name} helps")
        if helper.has("no-actions"):
            table.forbid(f"{helper.name} is in no state to help", rule.name)
    return tuple(helper.id for helper in helpers)


@rule.command(
    "check", group="Roll", example="check brann might+sword --stack best --dc 14", for_players=True, holds_turn=False
)
class Check(Command, frozen=True):
    """Roll a rating, or a free pair such as might+sword."""

    name: Whoever
    rating: Annotated[str, Word(names="rating")]
    dc: Annotated[int | None, Word("What it must reach.")] = None
    against: Annotated[str, Word("Who opposes it, as NAME or NAME.RATING.", names="creature", also="rating")] = ""
    stack: Stack = ""
    reason: Reason = ""
    helper: Annotated[tuple[str, ...], Word("This character adds its CP.", names="creature")] = ()
    bonus: Bonus = 0

    def perform(self, table: Table) -> None:
        if self.against and self.dc is not None:
            raise Refusal("An opposed check takes the defender's roll as its target.", "Leave out {--dc}.")
        group = several(table, self.name)
        able = [who for who in group if not who.has("down")]
        if not able:
            table.forbid(f"{group[0].name} is unconscious", rule.name)
        if self.helper and len(group) > 1:
            raise Refusal("Teamwork has one leader.", "Name the others with {--helper}.")
        for who in able or group:
            plan = read_plan(table, who, self.rating, self.stack, self.reason, self.bonus)
            plan = replace(plan, helpers=helpers_of(table, who, self.helper))
            DECLARE.run(table, who, Declared(who, (plan,)))
            table.then(Trial(who.id, plan, self.dc, *self._opposition(table, who, plan)))

    def _opposition(self, table: Table, who: Creature, plan: Plan) -> tuple[str, Plan | None]:
        if not self.against:
            return "", None
        other, ratings = whose(table, self.against)
        if other is who:
            raise Refusal(f"{who.name} cannot oppose its own check.")
        return other.id, defense_plan(table, other, ratings, plan.rating)


@rule.task("rating trial")
class Trial(Task, frozen=True):
    who: str
    plan: Plan
    dc: int | None = None
    other: str = ""
    defense: Plan | None = None

    def perform(self, table: Table) -> None:
        who, other = living(table, self.who), living(table, self.other) if self.other else None
        effort = gather(table, who, self.plan, "check", other)
        if table.listening:
            entitle(effort, f"check against {other.name}" if other else "check")
        dc = defend(table, other, self.defense, who) if other and self.defense else self.dc
        if dc is None:
            make(table, effort)
        else:
            contest(table, effort, dc)
