"""Armor is written with its bonuses, as `second skin (EAC +1, KAC +2, max Dex +5)`, and a weapon with its dice."""

import re

from msgspec.structs import replace

from tablelaw.dice import parse
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats
from tablelaw.rules.d20.attack.weapons import Weapon
from tablelaw.rules.d20.gear.outfitting import OUTFITTER, Outfitter
from tablelaw.rules.sf1.attack.grenades import as_left, supply_of
from tablelaw.rules.sf1.attack.weapon_kinds import is_a
from tablelaw.rules.sf1.features import in_line
from tablelaw.sheets.sheet import Attack
from tablelaw.text import slug

rule = Rule(
    "sf1-outfit",
    __doc__,
    only_with=["equipment", "sf1-features", "sf1-armor-class"],
    rulings=[
        "A weapon's new bonuses come from BAB, ability, Weapon Specialization and gear boosts.",
        "Its wielder is taken to be proficient.",
        "Where the sheet's old armor has no bonuses in its name, EAC and KAC are counted anew from the new armor.",
        "A stat block's weapon is an item only if its gear lists it.",
    ],
)
_FIGURE = re.compile(r"\b(eac|kac|max dex):? ?\+?(\d{1,2})\b")


def _figures(armor: str | None) -> dict[str, int]:
    found = {name: int(bonus) for name, bonus in _FIGURE.findall((armor or "").lower())}
    return found if {"eac", "kac"} <= found.keys() else {}


def _given(stats: Stats, armor: str | None, kind: str) -> int:
    """Its bonus, less the Dexterity that it shuts out."""
    figures, dex = _figures(armor), stats["mod.dex"]
    return figures.get(kind, 0) - max(0, dex - figures.get("max dex", dex))


class Quartermaster(Outfitter):
    hint = "Write a weapon as 'laser rifle (1d8 F)', and armor as 'second skin (EAC +1, KAC +2, max Dex +5)'."

    def worn(self, stats: Stats) -> dict[str, str]:
        return {"armor": stats.sheet.armor} if stats.sheet.armor else {}

    def place_of(self, text: str) -> str:
        return "armor" * bool(_figures(text))

    def wear(self, who: Creature, place: str, text: str | None) -> None:
        stats, sheet = who.stats.base, who.sheet
        bare = Stats(stats.rules, replace(sheet, ac=None, eac=None, kac=None), stats.pc)

        def total(kind: str) -> int:
            unarmored = stats[kind] - _given(stats, sheet.armor, kind) if _figures(sheet.armor) else bare[kind]
            return unarmored + _given(stats, text, kind)

        who.sheet = replace(sheet, armor=text, eac=total("eac"), kac=total("kac"))
        who.bind(stats.rules)

    def can_leave(self, stats: Stats, weapon: Weapon) -> bool:
        words = set(slug(weapon.name).split("-"))
        lines = ({word.removesuffix("s") for word in slug(entry).split("-")} for entry in stats.sheet.gear)
        listed = any({word.removesuffix("s") for word in words} <= line for line in lines)
        return weapon.made and words.isdisjoint(("integrated", "solar")) and (listed or not stats.sheet.cr)

    def is_ranged(self, stats: Stats, name: str) -> bool:
        named = Weapon(Attack(name, (0,)), True, (0,), None)
        kinds = ("small arm", "longarm", "grenade")
        return any(is_a(stats.rules, named, kind) for kind in kinds) or super().is_ranged(stats, name)

    def fitted(self, stats: Stats, attack: Attack, ranged: bool) -> Attack:
        weapon, strength, dex = Weapon(attack, ranged, (0,), None), stats["mod.str"], stats["mod.dex"]
        grenade, muscle = is_a(stats.rules, weapon, "grenade"), not ranged or attack.grip == "thrown"
        aim = max(strength, dex) if is_a(stats.rules, weapon, "operative") else strength if muscle or grenade else dex
        damage = attack.damage
        if damage and not grenade:
            damage = parse(damage).plus(strength * muscle + in_line(stats, weapon, "line_damage")).text
        return replace(attack, bonuses=(stats["bab"] + aim + in_line(stats, weapon, "line_attack"),), damage=damage)

    def supply_of(self, who: Creature, name: str) -> list[str]:
        return supply_of(who, name)

    def as_left(self, who: Creature, line: str) -> str:
        return as_left(who, line)


rule.owns(OUTFITTER)(Quartermaster())
