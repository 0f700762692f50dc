"""A reading in words, for a GM to check against what was pasted."""

import re
import textwrap
from collections.abc import Iterator
from typing import Any

from tablelaw.sheets.lines.attacks import write_attacks
from tablelaw.sheets.reading import Reading
from tablelaw.sheets.sheet import ListedSpell, Sheet, SpellList
from tablelaw.sheets.summary import summary
from tablelaw.sheets.writing import friendly

_LABEL_WIDTH = 14
_CAPITALS = ("ac", "eac", "kac", "hp", "dr", "sr", "cr", "xp", "bab", "cmb", "cmd", "cp")
_SIGNED = ("init", "bab", "cmb", "cmb_for", "saves", "skills", "ac_parts")
_LABELS = {"ac_parts": "AC parts", "xp_value": "worth XP", "flat_footed": "flat-footed", "species_hp": "species HP"}
_LABELS |= {"cmb_for": "CMB for", "cmd_against": "CMD against", "immune_to_maneuvers": "immune to"}
_ROWS = {
    "About": ("player", "side", "rank", "species", "classes", "cr", "xp_value", "xp"),
    "Health": (
        "hp",
        "hit_dice",
        "stamina",
        "resolve",
        "health",
        "fast_healing",
        "regeneration",
        "regeneration_stopped_by",
    ),
    "Defense": ("ac", "touch", "flat_footed", "eac", "kac", "ac_parts"),
    "Wears": ("armor", "shield"),
    "Saves": ("saves",),
    "Protection": ("dr", "sr", "resist", "immune", "vulnerable"),
    "Offense": ("init", "speed", "bab", "cmb", "cmd", "sneak_attack"),
    "Maneuvers": ("cmb_for", "cmd_against", "immune_to_maneuvers", "makes_maneuvers"),
    "Body": ("space", "reach", "reach_with", "speeds", "maneuverability"),
    "Melee": ("melee",),
    "Ranged": ("ranged",),
    "Multiattack": ("multiattack",),
    "Magic": ("caster_level", "casting_ability", "tradition", "slots", "daily"),
}
_READ = re.compile(r"(?:aura|weakness(?:es)?|space|reach|(?:saves|fort|ref|will|ac) .* vs\.)\W", re.IGNORECASE)
_SPELLS = re.compile(r"[^:(]{0,60}(?:spell-like abilit|(?:spells|extracts) (?:known|prepared))", re.IGNORECASE)
_SPEEDS = re.compile(r"speed(?:,?(?: (?:fly|swim|climb|burrow))? \d+ ft\.(?: \([a-z]+\))?)+", re.IGNORECASE)
_PLAYED = {"full": "Plays", "partly": "Partly", "text": "As text"}
_BRIEF = 120
_IN_TITLE = ("name", "game", "alignment", "size", "type", "subtypes")


def describe(reading: Reading, played: dict[str, str], width: int = 100) -> str:
    """`played` says how fully each power is played."""
    sheet = reading.sheet
    lines = [_title(sheet)]
    for label, text in (*_rows(reading), *_powers(reading.sheet, played)):
        lines += textwrap.wrap(
            text,
            width,
            initial_indent=f"  {label} ".ljust(_LABEL_WIDTH),
            subsequent_indent=" " * _LABEL_WIDTH,
            break_on_hyphens=False,
        )
    if notes := [note for note in sheet.notes if not _is_read(note, sheet)]:
        lines.append("  Kept only as text:")
        lines += [f"    {textwrap.shorten(note, width - 4, placeholder=' ...')}" for note in notes]
    return "\n".join(lines + [f"  Warning, {warning}" for warning in reading.warnings])


def _is_read(note: str, sheet: Sheet) -> bool:
    """Whether another row already shows what the note says."""
    if _SPELLS.match(note):
        return bool(sheet.spell_lists)
    if note.lower().startswith("speed "):
        return bool(sheet.speeds and _SPEEDS.fullmatch(note))
    if note.lower().startswith("special abilities"):
        return any(power.get("kind") for power in sheet.powers.values())
    return bool(_READ.match(note))


