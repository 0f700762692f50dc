"""A class brings its features by level. Those that are chosen, such as a rage power, are named in a sheet's `special`.

A stat block's printed figures stand over those that its level would give.
"""

from collections.abc import Iterator
from functools import cache

from tablelaw.engine.abilities import Ability
from tablelaw.engine.rulesets.entries import Entries
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats
from tablelaw.rules.abilities.language.tags import NUMBERS
from tablelaw.rules.abilities.powers import ABILITIES, FEATURES, GRANTS, Entry
from tablelaw.toml_text import CONTENT

rule = Rule(
    "class-features",
    __doc__,
    only_with=["pf1-library"],
    rulings=["A creature that has a feature without the class counts its hit dice, unless its block names a level."],
)
_FOLDER = CONTENT / "pf1/classes"
rule.fills(ABILITIES, _FOLDER)
rule.fills(FEATURES, CONTENT / "pf1/features")
CLASSES = (
    "alchemist", "barbarian", "bard", "cavalier", "cleric", "druid", "fighter", "gunslinger", "inquisitor", "magus",
    "monk", "ninja", "oracle", "paladin", "ranger", "rogue", "sorcerer", "summoner", "witch", "wizard",
)  # fmt: skip


def _define_level(name: str) -> None:
    rule.defines(NUMBERS, f"{name}_level")(lambda who: who.sheet.classes.get(name) or who.stats["level"])


for _name in CLASSES:
    _define_level(_name)


@rule.defines(GRANTS, "namesakes")
def not_of_a_class(stats: Stats) -> Iterator[tuple[str, Entry]]:
    """A monster's own `Knockback (Ex)` is not the rage power, unless its prose speaks of a class."""
    for name, entry in stats.sheet.powers.items() if not stats.sheet.classes else ():
        own = entry.get("printed") and entry.get("kind") and " " not in name and name in _features()
        if own and not any(each in entry.get("text", "").lower() for each in CLASSES):
            yield name, {"like": ""}


@cache
def _features() -> Entries[Ability]:
    return Entries(ABILITIES.name, Ability, [_FOLDER])
