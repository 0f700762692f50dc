"""TOML sheets: every field of `Sheet`, in the forms that people like to type."""

import re
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from tablelaw.errors import Refusal
from tablelaw.sheets.lines.armor import armor_names, find_armor
from tablelaw.sheets.lines.attacks import parse_attacks
from tablelaw.sheets.lines.classes import STARFINDER_CLASSES, read_classes
from tablelaw.sheets.lines.defenses import read_reductions, read_resistances, usual_energies
from tablelaw.sheets.lines.phrases import read_hit_dice, split, tidy
from tablelaw.sheets.sheet import Attack, Choice, ExtraDamage, ListedSpell, Reduction, Sheet, Sin, SpellList, Toggle
from tablelaw.text import one_line, suggestion
from tablelaw.toml_text import explained, load_toml

MAX_DEPTH = 32  # a power's outcomes nest

_NAMES = ("feats", "spells", "gear", "flaws", "teamwork_feats", "rank_feats", "traits")
_WORDS = ("subtypes", "immune", "vulnerable", "regeneration_stopped_by", "special", "immune_to_maneuvers")
_LOWER = (*_WORDS, "game", "size", "type", "key_ability", "casting_ability", "tradition", "rank", "sin")
_LOWER_TOO = ("uses", "rerolls", "stacks", "links")
_SHORT = {
    "strength": "str", "dexterity": "dex", "constitution": "con", "intelligence": "int", "wisdom": "wis",
    "charisma": "cha", "fortitude": "fort", "reflex": "ref",
}  # fmt: skip


def read_toml(text: str) -> Sheet:
    stated = _known(load_toml(text, "sheet"), Sheet, "a sheet")
    if "name" not in stated:
        raise Refusal('The sheet has no name. Add a line such as: name = "Ayla"')
    fields = {key: _field(key, value) for key, value in stated.items()}
    try:
        sheet = msgspec.convert(fields, Sheet, strict=False, str_keys=True)
    except msgspec.ValidationError as error:
        raise Refusal(explained(str(error), "the sheet")) from None
    if "game" not in fields:
        sheet = _with_game(sheet)
    if sheet.game == "pf1":
        _check_worn("armor", sheet.armor)
        _check_worn("shield", sheet.shield)
    return sheet


def with_stated(sheet: Sheet, key: str, value: Any) -> Sheet:
    """The sheet with one key read anew, from a value in any form that a file could give it."""
    try:
        alone = msgspec.convert({"name": sheet.name, key: _field(key, value)}, Sheet, strict=False, str_keys=True)
    except msgspec.ValidationError as error:
        raise Refusal(explained(str(error), "the sheet")) from None
    if sheet.game == "pf1" and key in ("armor", "shield"):
        _check_worn(key, getattr(alone, key))
    return replace(sheet, **{key: getattr(alone, key)})


def _known(table: dict[str, Any], kind: type[msgspec.Struct], what: str) -> dict[str, Any]:
    """The table under the field names of `kind`, whatever the letter case of its keys."""
    fields = {}
    for key, value in table.items():
        field = re.sub("[ -]", "_", key.lower())
        if field not in kind.__struct_fields__:
            raise Refusal(f"'{one_line(key)[:40]}' is not a key of {what}.{suggestion(key, kind.__struct_fields__)}")
        fields[field] = value
    _once_each(table, lambda key: re.sub("[ -]", "_", key.lower()))
    return fields


def _once_each(table: dict[str, Any], usual: Callable[[str], str]) -> None:
    """TOML takes `hp` and `HP` for two keys, and one of them would be lost."""
    first: dict[str, str] = {}
    for key, value in table.items():
        earlier = first.setdefault(usual(key), key)
        if earlier != key and table[earlier] != value:
            raise Refusal(f"The sheet gives both '{one_line(earlier)[:40]}' and '{one_line(key)[:40]}'. Keep one.")


