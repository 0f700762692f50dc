"""A Pathfinder or Starfinder sheet from a stat block."""

import re
from typing import Any

from tablelaw.errors import Refusal
from tablelaw.sheets.attacks import read_attacks
from tablelaw.sheets.blocks.block import Block
from tablelaw.sheets.blocks.defense import read_armor_class, read_defenses
from tablelaw.sheets.blocks.gear import find_worn, read_consumables
from tablelaw.sheets.blocks.header import read_header
from tablelaw.sheets.blocks.layout import find_blocks
from tablelaw.sheets.blocks.markup import plain_text
from tablelaw.sheets.phrases import aside, number, split
from tablelaw.sheets.sheet import ABILITIES, Sheet
from tablelaw.text import listed


def read_blocks(text: str) -> list[tuple[Sheet, list[str]]]:
    return [(_sheet(block), block.warnings) for block in find_blocks(plain_text(text))]


def _sheet(block: Block) -> Sheet:
    starfinder = "eac" in block or "kac" in block
    needed = {"eac": "EAC", "kac": "KAC"} if starfinder else {"ac": "AC"}
    needed |= {"hp": "hit points", "fort": "Fort save", "ref": "Ref save", "will": "Will save"}
    if missing := [words for kind, words in needed.items() if kind not in block]:
        raise Refusal(f"This is no Pathfinder 1e or Starfinder 1e stat block: it has no {listed(missing, 'or')}.")
    fields: dict[str, Any] = read_header(block) | read_defenses(block)
    gear = tuple(split(block.value("gear")) + split(aside(block.value("treasure"))))
    fields |= {"gear": gear, "init": block.figure("init"), "feats": tuple(split(block.value("feats")))}
    fields["special"] = tuple(split(", ".join(map(block.value, ("defensive", "special_attacks", "sq"))).lower()))
    fields["skills"] = {
        name.strip().lower(): number(total)
        for name, total in re.findall(r"([A-Za-z ]+) ([+-]\d+)", block.value("skills"))
    }
    for kind in ("melee", "ranged", "multiattack"):
        fields[kind], unread = read_attacks(" or ".join(block.values(kind)), kind == "ranged")
        for piece in unread:
            block.warn(kind, f"'{piece[:60]}' was not understood as an attack.")
    scores = {ability: block.figure(ability) for ability in ABILITIES if ability in block}
    if starfinder:
        fields["abilities"] = {name: None if mod is None else max(10 + 2 * mod, 0) for name, mod in scores.items()}
        fields |= {"eac": block.figure("eac"), "kac": block.figure("kac")}
        return Sheet(game="sf1", stamina=block.figure("sp"), resolve=block.figure("rp"), **fields)
    fields |= read_armor_class(block) | read_consumables(gear)
    fields |= {kind: block.figure(kind) for kind in ("bab", "cmb", "cmd")}
    for slot in ("armor", "shield"):
        fields[slot] = find_worn(
            gear, slot, fields["ac_parts"].get(slot, 0) if fields["ac_parts"] else None, block.text
        )
    return Sheet(abilities=scores, **fields)
