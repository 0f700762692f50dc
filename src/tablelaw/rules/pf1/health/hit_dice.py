"""Each level brings a hit die, plus the Constitution modifier, and at least 1 HP. The first class die counts in full.

Toughness adds 3 HP, or 1 for each hit die if that is more. Hit points that a sheet leaves out are averaged.
"""

from tablelaw.engine.rulesets.phases import Layer
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.state.stats import Stats, Sum, derived
from tablelaw.rules.core.creatures.fiat import overruled
from tablelaw.rules.d20.checks import SKILLS
from tablelaw.rules.d20.scores import CLASSES, class_levels, hardiness, shift
from tablelaw.toml_text import CONTENT

rule = Rule("hit-dice", __doc__, needs=["abilities"], rulings=["An averaged die counts as half its sides, plus 1."])
rule.fills(CLASSES, CONTENT / "pf1/classes.toml")

_SKILLS = {
    "str": "climb swim",
    "dex": "acrobatics disable-device escape-artist fly ride sleight-of-hand stealth",
    "int": "appraise craft knowledge linguistics spellcraft",
    "wis": "heal perception profession sense-motive survival",
    "cha": "bluff diplomacy disguise handle-animal intimidate perform use-magic-device",
}
rule.fills(SKILLS, {skill: ability for ability, names in _SKILLS.items() for skill in names.split()})
rule.fills(STATS, {skill: f"skill.{skill}" for names in _SKILLS.values() for skill in names.split()})


@derived
def hit_dice(stats: Stats) -> list[int]:
    """The sides of each, the first class's first."""
    by_class = [kind.die for _, kind, levels in class_levels(stats) for _ in range(levels)]
    stated = [sides for count, sides in stats.sheet.hit_dice for _ in range(count)]
    if len(stated) < len(by_class) or not stated:
        return by_class or [8] * stats.base["level"]
    if by_class and by_class[0] in stated:
        stated.insert(0, stated.pop(stated.index(by_class[0])))
    return stated


def constitution(stats: Stats) -> int:
    """The sheet's own score. Undead use Charisma, and constructs 10."""
    return 10 if "no-constitution" in stats.flags else stats.base[hardiness(stats)]


def own_constitution(stats: Stats) -> int:
    """With what the GM has set, and without what spells and poisons do for a time."""
    return constitution(stats) + (0 if "no-constitution" in stats.flags else overruled(stats, hardiness(stats)))


def toughness(stats: Stats) -> int:
    return max(3, len(hit_dice(stats))) if stats.sheet.has("toughness") else 0


@rule.derives("hp", order=Layer.BASE)
def hit_points(stats: Stats, total: Sum) -> None:
    if stats.sheet.hp is not None:
        total.add(stats.sheet.hp, "on the sheet")
        return
    first, *later = hit_dice(stats)
    rolls = [first if stats.sheet.classes else first // 2 + 1, *(sides // 2 + 1 for sides in later)]
    total.add(sum(max(1, roll + constitution(stats) // 2 - 5) for roll in rolls), "average hit dice")
    total.add(toughness(stats), "Toughness")


@rule.derives("hp", order=Layer.AFTER_EFFECTS)
def changed_constitution(stats: Stats, total: Sum) -> None:
    total.add(stats["hp_from_con"], "changed Con")
    total.become(max(1, total.total), "at least 1")


@rule.derives("hp_from_con")
def for_each_hit_die(stats: Stats, total: Sum) -> None:
    if change := shift(stats, "con") * len(hit_dice(stats)):
        total.add(max(change, min(0, len(hit_dice(stats)) - stats.base["hp"])), "changed Con")  # 1 a die is left
