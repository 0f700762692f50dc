"""A level brings its features, and moves the figures that a sheet states for them as far as derived ones would move.

So move a barbarian's and a monk's speed, a monk's unarmed dice and flurry, and the attack lines of the weapons that
weapon training and gun training name.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from tablelaw.dice import parse
from tablelaw.engine.abilities import Formula
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.powers import ABILITIES, FEATURES, Entry, powers, read_ability, stated_powers
from tablelaw.rules.abilities.standing import at_rest
from tablelaw.rules.d20.advancement.levelling import LEVEL_UP, Gain
from tablelaw.rules.pf1.classes.armory import groups_of, is_flurry
from tablelaw.rules.pf1.classes.choices import chosen
from tablelaw.rules.pf1.classes.flurry import bab_gained, flurry_steps
from tablelaw.sheets.sheet import Attack, Sheet
from tablelaw.text import listed, slug

rule = Rule("class-growth", __doc__, only_with=["class-choices", "levelling"])

_COUNTED = "counted"  # a feature's value for what the block's own bonuses hold of it, which no level changes
_DICE = re.compile(r"(\d+)d(.*)")
_UNARMED = {  # for each four levels of monk
    "small": ("1d4", "1d6", "1d8", "1d10", "2d6", "2d8"),
    "medium": ("1d6", "1d8", "1d10", "2d6", "2d8", "2d10"),
    "large": ("1d8", "2d6", "2d8", "3d6", "3d8", "4d8"),
}
_TRAINING_LEVELS = (5, 9, 13, 17)


def _derived(stats: Stats, name: str) -> dict[str, Formula]:
    """A power's values as they would be if the sheet stated none."""
    entry = {key: each for key, each in stated_powers(stats.bare)[name].items() if key != "values"}
    return at_rest(stats, name, read_ability(stats.rules, name, entry)).origin.values


def _moved(stated: Formula, old: Formula, new: Formula) -> Formula:
    if isinstance(stated, int) and isinstance(old, int) and isinstance(new, int):
        return stated + new - old
    mine, before, after = (_DICE.fullmatch(str(each)) for each in (stated, old, new))
    if mine and before and after:
        return f"{max(1, int(mine[1]) + int(after[1]) - int(before[1]))}d{mine[2]}"
    return stated


def _figures(before: Stats, after: Stats) -> Iterator[tuple[str, Entry]]:
    for name, power in powers(after).items():
        entry = after.sheet.powers.get(name, {})
        stated = entry.get("values", {})
        if name == "rage":  # a block may print its rounds under greater rage
            stated = stated_powers(after.bare)[name].get("values", {})
        if name not in after.rules[ABILITIES] or entry.get("like") == "" or not (stated or _COUNTED in power.values):
            continue
        old, new = _derived(before, name) if name in powers(before) else {}, _derived(after, name)
        values = {key: _moved(each, old.get(key, ""), new.get(key, "")) for key, each in stated.items()}
        if new.get(_COUNTED):
            values[_COUNTED] = stated.get(_COUNTED, old.get(_COUNTED, 0))
        if values != stated:
            yield name, entry | {"values": values}


def _speed(sheet: Sheet) -> int:
    return 10 * ("barbarian" in sheet.classes) + 10 * (sheet.classes.get("monk", 0) // 3)


def _as_a_monk(attack: Attack, gain: Gain, after: Stats) -> Attack:
    monk = gain.sheet.classes["monk"]
    if is_flurry(attack) and attack.bonuses:
        best = attack.bonuses[0] + bab_gained(gain.sheet) - bab_gained(gain.before.sheet)
        attack = replace(attack, bonuses=tuple(best + step for step in flurry_steps(after)))
    ladder, dice = _UNARMED.get(gain.sheet.size, ()), re.match(r"\d+d\d+", attack.damage or "")
    if attack.grip != "unarmed" or not (ladder and dice and attack.damage):
        return attack
    if monk == 1 and dice[0] not in ladder:
        return replace(attack, damage=attack.damage.replace(dice[0], ladder[0], 1), nonlethal=False)
    if monk % 4 == 0 and dice[0] in ladder[:-1]:
        return replace(attack, damage=attack.damage.replace(dice[0], ladder[ladder.index(dice[0]) + 1], 1))
    return attack


def _raised(attack: Attack, to_hit: int, damage: int) -> Attack:
    text = attack.damage and parse(attack.damage).plus(damage).text
    return replace(attack, bonuses=tuple(bonus + to_hit for bonus in attack.bonuses), damage=text)


def _letters(text: str) -> list[str]:
    """So that `blades, heavy +1` and `polearms` are known."""
    return sorted(re.sub("[^a-z]", "", text))


def _grown(attack: Attack, gain: Gain, after: Stats) -> Attack:
    level, groups = gain.sheet.classes[gain.name], groups_of(attack.name)
    if gain.name == "monk":
        return _as_a_monk(attack, gain, after)
    if gain.name == "fighter" and level in _TRAINING_LEVELS:
        trained = [_letters(group) for group in chosen(gain.sheet, "weapon training")]
        return _raised(attack, 1, 1) if any(_letters(group) in trained for group in groups) else attack
    if gain.name == "gunslinger" and level == _TRAINING_LEVELS[0] and "firearms" in groups:
        guns = chosen(gain.sheet, "gun training") or [
            each.name for each in gain.sheet.ranged if "firearms" in groups_of(each.name)
        ]
        return _raised(attack, 0, max(0, after["mod.dex"])) if slug(guns[0]) in slug(attack.name) else attack
    return attack


@rule.on(LEVEL_UP, order=Phase.LATER)
def grow(table: Table, gain: Gain) -> None:
    sheet, before = gain.sheet, gain.before
    after, level = Stats(table.rules, sheet, before.pc), sheet.classes[gain.name]
    faster = _speed(sheet) - _speed(before.sheet)
    gain.sheet = replace(
        sheet,
        powers=sheet.powers | dict(_figures(before, after)),
        speed=sheet.speed + faster,
        speeds={kind: feet + faster * (kind == "land") for kind, feet in sheet.speeds.items()},
        sr=sheet.sr and max(sheet.sr, (10 + level) * (gain.name == "monk" and "diamond soul" in powers(after))),
        melee=tuple(_grown(attack, gain, after) for attack in sheet.melee),
        ranged=tuple(_grown(attack, gain, after) for attack in sheet.ranged),
    )
    if new := [name for name, due in table.rules[FEATURES].get(gain.name, {}).items() if due == level]:
        gain.reminders.append(f"This level brings {listed(new)}.")
    if gain.name == "fighter" and level in _TRAINING_LEVELS:
        gain.reminders.append("A weapon group that `special` does not name yet needs its +1 on the attack lines.")
