"""Mage armor, a shield spell, bracers of armor and ghost touch armor count against an incorporeal touch."""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats, derived
from tablelaw.engine.table import Table
from tablelaw.rules.core.immunities import SPELLINGS
from tablelaw.rules.d20.attack.blow import OPPOSE, Blow
from tablelaw.rules.pf1.gear.items import worn, worn_bonus
from tablelaw.toml_text import CONTENT

rule = Rule("pf1-kinds", __doc__, only_with=["traits"])
rule.fills(SPELLINGS, CONTENT / "pf1/immunities.toml")
_FORCE_SPELLS = ("mage armor", "shield")  # as a GM's own effect, or a stored one, has no descriptors


@derived
def _worn_force(stats: Stats) -> dict[str, int]:
    return {
        place: worn_bonus(stats, place)
        for place, item in worn(stats).items()
        if item.category == "force" or "ghost touch" in (getattr(stats.sheet, place) or "").lower()
    }


def _may_have_force(stats: Stats) -> bool:
    lasting = (*stats.innate, *stats.effects)
    return bool(_worn_force(stats)) or any(each.type in ("armor", "shield") for it in lasting for each in it.modifiers)


@rule.on(OPPOSE, when=_may_have_force)
def force_stops_a_ghost(table: Table, blow: Blow) -> None:
    if not (blow.touch and blow.who.has("incorporeal")) or blow.weapon.spell:
        return
    target = blow.target
    best = dict(_worn_force(target.stats))
    for effect in (*target.stats.innate, *target.effects):
        if effect.name in _FORCE_SPELLS or (effect.origin and "force" in effect.origin.descriptors):
            for each in [each for each in effect.modifiers if each.stat == "ac" and each.type in ("armor", "shield")]:
                best[each.type] = max(best.get(each.type, 0), each.value)
    blow.cover += sum(best.values())
