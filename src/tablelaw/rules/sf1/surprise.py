"""Only the surprised are flat-footed, until their first turn. Nobody takes a reaction before first acting.

The initiative modifier is Dexterity's, and Improved Initiative adds 4.
"""

from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS, Effect
from tablelaw.engine.table import Table
from tablelaw.rules.core.steps import JOIN_FIGHT
from tablelaw.rules.d20.turns import surprise

rule = Rule("sf1-surprise", __doc__, needs=["abilities"], replaces=["surprise"])
rule.rolls(init=20)
rule.fills(STATS, {"init": "init", "initiative": "init"})
rule.derives("init")(surprise.initiative)
rule.shows(Section.CHECKS)(surprise.show)


@rule.on(JOIN_FIGHT)
def yet_to_act(table: Table, who: Creature) -> None:
    world = table.world
    if world.fight and who.id not in world.whose_turn():
        ends = world.until_next_turn(who)
        who.add(Effect("yet to act", rule.name, conditions=("no-aoo",), ends=ends, quiet=True))
        if who.id in world.fight.unaware:
            who.add(Effect("flat-footed", ends=ends))
