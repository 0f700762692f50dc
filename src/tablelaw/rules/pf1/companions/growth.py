"""A companion's sheet, moved from one level of its master's to another. The totals that it states move with it."""

from msgspec import Struct
from msgspec.structs import replace

from tablelaw.dice import parse
from tablelaw.engine.abilities import Data
from tablelaw.engine.state.stats import Stats
from tablelaw.rules.d20.advancement.totals import rearmed, restated
from tablelaw.rules.d20.attack.natural import natural_attacks
from tablelaw.rules.pf1.armor_class import size_modifier
from tablelaw.sheets.powers.printed import with_printed
from tablelaw.sheets.sheet import SAVES, Attack, Sheet

_SAVED_BY = {"fort": "con", "ref": "dex", "will": "wis"}


class Kind(Data, frozen=True):
    """Each list is by the master's level."""

    masters: dict[str, tuple[int, int]]  # by class or domain: the level that brings one, and its lag
    die: int
    bab: float  # a hit die
    hit_dice: tuple[int, ...]
    natural: tuple[int, ...]
    muscle: tuple[int, ...]  # added to Strength and Dexterity
    increases: tuple[int, ...] = ()  # the levels that raise a score
    gains: dict[str, int] = {}
    type: str = "animal"


class Stage(Data, frozen=True):
    size: str = ""
    natural: int = 0
    attacks: str = ""
    abilities: dict[str, int] = {}
    special: tuple[str, ...] = ()


class Breed(Data, frozen=True):
    start: Stage = Stage()
    kind: str = "animal companion"
    also: tuple[str, ...] = ()  # its other names
    good: tuple[str, ...] = ("fort", "ref")
    speed: int = 30
    grows_at: int = 0
    grown: Stage = Stage()  # what is added then


class Growth(Struct, frozen=True):
    """How much each figure rises."""

    bab: int
    saves: dict[str, int]
    stage: Stage


def _base_save(dice: int, good: bool) -> int:
    return 2 + dice // 2 if good else dice // 3


def _stock_save(stats: Stats, save: str) -> int:
    """As a sheet would state it, before any house rule."""
    return stats.sheet.saves.get(save, stats[f"base_save.{save}"] + stats[f"mod.{_SAVED_BY[save]}"])


def _average(kind: Kind, dice: int, con: int) -> int:
    return (kind.die + 1) * dice // 2 + con * dice


def _armed(stats: Stats, line: str) -> tuple[Attack, ...]:
    return natural_attacks(line, stats["bab"] + stats["mod.str"] + size_modifier(stats), stats["mod.str"])


def newborn(stats: Stats, kind: Kind, breed: Breed) -> Sheet:
    """One for a master of level 1."""
    start, dice = breed.start, kind.hit_dice[0]
    sheet = replace(stats.sheet, type=kind.type, size=start.size, speed=breed.speed, abilities=start.abilities)
    sheet = replace(sheet, hit_dice=((dice, kind.die),), bab=int(kind.bab * dice), ac_parts={"natural": start.natural})
    bare = Stats(stats.rules, sheet, False)
    saves = {save: _stock_save(bare, save) + _base_save(dice, save in breed.good) for save in SAVES}
    hp, special = _average(kind, dice, bare["mod.con"]), (*sheet.special, *start.special)
    return with_printed(replace(sheet, saves=saves, hp=hp, melee=_armed(bare, start.attacks), special=special))


