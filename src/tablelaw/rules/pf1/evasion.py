"""Evasion needs light armor or none, though a ranger may wear medium."""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats
from tablelaw.rules.d20.evasion import WEIGHED_DOWN
from tablelaw.rules.pf1.gear.items import worn

rule = Rule("pf1-evasion", __doc__, only_with=["evasion"])


@rule.owns(WEIGHED_DOWN)
def in_heavy_armor(stats: Stats) -> bool:
    sheet, armor = stats.sheet, worn(stats).get("armor")
    return bool(armor and sheet.armor and armor.category in ("heavy", *["medium"] * ("ranger" not in sheet.classes)))
