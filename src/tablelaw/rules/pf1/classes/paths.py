"""A domain, a bloodline or a school brings its powers by level. A sheet names it in `special`, as `fire domain`.

Those powers go by the level and the casting ability of the class that has them.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats, derived
from tablelaw.rules.abilities.language.tags import NUMBERS
from tablelaw.rules.abilities.powers import ABILITIES, FEATURES, GRANTS, Entry
from tablelaw.rules.d20.attack.weapons import melee_ability
from tablelaw.rules.d20.magic.repertoire.lists import listings_of
from tablelaw.rules.d20.scores import CLASSES

rule = Rule(
    "paths",
    __doc__,
    only_with=["class-features"],
    rulings=["A creature with such a power and no such class counts its hit dice and its Charisma."],
)
_TAKEN_BY = {"domain": ("cleric", "druid", "inquisitor"), "bloodline": ("sorcerer",), "school": ("wizard",)}
_KINDS = "domain|bloodline|school"
_NAME_FIRST = re.compile(rf"(\w+(?: \(\w+\))?) ({_KINDS})\b")
_KIND_FIRST = re.compile(rf"(?<!opposition )(?<!prohibited )\b({_KINDS})s?:? \(?([a-z]+(?:(?:, | and | \()[a-z]+)*)")
_LISTS = re.compile(rf"(?:\w+ ){{0,2}}(?:spells|{_KINDS})", re.IGNORECASE)
_ENERGIES = {
    "acid": "black copper green earth",
    "cold": "silver white water",
    "electricity": "blue bronze air",
    "fire": "brass gold red fire",
}
_LINES = ("black", "blue", "brass", "bronze", "copper")  # the other dragons breathe cones


class Path(NamedTuple):
    name: str  # "draconic bloodline"
    taken_by: str
    words: tuple[str, ...]  # that stand with its name, such as a dragon's color


@derived
def paths(stats: Stats) -> list[Path]:
    sheet, found = stats.sheet, []
    classes = {kind: next((each for each in names if each in sheet.classes), "") for kind, names in _TAKEN_BY.items()}
    if not any(classes.values()):
        return []
    named = [(kind, words) for text in sheet.special for words, kind in _NAME_FIRST.findall(text.lower())]
    lists = [note for note in sheet.notes if _LISTS.match(note)]  # a block names them after its spells
    named += [each for text in (*sheet.special, *lists) for each in _KIND_FIRST.findall(text.lower())]
    for kind, text in named:
        words = tuple(re.findall(r"\w+", text))
        known = [name for word in words if (name := f"{word} {kind}") in stats.rules[FEATURES]]
        found += [Path(name, classes[kind], words) for name in known if classes[kind]]
    return found


def _key_of(stats: Stats, name: str) -> str:
    return next(iter(stats.rules[CLASSES][name].key), "cha") if name else "cha"


def _energy(words: tuple[str, ...]) -> Entry:
    for energy, kinds in _ENERGIES.items():
        for word in set(words) & set(kinds.split()):
            return {"type": energy} | (
                {"shape": "line", "feet": 60} if word in _LINES else {"shape": "cone", "feet": 30}
            )
    return {}


@rule.defines(GRANTS, "paths")
def of_its_paths(stats: Stats) -> Iterator[tuple[str, Entry]]:
    """`claws (bloodline)` is called claws. A block that counts a power among its spell-like abilities has it too."""
    for path in paths(stats):
        values = {"rank": f"{{{path.taken_by}}}", "key": f"{{{_key_of(stats, path.taken_by)}}}"}
        for power, due in stats.rules[FEATURES][path.name].items():
            if due <= stats.sheet.classes[path.taken_by]:
                wanted = "type" in stats.rules[ABILITIES][power].needs or power.startswith("claws")
                energy = _energy(path.words) if wanted and path.taken_by == "sorcerer" else {}
                yield power.partition(" (")[0], {"like": power, "values": values | energy}
    for name in stats.sheet.powers if paths(stats) else ():
        if re.search(_KINDS, name) and any(_names(name, path) for path in paths(stats)):
            yield name, {"like": "a path"}
    for name in stats.sheet.daily if _granting_class(stats) else ():
        for like in (name, *(f"{name} ({kind})" for kind in _TAKEN_BY)):
            if like in stats.rules[ABILITIES] and _is_granted(stats, like):
                yield name, {"like": like, "values": _printed(stats, name)}


def _names(text: str, path: Path) -> bool:
    """Whether an entry of `special` only names it, as `fire domain` or `domains`."""
    return {word.removesuffix("s") for word in text.split()} <= {word.removesuffix("s") for word in path.name.split()}


def _printed(stats: Stats, name: str) -> Entry:
    """Its figures among a block's spell-like abilities, until the creature outgrows their caster level."""
    level = stats.sheet.classes[_granting_class(stats)]
    for each in listings_of(stats, name):
        if (each.caster_level or 0) >= level:
            from tablelaw.sheets.powers.figures import read_figures  # its patterns are slow to compile

            figures = read_figures(name, "", f"({each.spell.variant})").values | {"dc": each.spell.dc}
            return {key: figures[key] for key in ("dice", "type", "dc") if figures.get(key)}
    return {}


def _is_granted(stats: Stats, name: str) -> bool:
    like = stats.rules[ABILITIES][name].like
    return like == "a granted power" or (bool(like) and _is_granted(stats, like))


def _granting_class(stats: Stats) -> str:
    classes = stats.sheet.classes
    had = [name for names in (*_TAKEN_BY.values(), ("oracle",)) for name in names if name in classes]
    return max(had, key=classes.__getitem__, default="")


rule.defines(NUMBERS, "granting_level")(
    lambda who: who.sheet.classes.get(_granting_class(who.stats)) or who.stats["level"]
)
rule.defines(NUMBERS, "granting_mod")(lambda who: who.stats[f"mod.{_key_of(who.stats, _granting_class(who.stats))}"])
rule.defines(NUMBERS, "melee_mod")(lambda who: who.stats[f"mod.{melee_ability(who.stats)}"])
