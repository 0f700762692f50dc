"""A witch's patron adds a spell to her list at each even level. A sheet names it in `special`, as `agility patron`."""

import re
from collections.abc import Iterator

from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats, derived
from tablelaw.rules.abilities.powers import GRANTS, Entry
from tablelaw.rules.d20.magic.spellbook import ADDED_TO_LISTS, key_of
from tablelaw.toml_text import CONTENT

rule = Rule("patrons", __doc__, only_with=["class-features", "casting"])
PATRONS = Book("patrons", tuple[str, ...], large=True)
rule.fills(PATRONS, CONTENT / "pf1/patrons.toml")


@rule.owns(ADDED_TO_LISTS)
@derived
def patron_spells(stats: Stats) -> dict[str, dict[str, int]]:
    sheet = stats.sheet
    if not (level := sheet.classes.get("witch")):
        return {}
    said = " ; ".join((*sheet.special, *sheet.notes)).lower()
    words = [*re.findall(r"(\w+) patron\b", said), *re.findall(r"\bpatron(?: spells)?:? \(?(\w+)", said)]
    spells = next((stats.rules[PATRONS][word] for word in words if word in stats.rules[PATRONS]), ())
    return {key_of(name): {"witch": rank} for rank, name in enumerate(spells[: level // 2], 1)}


@rule.defines(GRANTS, "patrons")
def as_played(stats: Stats) -> Iterator[tuple[str, Entry]]:
    for name in stats.sheet.powers:
        if "patron" in name and patron_spells(stats):
            yield name, {"like": "a patron"}
