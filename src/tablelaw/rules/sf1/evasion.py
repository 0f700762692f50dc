"""Evasion takes no damage on a successful Reflex save for half, and improved evasion only half on a failed one.

It does nothing for the encumbered, or for one who cannot move.
"""

from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import flagged
from tablelaw.engine.table import Table
from tablelaw.rules.d20.outcomes.gates import SAVED, Saved

rule = Rule("sf1-evasion", __doc__, only_with=["sf1-features", "gates"], rulings=["Its armor is taken to be light."])
rule.declares(flags=["evasion", "improved-evasion"])
_HINDRANCES = ("helpless", "no-movement", "encumbered", "overburdened")


@rule.on(SAVED, when=flagged("evasion"))
def evade(table: Table, saved: Saved) -> None:
    who = saved.who
    able = not any(map(who.has, _HINDRANCES)) and (saved.success or who.has("improved-evasion"))
    if saved.save == "ref" and saved.half and able:
        saved.scene.halves -= 1
        table.tell(f"{who.name} evades {'it' if saved.success else 'half of it'}.", who)
