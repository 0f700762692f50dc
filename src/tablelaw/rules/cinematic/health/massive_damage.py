"""One hit for more than the target's WP calls for a stabilize roll, and on a failure it is unconscious and in shock.

It does not bleed, and wakes when it makes a stabilize roll.
"""

from tablelaw.engine.commands import Task
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.table import Table
from tablelaw.rules.cinematic.health.wounds import basis, go_into_shock, stabilize_roll
from tablelaw.rules.core.harm import HARMED, Harm
from tablelaw.rules.d20.scores import unliving

rule = Rule(
    "massive-damage",
    __doc__,
    needs=["wounds"],
    replaces=["sudden-death"],
    rulings=[
        "Damage is counted as for `clobbered`, which also applies.",
        "It rolls at the start of each of its turns.",
        "This replaces the stock rule for massive damage.",
    ],
)


@rule.on(HARMED, order=Phase.LATE, when=lambda stats: stats["wounds"] > 0 and not unliving(stats))
def massive(table: Table, harm: Harm) -> None:
    if harm.dealt > basis(harm.who, harm.took("wounds")):
        table.then(ShockRoll(harm.who.id))


@rule.task("shock roll")
class ShockRoll(Task, frozen=True):
    who: str

    def holds_up(self) -> str:
        return self.who

    def perform(self, table: Table) -> None:
        who = table.creature(self.who)
        if who.stats.flags.isdisjoint(("dead", "dying", "shock")) and not stabilize_roll(table, who):
            go_into_shock(table, who)
