"""Evasion needs light armor or none, though a ranger may wear medium."""

from collections.abc import Iterator

from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import Stats
from tablelaw.rules.abilities.powers import GRANTS, Entry
from tablelaw.rules.d20.evasion import WEIGHED_DOWN
from tablelaw.rules.pf1.gear.items import worn

rule = Rule("pf1-evasion", __doc__, only_with=["evasion"])
_GAINED = {"rogue": (2,), "monk": (2, 9), "ranger": (9, 16)}


@rule.defines(GRANTS, "evasion")
def by_class(stats: Stats) -> Iterator[tuple[str, Entry]]:
    for name, levels in _GAINED.items():
        for feature, due in zip(("evasion", "improved evasion"), levels, strict=False):
            if stats.sheet.classes.get(name, 0) >= due:
                yield feature, {}


@rule.owns(WEIGHED_DOWN)
def in_heavy_armor(stats: Stats) -> bool:
    sheet, armor = stats.sheet, worn(stats).get("armor")
    return bool(armor and sheet.armor and armor.category in ("heavy", *["medium"] * ("ranger" not in sheet.classes)))
