"""A full action takes the whole turn, its swift action too. A guarded step is a move action that does not provoke."""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.table import Table
from tablelaw.rules.core.time.actions import ACTING, Act
from tablelaw.rules.d20.turns.moving import STEP

rule = Rule(
    "sf1-actions",
    __doc__,
    needs=["moving"],
    rulings=["The guarded step is a `move`'s step. The GM can force a swift action that is taken in place of a move."],
)
rule.owns(STEP)("move")


@rule.on(ACTING)
def whole_turn(table: Table, act: Act) -> None:
    if act.kind == "full":
        if "swift" in act.who.used:
            table.forbid(f"{act.who.name} has taken a swift action, and so no full action this turn", rule.name)
        table.use(act.who, "swift")
