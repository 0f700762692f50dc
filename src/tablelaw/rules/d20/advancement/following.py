"""After an edit, the totals that were left alone move with the scores, classes, feats and armor that they rest on."""

from typing import Any

from msgspec.structs import replace

from tablelaw.dice import parse
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.rules.core.steps import EDITED, Editing
from tablelaw.rules.d20.advancement.levelling import rule
from tablelaw.rules.d20.advancement.totals import rearmed, restated
from tablelaw.rules.d20.gear.outfitting import OUTFITTER, outfitter
from tablelaw.rules.d20.scores import CLASSES, Class
from tablelaw.sheets.sheet import Attack, Sheet

_RESTED_ON = ("classes", "abilities", "size", "feats", "species", "species_hp", "key_ability")


@rule.on(EDITED)
def follow(table: Table, editing: Editing) -> None:
    from tablelaw.sheets.changing.merging import merged

    who, typed = editing.who.copy(), editing.sheet
    old, before = who.sheet, who.stats.base
    grounds: dict[str, Any] = {key: getattr(typed, key) for key in _RESTED_ON}
    if editing.follow and (sheet := replace(old, **grounds)) != old:
        who.sheet = rearmed(before, restated(before, replace(sheet, hit_dice=_hit_dice(who, typed))))
        who.bind(table.rules)
    for place in ("armor", "shield"):
        worn = getattr(typed, place)
        if editing.follow and worn != getattr(old, place) and (not worn or outfitter(who).place_of(worn)):
            outfitter(who).wear(who, place, worn)
    editing.sheet = merged(old, who.sheet, typed, adding=False)


def _hit_dice(who: Creature, typed: Sheet) -> tuple[tuple[int, int], ...]:
    """Where they are stated, they count the class levels too."""
    counts: dict[int, int] = {}
    old = who.sheet
    for count, sides in old.hit_dice:
        counts[sides] = counts.get(sides, 0) + count
    if not counts or typed.classes == old.classes:
        return old.hit_dice
    for name in old.classes | typed.classes:
        sides = who.stats.rules[CLASSES].get(name, Class()).die
        counts[sides] = counts.get(sides, 0) + typed.classes.get(name, 0) - old.classes.get(name, 0)
    return tuple((count, sides) for sides, count in counts.items() if count > 0)


@rule.on(EDITED, order=Phase.LATE)
def take_up(table: Table, editing: Editing) -> None:
    """A weapon with no bonus to hit gets its wielder's, and so does its damage if that is only dice."""
    from tablelaw.sheets.lines.attacks import hits_unrolled

    sheet, who = editing.sheet, editing.who

    def fitted(attack: Attack, ranged: bool) -> Attack:
        if attack.bonuses or hits_unrolled(attack.name):
            return attack
        new = table.rules[OUTFITTER].fitted(Stats(table.rules, sheet, who.pc), attack, ranged)
        only_dice = attack.damage and not {"+", "-"} & set(parse(attack.damage).text)
        bonuses = new.bonuses[:1] if attack.grip == "natural" or attack.touch else new.bonuses
        return replace(new, bonuses=bonuses, damage=new.damage if only_dice and not attack.touch else attack.damage)

    editing.sheet = replace(
        sheet,
        melee=tuple(fitted(attack, ranged=False) for attack in sheet.melee),
        ranged=tuple(fitted(attack, ranged=True) for attack in sheet.ranged),
        multiattack=tuple(fitted(attack, ranged=False) for attack in sheet.multiattack),
    )