def _title(sheet: Sheet) -> str:
    if sheet.game == "ratings":
        return f"{sheet.name} (ratings)"
    subtypes = f" ({', '.join(sheet.subtypes)})" if sheet.subtypes else ""
    kind = f"{sheet.alignment} {sheet.size.title()} {sheet.type}{subtypes}".strip()
    return f"{sheet.name} ({sheet.game}): {kind}"


def _rows(reading: Reading) -> Iterator[tuple[str, str]]:
    sheet = reading.sheet
    fields = {key: value for key, value in friendly(sheet).items() if key not in (*_IN_TITLE, "notes")}
    fields |= {key: write_attacks(getattr(sheet, key)) for key in ("melee", "ranged", "multiattack") if key in fields}
    fields.pop("spell_lists", None)
    fields.pop("powers", None)
    fields.pop("worn", None)
    if sheet.powers:
        fields.pop("special", None)
    if sheet.spell_lists:
        fields = {key: value for key, value in fields.items() if key not in ("spells", "daily")}
    if sheet.space is not None:
        fields["space"] = f"{sheet.space:g}"
    if not sheet.makes_maneuvers:
        fields["makes_maneuvers"] = "never"
    if sheet.sneak_attack:
        fields["sneak_attack"] = f"{sheet.sneak_attack}d6"
    if sheet.slots:
        fields["slots"] = [f"{count} of level {level}" for level, count in sheet.slots.items()]
    if sheet.game == "sf1" and sheet.abilities:
        modifiers = summary(reading)["abilities"]
        fields["abilities"] = {name: "-" if mod is None else f"{mod:+}" for name, mod in modifiers.items()}
    for label, keys in _ROWS.items():
        stated = [(key, _words(fields.pop(key), key in _SIGNED)) for key in keys if key in fields]
        yield label, "; ".join(text if len(keys) == 1 else f"{_label(key)} {text}" for key, text in stated)
    for key, value in fields.items():
        yield _label(key)[0].upper() + _label(key)[1:], _words(value, key in _SIGNED)
    for spell_list in sheet.spell_lists:
        yield spell_list.kind.capitalize(), _spells(spell_list)


def _powers(sheet: Sheet, played: dict[str, str]) -> Iterator[tuple[str, str]]:
    for how, label in _PLAYED.items():
        names = [name for name in sheet.powers if played.get(name) == how]
        yield label, "; ".join(_power(name, sheet.powers[name]) for name in names)


def _power(name: str, power: dict[str, Any]) -> str:
    """With its printed figures where they are short, and the attacks that carry it."""
    text = str(power.get("text", ""))
    words = text if text.startswith(name) and len(text) <= _BRIEF else name
    weapons = power.get("weapons")
    return f"{words}, by {' or '.join(map(str, weapons))}" if weapons and isinstance(weapons, list) else words


def _spells(spell_list: SpellList) -> str:
    level = f"CL {spell_list.caster_level}" if spell_list.caster_level else ""
    heading = " ".join(filter(None, (spell_list.source, level)))
    return (f"{heading}: " if heading else "") + ", ".join(_spell(each, spell_list.kind) for each in spell_list.spells)


def _spell(spell: ListedSpell, kind: str) -> str:
    if kind == "spell-like":
        often = "constant" if spell.constant else f"{spell.uses}/{spell.per}" if spell.uses else "at will"
    else:
        often = f"{spell.uses} times" if (spell.uses or 0) > 1 else ""
    details = ", ".join(filter(None, (spell.variant, often, f"DC {spell.dc}" if spell.dc else "")))
    return " ".join((*spell.metamagic, spell.name)) + (f" ({details})" if details else "")


def _label(key: str) -> str:
    return key.upper() if key in _CAPITALS else _LABELS.get(key, key.replace("_", " "))


def _words(value: Any, signed: bool = False) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_nested(entry, signed)}" for key, entry in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(_nested(entry, signed) for entry in value)
    return f"{value:+}" if signed else str(value)


def _nested(value: Any, signed: bool) -> str:
    return f"({_words(value)})" if isinstance(value, dict | list | tuple) else _words(value, signed)
