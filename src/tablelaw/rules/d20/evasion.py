"""Evasion takes no damage on a successful Reflex save for half, and improved evasion only half on a failed one.

It does nothing for the helpless, or for one who is weighed down.
"""

from collections.abc import Callable

from tablelaw.engine.rulesets.parts import Slot
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.powers import powers
from tablelaw.rules.d20.outcomes.gates import SAVED, Saved

rule = Rule("evasion", __doc__, only_with=["gates"])
rule.declares(flags=["evasion"])
WEIGHED_DOWN: Slot[Callable[[Stats], bool]] = Slot("what stops evasion", lambda stats: False)


def _grade(stats: Stats) -> int:
    """1 for evasion, and 2 for improved evasion."""
    own, flags = powers(stats), stats.flags
    grade = 2 if "improved evasion" in own else int("evasion" in own or "evasion" in flags)
    return 0 if not grade or "helpless" in flags or stats.rules[WEIGHED_DOWN](stats) else grade


@rule.on(SAVED, when=_grade)
def evade(table: Table, saved: Saved) -> None:
    who = saved.who
    if saved.save == "ref" and saved.half and (saved.success or _grade(who.stats) > 1):
        saved.scene.halves -= 1
        table.tell(f"{who.name} evades {'it' if saved.success else 'half of it'}.", who, kind="fate")
