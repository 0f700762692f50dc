"""With no map, an aura or a gaze reaches those whom the GM names. The GM is reminded of each as a fight begins.

On a map it reaches whoever begins a turn in range. An aura also reaches whoever a move brings into it.
"""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.powers import powers
from tablelaw.rules.abilities.triggers import hears
from tablelaw.rules.core.steps import JOIN_FIGHT
from tablelaw.text import listed

rule = Rule("auras", __doc__)


@rule.on(JOIN_FIGHT, when=hears("near"))
def remind(table: Table, who: Creature) -> None:
    names = [name for name, each in powers(who.stats).items() if "near" in each.on and each.do]
    if names and table.listening and (who.hidden or not who.square):
        table.tell(
            f"{who.name} has {listed(names)}: name those in reach with `use`.",
            who,
            secret=who.player is None,
            kind="books",
        )
