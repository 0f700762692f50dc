"""Ten unbroken minutes of rest and 1 Resolve Point restore all Stamina.

If the rest is interrupted, no Stamina returns and no Resolve is spent.
"""

from tablelaw.engine.commands import Command, Several, Task
from tablelaw.engine.rulesets.parts import Slot
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import flagged
from tablelaw.engine.state.world import MINUTE
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.naming import in_sight, named
from tablelaw.rules.core.harm import HARMED, Harm, living
from tablelaw.rules.core.story.news import changes_told
from tablelaw.rules.core.time.clock import pass_time
from tablelaw.rules.core.time.occasions import OCCASION, Occasion
from tablelaw.text import listed

rule = Rule(
    "short-rest",
    __doc__,
    needs=["stamina"],
    rulings=[
        "The command is `recuperate`. Several characters share the same 10 minutes. Any damage interrupts them.",
        "It is refused during a fight, or at 0 Resolve.",
    ],
)
rule.declares(flags=["catching breath"])

AT_FULL_STAMINA = Slot("whether one can recuperate at full Stamina", False)
_RESTING = "catching breath"


@rule.command("recuperate", group="Time", example="recuperate vex")
class Recuperate(Command, frozen=True):
    """Rest 10 minutes, and spend 1 Resolve Point each to regain all Stamina. Name creatures, or a side."""

    resting: Several

    def perform(self, table: Table) -> None:
        if table.world.fight:
            raise Refusal("Nobody can recuperate during a fight.", "Use {fight end} first.")
        resting = named(table, self.resting, lambda who: in_sight(table.world, who))
        for who in resting:
            _must_be_able(table, who)
            who.add(Effect(_RESTING, rule.name, quiet=True))
        pass_time(table, 10 * MINUTE)
        seen = [who for who in resting if not who.hidden] or resting
        table.tell(f"Ten minutes of rest for {listed(who.name for who in seen)}.", *seen)
        table.then(*[Rested(who.id) for who in resting])


def _must_be_able(table: Table, who: Creature) -> None:
    if who.has("down"):
        raise Refusal(f"{who.name} is {'dead' if who.has('dead') else 'unconscious'}, and cannot recuperate.")
    if who["resolve"] < 1:
        table.forbid(f"{who.name} has no Resolve to spend", rule.name)
    if who["stamina"] >= who.stats["stamina"] and not table.rules[AT_FULL_STAMINA]:
        table.forbid(f"{who.name} has no Stamina to regain", rule.name)


@rule.on(HARMED, when=flagged(_RESTING))
def interrupt(table: Table, harm: Harm) -> None:
    if harm.dealt:
        harm.who.remove(_RESTING)


@rule.task("rested")
class Rested(Task, frozen=True):
    who: str

    def perform(self, table: Table) -> None:
        who = living(table, self.who)
        unbroken = who.has(_RESTING) and not who.has("down")
        who.remove(_RESTING)
        if not unbroken:
            table.tell(f"{who.name}'s rest is interrupted, and costs nothing.", who)
            return
        with changes_told(table, who):
            who.lose("resolve", 1)
            who.tally.pop("stamina", None)
            OCCASION.run(table, who, Occasion(who, "recuperate"))
