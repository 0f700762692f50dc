"""Armor is known by its name, and a weapon that changes hands takes its new wielder's bonuses."""

from typing import Any

from msgspec.structs import replace

from tablelaw.dice import parse
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.rules.d20.advancement.totals import restated
from tablelaw.rules.d20.attack.weapons import strength_damage, strength_share
from tablelaw.rules.d20.gear.outfitting import OUTFITTER, Outfitter
from tablelaw.rules.d20.gear.wearing import dress
from tablelaw.rules.pf1.advancement import iteratives
from tablelaw.rules.pf1.armor_class import size_modifier
from tablelaw.rules.pf1.gear.ammunition import as_left, loose_in
from tablelaw.rules.pf1.gear.items import mark_damage, worn
from tablelaw.rules.pf1.gear.kit import less_the_used
from tablelaw.sheets.lines.armor import find_armor
from tablelaw.sheets.sheet import Attack
from tablelaw.text import slug

rule = Rule(
    "pf1-outfit",
    __doc__,
    only_with=["equipment", "items", "armor-class"],
    rulings=[
        "A weapon's new bonuses come from BAB, ability, size, its quality, Weapon Focus and Weapon Specialization."
    ],
)


class Armorer(Outfitter):
    def worn(self, stats: Stats) -> dict[str, str]:
        solid = {place: each for place, each in worn(stats).items() if each.hp or each.name.startswith("bracers")}
        return {place: getattr(stats.sheet, place) or each.name for place, each in solid.items()}

    def place_of(self, text: str) -> str:
        armor = find_armor(text)
        return "" if armor is None else "shield" if armor.category == "shield" else "armor"

    def is_same_armor(self, entry: str, name: str) -> bool:
        return (find_armor(entry) or False) == find_armor(name)

    def wear(self, who: Creature, place: str, text: str | None) -> None:
        sheet, armor = who.sheet, find_armor(text) if text else None
        parts = {part: bonus for part, bonus in sheet.ac_parts.items() if part != place}
        parts |= {place: armor.bonus} if armor and sheet.ac_parts else {}
        change: dict[str, Any] = {place: text, "ac_parts": parts}
        who.sheet = restated(who.stats.base, replace(sheet, **change))
        who.bind(who.stats.rules)
        dress(who)

    def fitted(self, stats: Stats, attack: Attack, ranged: bool) -> Attack:
        def trained(feat: str) -> int:
            """The feat and its greater form, taken for this weapon."""
            taken = [slug(each).removeprefix("greater-").partition(f"{feat}-") for each in stats.sheet.feats]
            return sum(bool(found) and f"-{arm}-" in f"-{slug(attack.name)}-" for _, found, arm in taken)

        finesse = stats.sheet.has("weapon finesse") and (attack.grip == "light" or "rapier" in attack.name.lower())
        ability = (
            stats["mod.dex"] if ranged else max(stats["mod.str"], stats["mod.dex"]) if finesse else stats["mod.str"]
        )
        quality = attack.enhancement or not {"mwk", "masterwork", "adamantine"}.isdisjoint(attack.name.lower().split())
        best = stats["bab"] + ability + size_modifier(stats) + quality + trained("weapon-focus")
        bonus = strength_damage(stats["mod.str"], strength_share(stats, attack)) + attack.enhancement
        damage = parse(attack.damage or "0").plus(bonus + 2 * trained("weapon-specialization")).text
        return replace(attack, bonuses=tuple(best - 5 * n for n in range(iteratives(stats["bab"]))), damage=damage)

    def as_left(self, who: Creature, line: str) -> str:
        return less_the_used(who, as_left(who, line))

    def loose_in(self, who: Creature, line: str) -> list[str]:
        return loose_in(who, line)

    def mark_damage(self, table: Table, who: Creature) -> None:
        mark_damage(table, who)


rule.owns(OUTFITTER)(Armorer())
