"""Ability scores give modifiers, and class levels give base attack and save bonuses.

A modifier is half of the score less 10, rounded down. When an effect changes a score, all that
rests on it moves by the change in the modifier.
"""

from collections.abc import Iterator

from msgspec import Struct

from tablelaw.dice import parse
from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.phases import Layer, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.state.stats import Stats, Sum, derived
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.effects import STAT_IN_WORDS
from tablelaw.rules.core.immunities import immunities
from tablelaw.rules.core.own_entries import among
from tablelaw.rules.core.steps import ENLIST
from tablelaw.sheets.sheet import ABILITIES, SAVES, SIZES
from tablelaw.text import listed, suggestion

rule = Rule(
    "abilities",
    __doc__,
    rulings=[
        "A class that Tablelaw does not know has a d8, three-quarters BAB and no good save, unless the sheet "
        "states those figures or a rules file adds the class. Adding such a creature gives a warning."
    ],
)

D20, D100 = parse("1d20"), parse("1d100")
LONG_NAMES = dict(
    zip(ABILITIES, ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"), strict=True)
)
rule.fills(STATS, {name.lower(): short for short, long in LONG_NAMES.items() for name in (short, long)})
rule.fills(STATS, {"speed": "speed", "category": "category"})  # `+1 size category`


_SIZE_STEPS = {size: step for step, size in enumerate(SIZES, -SIZES.index("medium"))}


class Class(Struct, frozen=True, forbid_unknown_fields=True):
    die: int = 8  # in Starfinder, the HP and Stamina of each level
    bab: float = 0.75  # a level
    good: tuple[str, ...] = ()  # saves
    key: tuple[str, ...] = ()  # abilities


CLASSES = Book("classes", Class)


@CLASSES.checks
def check_class(rules: Ruleset, name: str, entry: Class) -> None:
    if not (1 <= entry.die <= 100 and 0 <= entry.bab <= 2):
        raise Refusal("`die` is from 1 to 100, and `bab` is what one level adds, such as 0.75.")
    for save in entry.good:
        among(save, SAVES, "save")
    for ability in entry.key:
        among(ability, ABILITIES, "ability")


@derived
def class_levels(stats: Stats) -> list[tuple[str, Class, int]]:
    book = stats.rules[CLASSES]
    return [(name, book.get(name, Class()), levels) for name, levels in stats.sheet.classes.items()]


@rule.on(ENLIST, when=lambda stats: stats.sheet.classes)
def warn_of_classes(table: Table, who: Creature) -> None:
    sheet, book = who.sheet, table.rules[CLASSES]
    unstated = {
        "hit points": sheet.hp is None and not sheet.hit_dice,
        "BAB": sheet.bab is None,
        "saves": len(sheet.saves) < len(SAVES),
    }
    guessed = [figure for figure, missing in unstated.items() if missing]
    for name in sheet.classes:
        if guessed and name not in book:
            table.note(
                f"{who.name}: the class '{name}' is not known, so it has a d8, 3/4 BAB and no good save."
                f"{suggestion(name, book)} State the {listed(guessed)}, or add it under [classes] in a rules file."
            )


def size_step(stats: Stats) -> int:
    """0 for Medium, 1 for Large, -1 for Small."""
    return _SIZE_STEPS[stats.sheet.size]


def shift(stats: Stats, ability: str) -> int:
    """How far effects have moved an ability's modifier."""
    return stats[f"mod.{ability}"] - stats.base[f"mod.{ability}"]


def add_ability(stats: Stats, total: Sum, ability: str, stated: int | None) -> None:
    """A stated total has the sheet's modifier in it already, so it gains only the shift."""
    if stated is not None:
        total.add(stated, "on the sheet")
    total.add(stats[f"mod.{ability}"] if stated is None else shift(stats, ability), ability.capitalize())


def _derive_score(ability: str) -> None:
    @rule.derives(ability)
    def score(stats: Stats, total: Sum) -> None:
        stated = stats.sheet.abilities.get(ability)
        total.add(10 if stated is None else stated, "on the sheet")


for _ability in ABILITIES:
    _derive_score(_ability)


@rule.derives("mod")
def modifier(stats: Stats, total: Sum) -> None:
    if stats.sheet.abilities.get(total.detail, 10) is not None:
        total.add(max(0, stats[total.detail]) // 2 - 5, total.detail.capitalize())


@rule.derives("level")
def level(stats: Stats, total: Sum) -> None:
    """Hit dice, for a creature that has more of those than class levels."""
    sheet = stats.sheet
    rating = int(sheet.cr) if sheet.cr and sheet.cr.isdecimal() else 1
    total.add(max(sum(sheet.classes.values()), sum(count for count, _ in sheet.hit_dice)) or max(1, rating), "levels")


@rule.derives("bab")
def base_attack(stats: Stats, total: Sum) -> None:
    if stats.sheet.bab is not None:
        total.add(stats.sheet.bab, "on the sheet")
        return
    for name, kind, levels in class_levels(stats):
        total.add(int(kind.bab * levels), name)


@rule.derives("base_save")
def base_save(stats: Stats, total: Sum) -> None:
    for name, kind, levels in class_levels(stats):
        total.add(2 + levels // 2 if total.detail in kind.good else levels // 3, name)


@rule.derives("speed")
def speed(stats: Stats, total: Sum) -> None:
    total.add(stats.sheet.speed, "on the sheet")


@rule.derives("speed", order=Layer.AFTER_EFFECTS)
def halved_speed(stats: Stats, total: Sum) -> None:
    if "half-speed" in stats.flags:
        total.become(total.total // 10 * 5, "half speed")


@rule.shows(Section.HEADING)
def show_level(who: Creature) -> Iterator[Figure]:
    classes = ", ".join(f"{name} {levels}" for name, levels in who.sheet.classes.items())
    yield figures.stat(who, "level", "level", why=classes, least=1)


@rule.shows(Section.SCORES)
def show_abilities(who: Creature) -> Iterator[Figure]:
    yield figures.stat(who, "bab", "BAB", signed=True)
    yield figures.stat(who, "speed", "speed")
    for ability in ABILITIES:
        absent = {"value": None} if who.sheet.abilities.get(ability, 10) is None else {}
        yield figures.stat(who, ability, ability.capitalize(), key=f"abilities.{ability}", **absent)


def unliving(stats: Stats) -> bool:
    return "unliving" in stats.flags


def heals_by_rest(stats: Stats) -> bool:
    return "no-natural-healing" not in stats.flags


def hardiness(stats: Stats) -> str:
    """The ability that its hit points and its Fortitude rest on."""
    return "cha" if "charisma-for-constitution" in stats.flags else "con"


def formless(stats: Stats) -> bool:
    """Whether it takes no criticals from an ordinary weapon."""
    return "incorporeal" in stats.flags or "critical hits" in immunities(stats)


@rule.owns(STAT_IN_WORDS)
def as_the_books_name_it(root: str, detail: str) -> str:
    """Str, Will, saves, AC, CMD (bull rush)."""
    if root in ABILITIES or (detail and root in ("save", "skill")):
        return (detail or root).title()
    name = root.upper() if root in ("ac", "eac", "kac", "cmb", "cmd", "sr", "dr") else root
    return f"{name} ({detail})" if detail else f"{name}s" if root in ("save", "skill") else name
