"""Evasion takes no damage on a successful Reflex save for half, and improved evasion only half on a failed one.

Rogues and monks have it from level 2 and rangers from 9; it improves for monks at 9 and rangers at 16. It needs light
armor or none (a ranger may wear medium), and does nothing for the helpless.
"""

from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.rules.d20.outcomes.gates import SAVED, Saved
from tablelaw.rules.pf1.gear.items import worn

rule = Rule("evasion", __doc__, needs=["spells"])

_GAINED = {"rogue": (2,), "monk": (2, 9), "ranger": (9, 16)}


def _grade(stats: Stats) -> int:
    """1 for evasion, and 2 for improved evasion."""
    sheet, armor = stats.sheet, worn(stats).get("armor")
    too_heavy = ("heavy",) if "ranger" in sheet.classes else ("medium", "heavy")
    if "helpless" in stats.flags or (armor and sheet.armor and armor.category in too_heavy):
        return 0
    by_class = max(sum(sheet.classes.get(name, 0) >= level for level in levels) for name, levels in _GAINED.items())
    return max(by_class, sheet.has("evasion") or "evasion" in stats.flags, 2 * sheet.has("improved evasion"))


@rule.on(SAVED, when=_grade)
def evade(table: Table, saved: Saved) -> None:
    who = saved.who
    if saved.save == "ref" and saved.half and (saved.success or _grade(who.stats) > 1):
        saved.scene.halves -= 1
        table.tell(f"{who.name} evades {'it' if saved.success else 'half of it'}.", who)
