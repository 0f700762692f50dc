"""Once a day, orc ferocity keeps a creature that would be dying on its feet for one more round."""

from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.table import Table
from tablelaw.rules.core.harm import HARMED, Harm
from tablelaw.rules.core.steps import REST, Resting
from tablelaw.rules.core.story.news import settle

rule = Rule("orc-ferocity", __doc__, needs=["dying"])


@rule.on(HARMED, order=Phase.EARLY, when=lambda stats: "dying" in stats.flags and stats.sheet.has("orc ferocity"))
def one_more_round(table: Table, harm: Harm) -> None:
    who, before = harm.who, harm.who.stats.conditions
    if not who[rule.name]:
        who[rule.name] = 1
        who.add(Effect("orc ferocity", rule.name, conditions=("stays-up",), ends=table.world.through_next_turn(who)))
        settle(table, who, before)


@rule.on(REST)
def regain(table: Table, rest: Resting) -> None:
    if rest.nights:
        rest.who[rule.name] = 0