def grown(before: Stats, growth: Growth) -> Sheet:
    """All but its hit dice and hit points."""
    old, stage = before.sheet, growth.stage
    scores = {key: (old.abilities.get(key, 10) or 0) + more for key, more in stage.abilities.items() if more}
    sheet = restated(before, replace(old, abilities=old.abilities | scores, size=stage.size or old.size))
    after = Stats(before.rules, sheet, False)

    def raised(stated: int | None, more: int) -> int | None:
        return None if stated is None else stated + more

    itemized = sheet.ac is None or sheet.ac_parts
    sheet = replace(
        sheet,
        bab=before["bab"] + growth.bab,
        cmb=raised(sheet.cmb, growth.bab),
        cmd=raised(sheet.cmd, growth.bab),
        saves={save: _stock_save(after, save) + growth.saves[save] for save in SAVES},
        ac=raised(sheet.ac, stage.natural),
        flat_footed=raised(sheet.flat_footed, stage.natural),
        ac_parts=sheet.ac_parts | {"natural": sheet.ac_parts.get("natural", 0) + stage.natural} if itemized else {},
        special=(*sheet.special, *(each for each in stage.special if not sheet.has(each))),
    )
    sheet, sized = rearmed(before, sheet), size_modifier(after) - size_modifier(before)
    melee = {each.name: replace(each, bonuses=tuple(bonus + sized for bonus in each.bonuses)) for each in sheet.melee}
    for new in _armed(Stats(before.rules, sheet, False), stage.attacks):
        melee[new.name] = _enlarged(melee[new.name], new) if new.name in melee else new
    return with_printed(replace(sheet, melee=tuple(melee.values())))


def _enlarged(old: Attack, new: Attack) -> Attack:
    """The new dice and riders, with the bonuses that the sheet has."""
    was, dice = parse(old.damage or "0"), parse(new.damage or "0")
    damage = dice.plus((was.minimum - was.count) - (dice.minimum - dice.count)).text
    return replace(old, damage=damage, riders=tuple(dict.fromkeys((*old.riders, *new.riders))))


def _with_multiattack(sheet: Sheet) -> Sheet:
    """Or, with fewer than three attacks, a second with the first."""
    if sum(each.count for each in sheet.melee) >= 3:
        melee = [replace(each, bonuses=tuple(at + 3 * each.secondary for at in each.bonuses)) for each in sheet.melee]
    else:
        melee = [
            replace(each, bonuses=(*each.bonuses, each.bonuses[0] - 5)) for each in sheet.melee[:1] if each.bonuses
        ]
    return replace(sheet, melee=(*melee, *sheet.melee[len(melee) :]))


def advanced(before: Stats, kind: Kind, breed: Breed, old: int, new: int) -> Sheet:
    """From what goes with one level of its master's to what goes with a higher."""
    was, dice = kind.hit_dice[old - 1], kind.hit_dice[new - 1]
    stage, muscle = breed.grown if old < breed.grows_at <= new else Stage(), kind.muscle[new - 1] - kind.muscle[old - 1]
    gains = [name for name, due in kind.gains.items() if old < due <= new and not before.sheet.has(name)]
    stage = replace(
        stage,
        natural=stage.natural + kind.natural[new - 1] - kind.natural[old - 1],
        abilities=stage.abilities | {key: stage.abilities.get(key, 0) + muscle for key in ("str", "dex")},
        special=(*stage.special, *gains),
    )
    saves = {save: _base_save(dice, save in breed.good) - _base_save(was, save in breed.good) for save in SAVES}
    sheet = grown(before, Growth(int(kind.bab * dice) - int(kind.bab * was), saves, stage))
    had, con = before["level"], Stats(before.rules, sheet, False)["mod.con"]
    has = had + dice - was
    hp = (before.sheet.hp or before["hp"]) + _average(kind, has, con) - _average(kind, had, before["mod.con"])
    sheet = replace(sheet, hit_dice=((has, kind.die),), hp=hp)
    return _with_multiattack(sheet) if "multiattack" in gains else sheet


def as_familiar(before: Stats, master: Stats, level: int, old: int) -> Sheet:
    """`old` is the master's level when the familiar last followed it, if it ever has."""
    wits, due = before.sheet.abilities.get("int", 10) or 0, 5 + (level + 1) // 2
    natural = (level + 1) // 2 - ((old + 1) // 2 if wits > 5 else 0)
    saves = {}
    for save, ability in _SAVED_BY.items():
        own = _stock_save(before, save) - before[f"mod.{ability}"]
        saves[save] = max(0, master[f"base_save.{save}"] - own)
    stage = Stage(natural=natural, abilities={"int": max(0, due - wits)}, special=("improved evasion",))
    sheet = grown(before, Growth(master["bab"] - before["bab"], saves, stage))
    dice = ((master["level"], 8),) if master["level"] > before["level"] else sheet.hit_dice
    return replace(sheet, hit_dice=dice, hp=max(1, master["hp"] // 2), sr=level + 5 if level >= 11 else sheet.sr)
