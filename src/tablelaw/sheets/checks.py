"""The bounds that every sheet must keep, wherever it came from."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from msgspec import to_builtins

from tablelaw import dice
from tablelaw.errors import Refusal
from tablelaw.sheets.sheet import ABILITIES, MANEUVERS, SAVES, SIZES, SPEEDS, Attack, Sheet, SpellList
from tablelaw.text import suggestion

MAX_NAME = 80
MAX_ENTRIES = 500
MAX_ATTACKS = 100
MAX_LEVEL = 100
MAX_FIGURE = 999
MAX_POOL = 100_000
MAX_XP = 1_000_000_000

BOUNDS = {
    **dict.fromkeys(("xp", "xp_value"), (0, MAX_XP)),
    **dict.fromkeys(("hp", "health"), (1, MAX_POOL)),
    **dict.fromkeys(("stamina", "cp", "budget", "speed", "speeds", "space", "reach", "reach_with"), (0, MAX_POOL)),
    **dict.fromkeys(("bab", "sneak_attack", "caster_level", "slots"), (0, MAX_LEVEL)),
    "classes": (1, MAX_LEVEL),
    **dict.fromkeys(
        (
            "abilities",
            "resist",
            "sr",
            "fast_healing",
            "regeneration",
            "daily",
            "wands",
            "potions",
            "species_hp",
            "resolve",
        ),
        (0, MAX_FIGURE),
    ),
    **dict.fromkeys(
        ("init", "cmb", "cmd", "saves", "skills", "ac", "touch", "flat_footed", "ac_parts", "eac", "kac"),
        (-MAX_FIGURE, MAX_FIGURE),
    ),
    **dict.fromkeys(("ratings", "shifts", "items", "cmb_for", "cmd_against"), (-MAX_FIGURE, MAX_FIGURE)),
}


def check_sheet(sheet: Sheet) -> Sheet:
    """The same sheet, or a refusal that names the key at fault."""
    if not sheet.name.strip() or len(sheet.name) > MAX_NAME:
        raise Refusal(f"A name needs 1 to {MAX_NAME} characters.")
    stated: dict[str, Any] = to_builtins(sheet)
    for key, value in stated.items():
        if type(value) in (dict, list, tuple) and len(value) > MAX_ENTRIES:
            raise Refusal(f"'{key}' is over the limit of {MAX_ENTRIES} entries.")
        if key in BOUNDS:
            _within(key, value.values() if isinstance(value, dict) else [value], *BOUNDS[key])
    _among("size", [sheet.size], SIZES)
    _among("ability", [*sheet.abilities, *filter(None, (sheet.key_ability, sheet.casting_ability))], ABILITIES)
    _among("save", sheet.saves, SAVES)
    _among("maneuver", [*sheet.cmb_for, *sheet.cmd_against], MANEUVERS)
    _among("maneuver", sheet.immune_to_maneuvers, (*MANEUVERS, "all"))
    _among("speed", sheet.speeds, SPEEDS)
    if sheet.cr is not None and not re.fullmatch(r"[0-9]{1,2}|1/[2-9]", sheet.cr):
        raise Refusal(f"'{sheet.cr[:20]}' is no CR. Write it like 3 or \"1/2\".")
    _within("total level", [sum(sheet.classes.values()), sum(count for count, _ in sheet.hit_dice)], 0, 2 * MAX_LEVEL)
    _within("hit_dice", [figure for die in sheet.hit_dice for figure in die], 1, MAX_LEVEL)
    _within("slots", sheet.slots, 0, 9)
    _within("dr", [reduction.amount for reduction in sheet.dr], 0, MAX_FIGURE)
    _within("rounds", [toggle.rounds for toggle in sheet.toggles.values()], 0, MAX_POOL)
    _within("boosts", [cp for boost in sheet.boosts.values() for cp in boost.values()], 0, MAX_POOL)
    for spell_list in sheet.spell_lists:
        _check_spell_list(spell_list)
    for attacks in (sheet.melee, sheet.ranged, sheet.multiattack):
        _within("number of attacks", [sum(a.count * (len(a.bonuses) or 1) for a in attacks)], 0, MAX_ATTACKS)
        for attack in attacks:
            _check_attack(attack)
    return sheet


def _check_spell_list(spell_list: SpellList) -> None:
    spells = spell_list.spells
    _within("number of spells", [len(spells)], 0, MAX_ENTRIES)
    _within("caster_level", [spell_list.caster_level, *(spell.caster_level for spell in spells)], 0, MAX_LEVEL)
    _within("attacks", spell_list.attacks.values(), -MAX_FIGURE, MAX_FIGURE)
    _within("concentration", [spell_list.concentration], -MAX_FIGURE, MAX_FIGURE)
    _within("spell level", [*spell_list.slots, *(spell.level for spell in spells)], 0, 9)
    _within("slots", spell_list.slots.values(), 0, MAX_LEVEL)
    _within("dc or uses", [figure for spell in spells for figure in (spell.dc, spell.uses)], 0, MAX_FIGURE)


def _check_attack(attack: Attack) -> None:
    try:
        _within("attack bonus", attack.bonuses, -MAX_FIGURE, MAX_FIGURE)
        _within("threat", [attack.threat], 2, 20)
        _within("multiplier", [attack.multiplier], 1, 9)
        _within("count", [attack.count], 1, MAX_ATTACKS)
        _within(
            "hardness, item_hp or enhancement", [attack.hardness, attack.item_hp, attack.enhancement], 0, MAX_FIGURE
        )
        for expression in (attack.damage, *(extra.dice for extra in attack.extra)):
            if expression is not None:
                _check_dice(expression)
    except Refusal as refusal:
        raise Refusal(f"In the attack '{attack.name[:MAX_NAME]}': {refusal}") from None


@lru_cache(maxsize=1024)
def _check_dice(expression: str) -> None:
    dice.parse(expression)


def _within(what: str, figures: Iterable[int | None], low: int, high: int) -> None:
    for figure in figures:
        if figure is not None and not low <= figure <= high:
            raise Refusal(f"'{what}' must be from {low:,} to {high:,}.")


def _among(what: str, words: Iterable[str], known: tuple[str, ...]) -> None:
    for word in words:
        if word not in known:
            raise Refusal(f"There is no {what} '{word[:40]}'.{suggestion(word, known)}")
