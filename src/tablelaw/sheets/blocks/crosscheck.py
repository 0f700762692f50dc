"""Figures that a block states twice, checked against each other."""

import re
from itertools import pairwise

from tablelaw.sheets.blocks.block import INCOMPLETE, Block
from tablelaw.sheets.blocks.sections.defense import hit_dice_text
from tablelaw.sheets.lines.phrases import number
from tablelaw.sheets.sheet import Sheet

_FLAT_BONUS = re.compile(r"[+-] ?\d{1,4}(?![\dd]| ?d\d)")


def crosscheck(block: Block, sheet: Sheet) -> None:
    _check_armor_class(block, sheet)
    _check_hit_points(block, sheet)
    levels, dice = sum(sheet.classes.values()), sum(count for count, _ in sheet.hit_dice)
    if dice and levels > dice:
        block.warn("hp", f"{dice} hit dice are too few for {levels} class levels.")
    headers = [label for label, then in pairwise(block.labels) if (label.kind, then.kind) == ("identity", "init")]
    for header in headers[1:]:
        block.warn(header.start, INCOMPLETE)


def _check_armor_class(block: Block, sheet: Sheet) -> None:
    if sheet.ac is None:
        return
    total = 10 + sum(sheet.ac_parts.values())
    touch = sheet.ac - sum(sheet.ac_parts.get(part, 0) for part in ("armor", "shield", "natural"))
    if sheet.ac_parts and total != sheet.ac:
        block.warn("ac", f"AC is {sheet.ac}, but its parts add up to {total}. {sheet.ac} is used.")
    elif sheet.ac_parts and sheet.touch not in (None, touch):
        block.warn("ac", f"touch AC is {sheet.touch}, but the parts make it {touch}. {sheet.touch} is used.")
    elif sheet.flat_footed is not None and sheet.flat_footed > sheet.ac:
        block.warn("ac", f"flat-footed AC is {sheet.flat_footed}, which is more than its AC of {sheet.ac}.")


def _check_hit_points(block: Block, sheet: Sheet) -> None:
    if not sheet.hit_dice or sheet.hp is None:
        return
    dice = hit_dice_text(block)
    bonus = sum(map(number, _FLAT_BONUS.findall(dice)))
    count = sum(count for count, _ in sheet.hit_dice)
    most = sum(count * sides for count, sides in sheet.hit_dice)
    average = max((count + most) // 2 + bonus, count)
    temporary = re.search(r" plus (\d{1,3})", block.flat("hp"))
    hp = sheet.hp - (int(temporary[1]) if temporary else 0)
    if sheet.classes or sheet.cr is None:  # a character may have rolled, or had a full first die
        fits = count + bonus <= hp <= max(most + bonus, count)
    else:
        fits = abs(hp - average) <= 1
    if not fits:
        block.warn("hp", f"hp is {sheet.hp}, but {dice[:40]} gives {average} on average. {sheet.hp} is used.")
