"""Creatures of Obsidian's Fantasy Statblocks. Each is written out as a book prints it, and read as any other block."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from tablelaw.errors import Refusal
from tablelaw.sheets.blocks.cleaning.note_yaml import Value, load_yaml
from tablelaw.sheets.blocks.creature import MAX_NOTES, read_blocks
from tablelaw.sheets.blocks.layout import MAX_CREATURES
from tablelaw.sheets.sheet import ABILITIES, Sheet

_FENCE = re.compile(r"^(?:```|~~~)+ ?statblock *\n((?:(?!```|~~~).*\n?)*+)(?:```|~~~)?", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*+---\n((?:(?!---).*\n)*+)---")
_HAS_HP = re.compile(r"^hp: ", re.IGNORECASE | re.MULTILINE)
_PRINTED = re.compile(r"\bFort\W{1,6}\d{1,2}\W{1,6}Ref")

# The lines of a printed block. Each part is a label and the keys that may hold its value.
_LINES = (
    (("", "name"), ("CR", "monster_cr cr")),
    (("XP", "monster_xp xp"),),
    (("", "race"), ("", "class")),
    (("", "alignment"), ("", "size"), ("", "type"), ("", "subtype")),
    (("Init", "ini init initiative modifier"), ("; Senses", "senses"), ("; Perception", "perception")),
    (("Aura", "aura"),),
    (("AC", "ac"), ("EAC", "eac"), ("; KAC", "kac")),
    (("hp", "hp"), ("", "hd hit_dice"), (";", "hp_extra"), ("; SP", "sp"), ("; RP", "rp")),
    (("", "saves"), ("Fort", "fort"), (", Ref", "ref"), (", Will", "will"), (";", "saves_other")),
    (("Defensive Abilities", "defensive_abilities"),),
    (("DR", "dr"),),
    (("Immune", "immune immunities"),),
    (("Resist", "resist resistances"),),
    (("SR", "sr"),),
    (("Weaknesses", "weak weaknesses"),),
    (("Speed", "speed"),),
    (("Melee", "melee"),),
    (("Multiattack", "multiattack"),),
    (("Ranged", "ranged"),),
    (("Space", "space"), ("; Reach", "reach")),
    (("Special Attacks", "special_attacks offensive_abilities"),),
    (("Spell-Like Abilities", "spell_like_abilities"),),
    (("Spells Known", "spells_known"),),
    (("Spells Prepared", "spells_prepared"),),
    (("TACTICS\n", "tactics"),),
    (("STATISTICS\n", "pf1e_stats stats"),),
    (("Base Atk", "bab"), ("; CMB", "cmb"), ("; CMD", "cmd")),
    (("Feats", "feats"),),
    (("Skills", "skills"), ("; Racial Modifiers", "racial_modifiers")),
    (("Languages", "languages"),),
    (("SQ", "special_qualities other_abilities"),),
    (("Gear", "gear"),),
    (("ECOLOGY\n", "ecology"),),
    (("SPECIAL ABILITIES\n", "special_abilities"),),
)
_SPELLS = ("spell_like_abilities", "spells_known", "spells_prepared")
_ONLY_FOR_OBSIDIAN = ("layout", "source", "sources", "image", "statblock", "tags", "created", "updated", "columns")


def read_note(text: str) -> list[tuple[Sheet, list[str]]]:
    """The note's creatures, or none if it has no statblock in YAML."""
    text = text.replace("\r\n", "\n")
    sources = [fence[1] for fence in _FENCE.finditer(text) if _HAS_HP.search(fence[1])]
    rest = _FENCE.sub(lambda fence: "\n" * fence[0].count("\n") if _HAS_HP.search(fence[1]) else fence[1], text)
    if not sources and (front := _FRONT_MATTER.match(text)) and _HAS_HP.search(front[1]):
        sources, rest = [front[1]], ""
    elif not sources and "\npf1e_stats:" in text:
        sources, rest = [text], ""
    if len(sources) > MAX_CREATURES:
        raise Refusal(f"The text is over the limit of {MAX_CREATURES:,} stat blocks.")
    creatures = [_creature(source) for source in sources]
    if creatures and _PRINTED.search(rest) and re.search(r"(?i)\bhp\W{1,4}\d", rest):
        creatures += read_blocks(_without_front_matter(rest))
    return creatures


def _without_front_matter(text: str) -> str:
    front = _FRONT_MATTER.match(text)
    return "\n" * front[0].count("\n") + text[front.end() :] if front else text


def _creature(source: str) -> tuple[Sheet, list[str]]:
    fields = load_yaml(source)
    if not isinstance(fields, dict):
        raise Refusal("A statblock needs lines such as `name: Barrow`.")
    printed = "\n".join(filter(None, (" ".join(_parts(line, fields)).lstrip(";, ") for line in _LINES)))
    sheet, warnings = read_blocks(printed.replace(" ;", ";").replace(" ,", ","))[0]
    others = [f"{key} {_flat(value)}" for key, value in fields.items() if value and key not in _ONLY_FOR_OBSIDIAN]
    # A line of the printed block is no line of the note.
    return replace(sheet, notes=(*sheet.notes, *others)[:MAX_NOTES]), [re.sub(r"^line \d+", "at", w) for w in warnings]


def _parts(line: tuple[tuple[str, str], ...], fields: dict[str, Value]) -> Iterator[str]:
    """Takes from the fields what it writes."""
    for label, keys in line:
        key = next((key for key in keys.split() if fields.get(key)), None)
        if key:
            yield f"{label} {_written(key, fields.pop(key))}".strip()


def _written(key: str, value: Value) -> str:
    if key in ("pf1e_stats", "stats") and isinstance(value, list):
        scores = ("-" if score in ("", "None") else _flat(score) for score in value)
        return ", ".join(f"{ability.title()} {score}" for ability, score in zip(ABILITIES, scores, strict=False))
    if key in ("subtype", "hd", "hit_dice"):
        return f"({_flat(value).removeprefix('(').removesuffix(')')})"
    if key == "hp_extra":
        return re.sub(r"[;,] regeneration weakness ([^;]*)", r" (\1)", _flat(value))
    if key == "perception":
        return re.sub(r"^(?=\d)", "+", _flat(value))
    if key in ("melee", "ranged") and isinstance(value, list):
        return " or ".join(map(_flat, value))
    if isinstance(value, list) and (rows := [row for row in value if isinstance(row, dict) and "desc" in row]):
        if key == "gear":  # its rows are named only `combat` and `other`
            return "; ".join(_flat(row["desc"]) for row in rows)
        joiner = "-" if key in _SPELLS else " "
        return "\n".join(joiner.join(filter(None, (_flat(row.get("name", "")), _flat(row["desc"])))) for row in rows)
    return _flat(value)


def _flat(value: Value) -> str:
    if isinstance(value, dict):
        parts = (_flat(entry) if key in ("name", "desc") else f"{key} {_flat(entry)}" for key, entry in value.items())
        return " ".join(parts)
    return ", ".join(map(_flat, value)) if isinstance(value, list) else value
