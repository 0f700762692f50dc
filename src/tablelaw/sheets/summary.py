"""All that was understood of a creature, as plain data."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict

from tablelaw.sheets.lines.armor import find_armor
from tablelaw.sheets.lines.attack_effects import ability_damage
from tablelaw.sheets.lines.defenses import write_reduction
from tablelaw.sheets.lines.phrases import write_hit_dice
from tablelaw.sheets.reading import Reading
from tablelaw.sheets.sheet import Attack, Sheet


def summary(reading: Reading) -> dict[str, Any]:
    """The creature as `read --json` prints it. `notes` and `special` hold what is kept as text."""
    sheet = reading.sheet
    creature: dict[str, Any] = {"name": sheet.name, "game": sheet.game} | to_builtins(sheet, str_keys=True)
    if sheet.game != "ratings":
        creature |= _d20_figures(sheet)
    return creature | {"notes": list(sheet.notes), "warnings": list(reading.warnings)}


def _d20_figures(sheet: Sheet) -> dict[str, Any]:
    """The keys that are always there, even for what the source left out."""
    own = ("eac", "kac", "stamina", "resolve") if sheet.game == "sf1" else ("ac", "touch", "flat_footed", "bab")
    figures = {
        key: getattr(sheet, key) for key in ("cr", "size", "type", "init", "hp", "saves", "abilities", "classes", *own)
    }
    figures |= {key: [_attack(attack) for attack in getattr(sheet, key)] for key in ("melee", "ranged", "multiattack")}
    figures["dr"] = [write_reduction(reduction) for reduction in sheet.dr]
    levels = sum(sheet.classes.values())
    hit_dice = sum(count for count, _ in sheet.hit_dice) or levels
    figures |= {"hit_dice": hit_dice or None, "racial_hit_dice": max(hit_dice - levels, 0)}
    if sheet.hit_dice:
        figures["hp_dice"] = write_hit_dice(sheet.hit_dice)
    if sheet.game == "sf1":
        figures["abilities"] = {
            name: None if score is None else (score - 10) // 2 for name, score in sheet.abilities.items()
        }
    else:
        figures |= {f"{part}_bonus": _ac_part(sheet, part) for part in ("armor", "natural", "shield")}
    return figures


def _ac_part(sheet: Sheet, part: str) -> int:
    if sheet.ac_parts or part == "natural":
        return sheet.ac_parts.get(part, 0)
    worn = find_armor(getattr(sheet, part) or "")
    return worn.bonus if worn else 0


def _attack(attack: Attack) -> dict[str, Any]:
    fields = asdict(attack) | {"bonuses": list(attack.bonuses), "extra": [asdict(extra) for extra in attack.extra]}
    if drain := ability_damage(attack):
        fields |= {"damage": drain.dice, "types": [drain.type]}
    return fields
