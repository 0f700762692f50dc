"""A class brings its features by level, and so does a choice within it, such as `fighting style (blitz)` in `special`.

A stat block has the features that it prints, at its printed figures or else at a level equal to its CR.
"""

import re
from collections.abc import Iterator

from msgspec import Struct, field
from msgspec.structs import replace

from tablelaw.dice import parse
from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.state.world import World
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.tags import NUMBERS, of_creature
from tablelaw.rules.abilities.powers import ABILITIES, FEATURES, GRANTS, Entry, powers
from tablelaw.rules.abilities.scene import origin_of
from tablelaw.rules.d20.advancement.levelling import LEVEL_UP, Gain
from tablelaw.rules.d20.attack.weapons import Weapon, weapons
from tablelaw.rules.sf1.attack.weapon_kinds import weapon_facts
from tablelaw.sheets.sheet import Attack
from tablelaw.toml_text import CONTENT

rule = Rule(
    "sf1-features",
    __doc__,
    only_with=["sf1-library", "weapon-kinds"],
    rulings=[
        "A sheet's attack lines hold Weapon Specialization and the gear boosts, and `level` moves them as these grow. "
        "It takes a character to be specialized in each weapon on its sheet.",
        "A second fighting style counts the soldier's level less 8.",
    ],
)


class Path(Struct, frozen=True, forbid_unknown_fields=True):
    taken_by: str = field(name="class")
    features: dict[str, int]


PATHS = Book("paths", Path)
rule.fills(PATHS, CONTENT / "sf1/paths.toml")
rule.fills(FEATURES, CONTENT / "sf1/features.toml")
_CHOICES = re.compile(r"(?:fighting styles?|connection|specialization|intelligence|manifestation) \((.*)\)")
_KIND_LAST = re.compile(r" (?:(?:fighting )?style|connection|specialization)$")  # `blitz style`, or `blitz` alone


def _define_level(name: str) -> None:
    rule.defines(NUMBERS, f"{name}_level")(lambda who: who.sheet.classes.get(name) or max(1, of_creature(who, "cr")))


for _name in ("envoy", "mechanic", "mystic", "operative", "solarian", "soldier", "technomancer"):
    _define_level(_name)


@rule.defines(GRANTS, "paths")
def of_its_paths(stats: Stats) -> Iterator[tuple[str, Entry]]:
    chosen: list[str] = []
    for found in filter(None, (_CHOICES.search(text.lower()) for text in stats.sheet.special)):
        words = [word.strip().removeprefix("solar ") for word in found[1].split(",")]
        chosen += words
        if all(word in stats.rules[PATHS] for word in words):
            yield found.string.partition(" (")[0], {"like": "class choice"}
    for text in map(str.lower, stats.sheet.special):
        word = _KIND_LAST.sub("", text)
        if word in stats.rules[PATHS] and stats.rules[PATHS][word].taken_by in stats.sheet.classes:
            chosen += [word] * (word not in chosen)
            if text not in stats.rules[ABILITIES]:
                yield text, {"like": "class choice"}
    followed: list[str] = []
    for path in filter(None, map(stats.rules[PATHS].get, chosen)):
        level = stats.sheet.classes.get(path.taken_by, 0) - 8 * followed.count(path.taken_by)
        followed.append(path.taken_by)
        yield from ((name, {}) for name, due in path.features.items() if due <= level)
    solarian = "solarian" in stats.sheet.classes or "stellar revelations" in stats.sheet.powers
    if solarian and "crush" in stats.sheet.powers:  # the name is also a universal creature rule's
        yield "crush", {"like": "stellar crush"}


def in_line(stats: Stats, weapon: Weapon, key: str) -> int:
    """How much of a figure on a weapon's line comes from abilities."""
    table, who = Table(World(), stats.rules), Creature("", stats.sheet, "", stats=stats)
    facts = weapon_facts(stats.rules, weapon)
    adding = {name: each for name, each in powers(stats).items() if key in each.values}
    return sum(int(origin_of(table, who, name, each, facts).values[key]) for name, each in adding.items())


@rule.on(LEVEL_UP, order=Phase.LATE)
def grow_attack_lines(table: Table, gain: Gain) -> None:
    after = Stats(table.rules, gain.sheet, gain.before.pc)

    def grown(weapon: Weapon) -> Attack:
        attack = weapon.attack
        keys = ("line_attack", "line_damage", "line_dice")
        hit, damage, dice = (in_line(after, weapon, key) - in_line(gain.before, weapon, key) for key in keys)
        text = attack.damage and re.sub(r"^\d+(?=d)", lambda count: str(int(count[0]) + dice), attack.damage)
        text = parse(text).plus(damage).text if text and damage else text
        return replace(attack, bonuses=tuple(bonus + hit for bonus in attack.bonuses), damage=text)

    attacks = tuple(map(grown, weapons(after)))
    melee, single = len(gain.sheet.melee), len(gain.sheet.melee) + len(gain.sheet.ranged)
    gain.sheet = replace(gain.sheet, melee=attacks[:melee], ranged=attacks[melee:single], multiattack=attacks[single:])
