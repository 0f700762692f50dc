"""The statistics section: ability scores, feats, skills and special abilities."""

import re
from typing import Any

from tablelaw.sheets.blocks.block import Block
from tablelaw.sheets.lines.phrases import masked, number, split, unmarked
from tablelaw.sheets.sheet import ABILITIES
from tablelaw.text import listed

_SKILL = re.compile(r"([a-z][a-z' ]{0,30}?) ?(?:\((_*)\) ?)?:? ?([+-] ?\d{1,3}|\d{1,3})\b")
_KEY_ABILITY = re.compile(r" ?[(\[](?:str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?[)\]]")
_PERCEPTION = re.compile(r"\bperc(?:eption)?\.?:?\s?([+-] ?\d{1,3})", re.IGNORECASE)
_SNEAK_ATTACK = re.compile(r"sneak attack[ (+]{0,3}(\d{1,2})d6|(\d{1,2})d6 sneak attack")
_SECOND_SCORE = re.compile(r"\d{1,2} ?[/(\[] ?\d{2}\b")


def read_statistics(block: Block, starfinder: bool) -> dict[str, Any]:
    lists = [block.value(kind) for kind in ("defensive", "special_attacks", "sq")]
    if "prose" in block and ":" in block.text[block.label("prose").start : block.label("prose").end]:
        lists += [value for value in block.values("prose")[:1] if "." not in value]  # a profile's plain list
    special = tuple(dict.fromkeys(entry.lower() for text in lists for entry in _entries(text)))
    sneak = _SNEAK_ATTACK.search("; ".join(special))
    return {
        "abilities": _scores(block, starfinder),
        "feats": _entries(block.value("feats")),
        "traits": _entries(block.value("traits")),
        "skills": _skills(block),
        "special": special,
        "sneak_attack": int(sneak[1] or sneak[2]) if sneak else None,
    }


def _entries(text: str) -> tuple[str, ...]:
    entries = (unmarked(entry).strip() for entry in split(text))
    return tuple(entry for entry in entries if entry.lower() not in ("", "-", "none", "b"))


def _scores(block: Block, starfinder: bool) -> dict[str, int | None]:
    scores: dict[str, int | None] = {}
    # Starfinder blocks print modifiers, but its players often write `Str 14 (+2)`.
    has_modifiers = starfinder and any(block.flat(ability).startswith(("+", "0")) for ability in ABILITIES)
    for ability in ABILITIES:
        if ability not in block:
            continue
        text, figure = block.flat(ability), block.figure(ability)
        is_modifier = has_modifiers or text.startswith(("+", "-"))
        scores[ability] = max(10 + 2 * figure, 0) if figure is not None and is_modifier else figure
        if figure is not None and is_modifier and not starfinder:
            block.warn(
                ability, f"{ability.title()} is given as a modifier, so the score is taken as {scores[ability]}."
            )
        elif _SECOND_SCORE.match(text):
            block.warn(ability, f"{ability.title()} has two scores; the first, {figure}, is used.")
    if missing := [ability.title() for ability in ABILITIES if ability not in scores]:
        block.warn(next(iter(scores), 0), f"no {listed(missing, 'or')} is given, so 10 is used.")
    return scores


def _skills(block: Block) -> dict[str, int]:
    skills: dict[str, int] = {}
    text = _KEY_ABILITY.sub("", block.value("skills").lower())
    for found in _SKILL.finditer(masked(text)):
        name, fields = found[1].strip(), split(text[found.start(2) : found.end(2)])
        for skill in [f"{name} ({field.removeprefix('and ')})" for field in fields] or [name]:
            skills.setdefault(skill, number(found[3]))
    if "perception" not in skills and (perception := _PERCEPTION.search(block.text)):
        skills["perception"] = number(perception[1])
    return skills
