"""A sheet's stated totals, kept in step when what they rest on changes: a level, an ability score, a suit of armor."""

from typing import Any

from msgspec.structs import replace

from tablelaw.dice import parse
from tablelaw.engine.state.effects import Effect, Modifier
from tablelaw.engine.state.stats import Stats
from tablelaw.rules.d20.attack.weapons import Weapon, weapons
from tablelaw.sheets.sheet import ABILITIES, Attack, Sheet
from tablelaw.text import slug

# In an order that lets each rest on those before it.
_STATED = ("bab", "hp", "init", "ac", "touch", "cmb", "cmd", "eac", "kac", "stamina", "resolve")


def _unstated(stats: Stats, sheet: Sheet) -> Stats:
    """What the rules would derive if the sheet stated no totals."""
    blank: dict[str, Any] = dict.fromkeys((*_STATED, "flat_footed"))
    worn = {part: bonus for part, bonus in sheet.ac_parts.items() if part in ("armor", "shield")}
    return Stats(stats.rules, replace(sheet, **blank, saves={}, skills={}, ac_parts=worn), stats.pc)


def restated(before: Stats, sheet: Sheet) -> Sheet:
    """The new sheet, with each total that it states moved as far as a derived one would have been."""
    old, new = _unstated(before, before.sheet), _unstated(before, sheet)

    def owed(stat: str) -> int:
        moved_already = Stats(before.rules, sheet, before.pc)[stat] - before[stat]
        return new[stat] - old[stat] - moved_already

    if "dex" in sheet.ac_parts:
        dex = sheet.ac_parts["dex"] + new["ac_from.dex"] - old["ac_from.dex"]
        sheet = replace(sheet, ac_parts={**sheet.ac_parts, "dex": dex})
    if sheet.flat_footed is not None:
        moved = new["ac"] - new["dex_loss"] - old["ac"] + old["dex_loss"]
        sheet = replace(sheet, flat_footed=sheet.flat_footed + moved)
    for field in _STATED:
        if (stated := getattr(sheet, field)) is not None:
            sheet = replace(sheet, **{field: stated + owed(field)})
    saves = {save: total + owed(f"save.{save}") for save, total in sheet.saves.items()}
    skills = {skill: total + owed(f"skill.{slug(skill)}") for skill, total in sheet.skills.items()}
    return replace(sheet, saves=saves, skills=skills)


def rearmed(before: Stats, sheet: Sheet) -> Sheet:
    """The new sheet, with the same attacks moved by its change in BAB and in ability scores."""
    after = Stats(before.rules, sheet, before.pc)
    scores = tuple(Modifier(ability, after[ability] - before[ability]) for ability in ABILITIES)
    stronger, bab = before.under([Effect("advanced", modifiers=scores)]), after["bab"] - before["bab"]

    def moved(old: Weapon, new: Weapon) -> Attack:
        attack, damage = old.attack, new.damage_bonus - old.damage_bonus
        hit = bab + new.bonuses[0] - old.bonuses[0] if old.bonuses else 0
        text = parse(attack.damage).plus(damage).text if attack.damage and damage else attack.damage
        return replace(attack, bonuses=tuple(bonus + hit for bonus in attack.bonuses), damage=text)

    attacks = tuple(map(moved, weapons(before), weapons(stronger)))
    melee, single = len(sheet.melee), len(sheet.melee) + len(sheet.ranged)
    return replace(sheet, melee=attacks[:melee], ranged=attacks[melee:single], multiattack=attacks[single:])
