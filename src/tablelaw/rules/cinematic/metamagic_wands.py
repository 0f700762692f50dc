"""Whoever can activate a wand, by class or by Use Magic Device, may apply metamagic feats to it.

With M added spell levels, the use costs 1 + 3M charges and the Use Magic Device DC rises by M. A maximized (3),
quickened (4), silent (1) fireball costs 25 charges, so a full wand gives two.
"""

from tablelaw.engine.rulesets.parts import Setting
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.table import Table
from tablelaw.rules.d20.magic.casting import PLAN, Plan
from tablelaw.rules.pf1.magic.wands import UMD_DC

rule = Rule(
    "metamagic-wands",
    __doc__,
    needs=["metamagic", "wands"],
    rulings=[
        "The stock DC is 20, so that fireball is DC 28. The author's example says 26, which a base DC of 18 gives.",
        "The user must have the feats. A failed check or too few charges spends nothing.",
        "The feats take effect: maximized, empowered, a swift action, and so on.",
    ],
)
BASE_DC = rule.setting("base_dc", UMD_DC, "The Use Magic Device DC of a wand before metamagic.")
FACTOR: Setting[int | str] = rule.setting("factor", 3, "The charges that each added level costs.", "spell-level")
NEEDS_FEAT = rule.setting("needs_feat", True, "Whether the user must have the feats.")


@rule.on(PLAN, when=lambda stats: stats.sheet.wands)
def allow(table: Table, plan: Plan) -> None:
    if plan.source == "wand":
        plan.takes_metamagic, plan.needs_feats = True, table.rules[NEEDS_FEAT]


@rule.on(PLAN, order=Phase.LATE, when=lambda stats: stats.sheet.wands)
def charge(table: Table, plan: Plan) -> None:
    if plan.source == "wand":
        factor = table.rules[FACTOR]
        plan.cost += plan.added_levels * (factor if isinstance(factor, int) else plan.level)
        plan.attempt_dc = table.rules[BASE_DC] + plan.added_levels