def _field(key: str, value: Any) -> Any:
    value = _cleaned(value, lower=key in _LOWER or key in _LOWER_TOO, lower_keys=key not in ("extra", "worn"))
    if key in _FORMS:
        return _FORMS[key](value)
    if isinstance(value, str) and key in (*_NAMES, *_WORDS):
        return split(value)
    return value


def _cleaned(value: Any, lower: bool, lower_keys: bool, depth: int = 0) -> Any:
    if depth > MAX_DEPTH:
        raise Refusal("The sheet is nested too deeply.")
    if isinstance(value, str):
        return one_line(value).lower() if lower else one_line(value)
    if isinstance(value, list):
        return [_cleaned(entry, lower, lower_keys, depth + 1) for entry in value]
    if isinstance(value, dict):
        _once_each(value, lambda key: _cleaned(key, lower_keys, False))
        return {
            _cleaned(key, lower_keys, False): _cleaned(entry, lower, lower_keys, depth + 1)
            for key, entry in value.items()
        }
    if isinstance(value, int | float):
        if not abs(value) < 2**63:
            raise Refusal("The sheet holds a number that is too large.")
        return value
    return str(value)  # a date, which JSON could not store


def _each(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _table(value: Any, kind: type[msgspec.Struct], what: str) -> Any:
    return _known(value, kind, what) if isinstance(value, dict) else value


def _values(value: Any, form: Callable[[Any], Any]) -> Any:
    return {key: form(entry) for key, entry in value.items()} if isinstance(value, dict) else value


def _attacks(value: Any, ranged: bool) -> list[Any]:
    """A line, or a list of lines (one for each full attack) and tables (one for each attack)."""
    attacks: list[Any] = []
    routine = 0
    for entry in _each(value):
        if isinstance(entry, str):
            parsed = [replace(attack, routine=attack.routine + routine) for attack in parse_attacks(entry, ranged)]
            attacks += parsed
            routine = parsed[-1].routine + 1 if parsed else routine
        elif isinstance(entry, dict):
            attacks.append(_attack_table(entry, ranged, routine))
            routine += 1
        else:
            attacks.append(entry)
    return attacks


def _attack_table(entry: dict[str, Any], ranged: bool, routine: int) -> dict[str, Any]:
    """An attack's fields. With `attack = "LINE"`, they correct what the line says."""
    fields: dict[str, Any] = {}
    if isinstance(line := entry.pop("attack", None), str):
        parsed = parse_attacks(line, ranged)
        if len(parsed) != 1:
            raise Refusal(f"An attack's table takes one attack, and '{line[:80]}' is not one.")
        fields = msgspec.structs.asdict(parsed[0])
    fields |= {"routine": routine} | _known(entry, Attack, "an attack")
    return fields | {"extra": [_table(extra, ExtraDamage, "extra damage") for extra in _each(fields.get("extra", []))]}


def _reductions(value: Any) -> list[Any]:
    reductions: list[Any] = []
    for entry in _each(value):
        if isinstance(entry, dict):
            reductions.append(_known(entry, Reduction, "DR"))
        else:
            reductions += _read(str(entry), read_reductions, "dr", '"10/magic" or "5/-"')
    return reductions


def _read(value: Any, reader: Callable[[str], Any], key: str, example: str) -> Any:
    """What a stat block's own wording says, when the value is text."""
    if not isinstance(value, str):
        return value
    if found := reader(value):
        return found
    raise Refusal(f"Cannot read {key} = '{value[:80]}'. Write it like {example}.")


def _resistances(text: str) -> dict[str, int]:
    amounts, unread = read_resistances(text)
    return {} if unread else amounts


def _short_keys(value: Any) -> Any:
    return _renamed(value, lambda key: _SHORT.get(key, key))


def _renamed(value: Any, usual: Callable[[str], str]) -> Any:
    if not isinstance(value, dict):
        return value
    _once_each(value, usual)
    return {usual(key): entry for key, entry in value.items()}


def _energies(value: Any) -> list[Any]:
    entries = split(value) if isinstance(value, str) else _each(value)
    return [usual_energies(entry) if isinstance(entry, str) else entry for entry in entries]


def _counted(value: Any, each: int) -> Any:
    """A table of amounts, from a plain list of names too."""
    if isinstance(value, dict) or not all(isinstance(name, str) for name in _each(value)):
        return value
    amounts: dict[str, int] = {}
    for name in _each(value):
        amounts[name.lower()] = amounts.get(name.lower(), 0) + each
    return amounts


def _toggle(value: Any) -> Any:
    fields = _known(value, Toggle, "a toggle") if isinstance(value, dict) else {"modifiers": value}
    if isinstance(fields.get("modifiers"), str):
        fields["modifiers"] = split(fields["modifiers"])
    return fields


def _spell_list(value: Any) -> Any:
    fields = _table(value, SpellList, "a spell list")
    if isinstance(fields, dict) and "spells" in fields:
        fields["spells"] = [_table(spell, ListedSpell, "a listed spell") for spell in _each(fields["spells"])]
    return fields


def _sneak_dice(text: str) -> int:
    dice = re.fullmatch(r"\+?(\d{1,3})d6", text.lower())
    return int(dice[1]) if dice else 0


_FORMS: dict[str, Callable[[Any], Any]] = {
    "melee": lambda value: _attacks(value, ranged=False),
    "ranged": lambda value: _attacks(value, ranged=True),
    "multiattack": lambda value: _attacks(value, ranged=False),
    "dr": _reductions,
    "cr": str,
    "hit_dice": lambda value: _read(value, read_hit_dice, "hit_dice", '"4d8+2d10"'),
    "classes": lambda value: _read(value, read_classes, "classes", "{ fighter = 5 }"),
    "resist": lambda value: _renamed(_read(value, _resistances, "resist", "{ fire = 10 }"), usual_energies),
    **dict.fromkeys(("immune", "vulnerable", "regeneration_stopped_by"), _energies),
    "sneak_attack": lambda value: _read(value, _sneak_dice, "sneak_attack", '"3d6"'),
    "abilities": lambda value: _values(_short_keys(value), lambda score: None if tidy(str(score)) == "-" else score),
    "saves": _short_keys,
    "wands": lambda value: _counted(value, 50),
    "potions": lambda value: _counted(value, 1),
    "notes": _each,
    "rerolls": lambda value: _values(value, _each),
    "spell_lists": lambda value: [_spell_list(entry) for entry in _each(value)],
    "toggles": lambda value: _values(value, _toggle),
    "sin": lambda value: _table(value, Sin, "sin"),
    "sources": lambda value: _values(
        value, lambda source: {"source": source} if isinstance(source, str) else _table(source, Choice, "a source")
    ),
}


def _with_game(sheet: Sheet) -> Sheet:
    if sheet.ratings or sheet.cp or sheet.health is not None:
        return replace(sheet, game="ratings")
    stated = (sheet.eac, sheet.kac, sheet.species_hp, sheet.key_ability, sheet.stamina, sheet.resolve)
    if any(figure is not None for figure in stated) or STARFINDER_CLASSES & sheet.classes.keys():
        return replace(sheet, game="sf1")
    return sheet


def _check_worn(key: str, text: str | None) -> None:
    if not text:
        return
    worn = find_armor(text)
    if worn is None:
        hint = suggestion(re.sub(r"\+\d+", "", text), armor_names(shields=key == "shield"))
        raise Refusal(f"There is no {key} '{text[:80]}'.{hint}", "For one of your own, state ac and ac_parts.")
    if worn.category != "force" and (worn.category == "shield") != (key == "shield"):
        raise Refusal(f"'{text[:80]}' belongs under '{'armor' if key == 'shield' else 'shield'}', not '{key}'.")
