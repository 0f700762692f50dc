"""Evasion takes no damage on a successful Reflex save for half, and improved evasion only half on a failed one.

Rogues and monks have it from level 2 and rangers from 9; it improves for monks at 9 and rangers at 16. It needs light
armor or none (a ranger may wear medium), and does nothing for the helpless.
"""

from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.rules.pf1.gear.items import worn
from tablelaw.rules.pf1.magic.contact import SAVED, Contact

rule = Rule("evasion", __doc__, needs=["spells"])

_GAINED = {"rogue": (2,), "monk": (2, 9), "ranger": (9, 16)}


def _grade(stats: Stats) -> int:
    """1 for evasion, and 2 for improved evasion."""
    sheet, armor = stats.sheet, worn(stats).get("armor")
    too_heavy = ("heavy",) if "ranger" in sheet.classes else ("medium", "heavy")
    if "helpless" in stats.flags or (armor and sheet.armor and armor.category in too_heavy):
        return 0
    by_class = max(sum(sheet.classes.get(name, 0) >= level for level in levels) for name, levels in _GAINED.items())
    return max(by_class, sheet.has("evasion"), 2 * sheet.has("improved evasion"))


@rule.on(SAVED, when=_grade)
def evade(table: Table, contact: Contact) -> None:
    who = contact.target
    if contact.save == "ref" and contact.casting.spell.on_save == "half" and (contact.saved or _grade(who.stats) > 1):
        contact.halves -= 1
        table.tell(f"{who.name} evades {'it' if contact.saved else 'half of it'}.", who)
