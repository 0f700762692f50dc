"""Sheets written back as TOML that a GM can edit, and compared with each other."""

import json
import re
from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from tablelaw.sheets.lines.attacks import MAX_ATTACK_LINE, read_attacks, write_attacks
from tablelaw.sheets.lines.defenses import read_reductions, write_reduction
from tablelaw.sheets.lines.phrases import write_hit_dice
from tablelaw.sheets.sheet import Attack, ListedSpell, Sheet

_WIDTH = 110
_ATTACK_KEYS = ("melee", "ranged", "multiattack")


def write_sheet(sheet: Sheet) -> str:
    """TOML that reads back as an equal sheet."""
    fields = friendly(sheet)
    powers = fields.pop("powers", {})
    spell_lists = fields.pop("spell_lists", ())
    lines = _lines(fields)
    for spell_list in spell_lists:
        lines += ["", "[[spell_lists]]", *_lines(spell_list)]
    for name, power in powers.items():
        lines += ["", f"[powers.{_key(name)}]", *_lines(power)]
    return "\n".join(lines) + "\n"


def _lines(table: dict[str, Any]) -> list[str]:
    lines = []
    for key, value in table.items():
        line = f"{_key(key)} = {_toml(value)}"
        if len(line) > _WIDTH and isinstance(value, list | tuple):
            line = "\n".join([f"{_key(key)} = [", *(f"    {_toml(entry)}," for entry in value), "]"])
        lines.append(line)
    return lines


def friendly(sheet: Sheet) -> dict[str, Any]:
    """The fields that the sheet states, as a person would type them."""
    fields: dict[str, Any] = {"name": sheet.name, "game": sheet.game} | to_builtins(sheet, str_keys=True)
    for key in _ATTACK_KEYS:
        if key in fields:
            fields[key] = _attacks(getattr(sheet, key), ranged=key == "ranged")
    if sheet.dr and read_reductions(words := ", ".join(map(write_reduction, sheet.dr))) == sheet.dr:
        fields["dr"] = words
    if sheet.hit_dice:
        fields["hit_dice"] = write_hit_dice(sheet.hit_dice)
    if sheet.abilities:
        fields["abilities"] = {name: "-" if score is None else score for name, score in sheet.abilities.items()}
    return fields


def differences(old: Sheet, new: Sheet) -> list[str]:
    """A line for each change, such as `hp: 44 -> 52`."""
    before, after = _comparable(old), _comparable(new)
    lines = []
    for key in Sheet.__struct_fields__:
        was, now = before.get(key), after.get(key)
        label = key.replace("_", " ")
        if getattr(old, key) == getattr(new, key):
            continue
        if key == "powers":
            lines += _changed_powers(old, new)
        elif key == "worn":  # it follows the gear
            continue
        elif key == "spell_lists":
            lines += _changed_spells(old, new)
        elif key == "sin":
            lines.append("sin: " + " -> ".join(f"{s.name} ({s.gift})" if s else "none" for s in (old.sin, new.sin)))
        elif isinstance(was or now, dict):
            was, now = was or {}, now or {}
            changed = (name for name in was | now if was.get(name) != now.get(name))
            lines += [f"{label}, {name}: {_plain(was.get(name))} -> {_plain(now.get(name))}" for name in changed]
        elif isinstance(was or now, list | tuple):
            was, now = was or (), now or ()
            lines += [f"{label}: gains {_plain(entry)}" for entry in _beyond(now, was)]
            lines += [f"{label}: loses {_plain(entry)}" for entry in _beyond(was, now)]
        else:
            lines.append(f"{label}: {_plain(was)} -> {_plain(now)}" if was != now else f"{label}: details changed")
    return lines


def _changed_spells(old: Sheet, new: Sheet) -> list[str]:
    def written(spell: ListedSpell) -> str:
        figures = {"level": spell.level, "DC": spell.dc, "uses": spell.uses}
        details = ", ".join(f"{label} {figure}" for label, figure in figures.items() if figure is not None)
        return " ".join((*spell.metamagic, spell.name)) + f" ({details})" * bool(details)

    was, now = ([written(spell) for within in each.spell_lists for spell in within.spells] for each in (old, new))
    lines = [f"spell lists: gains {spell}" for spell in now if spell not in was]
    lines += [f"spell lists: loses {spell}" for spell in was if spell not in now]
    return lines or ["spell lists: details changed"]


def _changed_powers(old: Sheet, new: Sheet) -> list[str]:
    lines = [f"powers: gains {name}" for name in new.powers if name not in old.powers]
    for name, power in old.powers.items():
        if name not in new.powers:
            lines.append(f"powers: loses {name}")
        elif power != new.powers[name]:
            lines.append(f"powers, {name}: details changed")
    return lines


def _beyond(some: Sequence[Any], others: Sequence[Any]) -> list[Any]:
    """A second copy of an entry counts."""
    return [entry for at, entry in enumerate(some) if some[:at].count(entry) >= others.count(entry)]


def _comparable(sheet: Sheet) -> dict[str, Any]:
    defaults = {key: value for key, value in asdict(sheet).items() if isinstance(value, int | str) and value != ""}
    return defaults | friendly(sheet) | {key: write_attacks(getattr(sheet, key)) or None for key in _ATTACK_KEYS}


def _plain(value: Any) -> str:
    return "none" if value is None else value if isinstance(value, str) else _toml(value)


def _attacks(attacks: Sequence[Attack], ranged: bool) -> str | list[dict[str, Any]]:
    """One line where that says it all, and otherwise a table for each attack."""
    line = write_attacks(attacks)
    if _reread(line, ranged) == tuple(attacks):
        return line
    tables = []
    for attack in attacks:
        line = write_attacks([attack])
        stated = {key: to_builtins(value) for key, value in asdict(attack).items() if value is not None}
        if len(parsed := _reread(line, ranged)) == 1 and (attack.damage or not parsed[0].damage):
            implied = asdict(replace(parsed[0], routine=-1))
            stated = {"attack": line} | {
                key: value for key, value in stated.items() if implied[key] != getattr(attack, key)
            }
        tables.append(stated)
    return tables


def _reread(line: str, ranged: bool) -> tuple[Attack, ...]:
    if len(line) > MAX_ATTACK_LINE:
        return ()
    attacks, unread = read_attacks(line, ranged)
    return () if unread else attacks


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _toml(key)


def _toml(value: Any) -> str:
    """A value on one line. TOML libraries write a table as a section, which suits a sheet badly."""
    if isinstance(value, dict):
        pairs = (f"{_key(key)} = {_toml(entry)}" for key, entry in value.items())
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "")
