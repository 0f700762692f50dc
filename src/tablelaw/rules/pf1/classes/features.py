"""A class brings its features by level. Those that are chosen, such as a rage power, are named in a sheet's `special`.

A stat block's printed figures stand over those that its level would give.
"""

from tablelaw.engine.rule import Rule
from tablelaw.rules.abilities.powers import ABILITIES, FEATURES
from tablelaw.rules.abilities.tags import NUMBERS
from tablelaw.toml_text import CONTENT

rule = Rule(
    "class-features",
    __doc__,
    only_with=["pf1-library"],
    rulings=["A creature that has a feature without the class counts its hit dice, unless its block names a level."],
)
rule.fills(ABILITIES, CONTENT / "pf1/classes")
rule.fills(FEATURES, CONTENT / "pf1/features")
CLASSES = (
    "alchemist", "barbarian", "bard", "cavalier", "cleric", "druid", "fighter", "gunslinger", "inquisitor", "magus",
    "monk", "ninja", "oracle", "paladin", "ranger", "rogue", "sorcerer", "summoner", "witch", "wizard",
)  # fmt: skip


def _define_level(name: str) -> None:
    rule.defines(NUMBERS, f"{name}_level")(lambda who: who.sheet.classes.get(name) or who.stats["level"])


for _name in CLASSES:
    _define_level(_name)
