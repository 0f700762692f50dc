"""A Pathfinder or Starfinder sheet from a stat block."""

import re
from typing import Any

from msgspec.structs import replace

from tablelaw.errors import Refusal
from tablelaw.sheets.blocks.block import MAX_PROSE, Block
from tablelaw.sheets.blocks.cleaning.afterword import without_afterword
from tablelaw.sheets.blocks.cleaning.markup import plain_text
from tablelaw.sheets.blocks.cleaning.shorthand import spelled_out
from tablelaw.sheets.blocks.crosscheck import crosscheck
from tablelaw.sheets.blocks.essentials import require_essentials
from tablelaw.sheets.blocks.layout import find_blocks
from tablelaw.sheets.blocks.sections.defense import read_armor_class, read_defenses
from tablelaw.sheets.blocks.sections.described import without_descriptions
from tablelaw.sheets.blocks.sections.gear import read_gear, read_worn
from tablelaw.sheets.blocks.sections.header import read_header
from tablelaw.sheets.blocks.sections.magic import read_magic
from tablelaw.sheets.blocks.sections.statistics import read_statistics
from tablelaw.sheets.checks import check_sheet
from tablelaw.sheets.lines.attacks import MAX_ATTACK_LINE, read_attacks
from tablelaw.sheets.lines.phrases import unbracketed
from tablelaw.sheets.powers.maneuvers import read_maneuvers
from tablelaw.sheets.sheet import SAVES, Sheet

MAX_NOTES = 100

# Fields that no rule uses, or that powers and finer figures are read from.
_KEPT_AS_TEXT = ("senses", "aura", "weaknesses", "space", "spell_like", "spells", "tactics", "languages", "prose")
_ATTACK = re.compile(r"[+-]\d{1,2},? \(?\d{1,2}d\d")
_REMARK = re.compile(r"[+-]? ?\d+(?: ?\([^()]*\))?[;,] (.*[a-z].*)", re.IGNORECASE)
_SAVE_ASIDE = re.compile(r"[+-]? ?\d+ ?\(([^()]*)\)")
_CONDITIONAL = re.compile(r"[+-]\d{1,2} (?:[a-z]+ ){0,4}(?:vs\.?|against) [^;()+]{1,80}", re.IGNORECASE)
_ABILITY_HEADING = re.compile(r"^[A-Z][\w' -]{1,50} \((?:Ex|Su|Sp)\b", re.MULTILINE)


def read_blocks(text: str) -> list[tuple[Sheet, list[str]]]:
    blocks = find_blocks(spelled_out(without_descriptions(plain_text(without_afterword(text)))))
    readings = []
    for block in blocks:
        try:
            readings.append((check_sheet(_sheet(block)), block.warnings))
        except Refusal as refusal:
            raise (Refusal(f"In the block at {block.place(0)}: {refusal}") if blocks[1:] else refusal) from None
    return readings


def _sheet(block: Block) -> Sheet:
    starfinder = "eac" in block or "kac" in block
    require_essentials(block, starfinder)
    fields: dict[str, Any] = read_header(block) | read_defenses(block) | read_statistics(block, starfinder)
    fields |= read_magic(block) | read_gear(block) | _offense(block)
    fields["notes"] = (*fields["notes"], *_notes(block))[:MAX_NOTES]
    if starfinder:
        pools = {"eac": "eac", "kac": "kac", "stamina": "sp", "resolve": "rp"}
        fields |= {"game": "sf1"} | {field: block.pool(kind) for field, kind in pools.items()}
    else:
        fields |= read_armor_class(block) | {kind: block.figure(kind) for kind in ("cmb", "cmd")}
        fields |= read_maneuvers(block.flat("cmb"), block.flat("cmd"))
        fields |= read_worn(block, fields["gear"], fields["ac_parts"])
    sheet = Sheet(**fields)
    crosscheck(block, sheet)
    return sheet


def _offense(block: Block) -> dict[str, Any]:
    fields: dict[str, Any] = {"init": block.figure("init"), "bab": block.figure("bab"), "notes": []}
    if speed := re.search(r"\d{1,4}", block.flat("speed")):
        fields["speed"] = int(speed[0])
    for kind in ("melee", "ranged", "multiattack", "attacks"):
        line = " or ".join(block.values(kind))[:MAX_ATTACK_LINE]
        fields[kind], unread = read_attacks(line, kind == "ranged")
        if bare := re.search(r"d\d[\d+-]{0,8}/([2-6])\)", line):
            block.warn(kind, f"'/{bare[1]}' is taken for a critical of x{bare[1]}.")
        for piece in unread:
            block.warn(kind, f"'{piece[:60]}' has no attack bonus that can be read, so it is kept as text.")
            fields["notes"].append(f"{kind.title()} {piece}")
    for attack in fields.pop("attacks"):  # a profile's one list of weapons
        kind = "ranged" if attack.grip in ("projectile", "thrown") else "melee"
        routine = fields[kind][-1].routine + (attack.grip != "natural") if fields[kind] else 0
        fields[kind] += (replace(attack, routine=routine, secondary=attack.secondary and attack.grip == "natural"),)
    if not (fields["melee"] or fields["ranged"] or fields["notes"]) and (stray := _ATTACK.search(block.text)):
        block.warn(
            block.text.rfind("\n", 0, stray.start()) + 1, "put Melee or Ranged before an attack, or it is left out."
        )
    return fields


def _notes(block: Block) -> list[str]:
    notes = []
    if remark := _REMARK.match(block.value("will")):
        notes.append(f"Saves {remark[1]}")
    for save in SAVES:
        if aside := _SAVE_ASIDE.match(block.value(save)):
            notes.append(f"{save.title()} {aside[1]}")
    if bonuses := _CONDITIONAL.findall(block.value("ac")):
        notes.append(f"AC {', '.join(bonus.strip(' ,') for bonus in bonuses)}")
    speed = block.value("speed")
    if speed[:1].isalpha() or len(re.findall(r"\d+", unbracketed(speed))) > 1 or "," in speed:
        notes.append(f"Speed {speed}")
    unlabelled = "prose" not in block and "str" in block
    if unlabelled and (heading := _ABILITY_HEADING.search(block.text, block.label("str").end)):
        notes.append(f"Special Abilities {' '.join(block.text[heading.start() :][:MAX_PROSE].split())}")
    return [*notes, *block.quoted(_KEPT_AS_TEXT)]
