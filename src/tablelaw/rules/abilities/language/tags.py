"""The words that a formula or a clause may use of a creature, a roll or some harm."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tablelaw.engine.abilities import Formula
from tablelaw.engine.rolls import Roll
from tablelaw.engine.rulesets.parts import Book, Glossary, Step
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, derived
from tablelaw.engine.table import Table
from tablelaw.rules.core.harm import Harm
from tablelaw.rules.core.immunities import IMMUNE, immunities
from tablelaw.sheets.sheet import SIZES
from tablelaw.text import slug

Facts = dict[str, Formula | bool]  # what is so of one roll or one harm, by tag

# Each declares a word that data may use, and says what it means. A name that ends in a dot declares all that begin so.
TAGS = Book("tags", str)
NUMBERS = Glossary[Callable[[Creature], int]]("a creature's numbers")
KINDS = Glossary[Callable[[Stats], Iterable[str]]]("what a creature is")  # each gives tags, such as its alignment's
GAME_POOLS = Glossary[str]("a game's own pools")  # that an ability may name, each with its tally


class Described(NamedTuple):
    roll: Roll
    facts: Facts


DESCRIBE = Step[Described]("describe a roll")


def size_of(stats: Stats) -> int:
    """0 for Medium, 1 for Large, -1 for Small."""
    return SIZES.index(size_now(stats)) - SIZES.index("medium")


def size_now(stats: Stats) -> str:
    """What an effect has made of it. The sheet's figures go by the sheet's size, and the effect states what changes."""
    size = stats.sheet.size
    if not (stats.effects and (grown := stats["category"])):
        return size
    return SIZES[max(0, min(len(SIZES) - 1, SIZES.index(size) + grown))]


@derived
def tags_of(stats: Stats) -> frozenset[str]:
    sheet = stats.sheet
    kinds = [word for listed in stats.rules[KINDS].values() for word in listed(stats)]
    proofs = [IMMUNE + word for word in immunities(stats)]
    return frozenset(map(slug, (sheet.type, *sheet.subtypes, sheet.size, *stats.flags, *kinds, *proofs)))


def pool_named(who: Creature, name: str) -> str:
    return who.stats.rules[GAME_POOLS].get(name) or f"use.{slug(name)}"


def of_creature(who: Creature, word: str) -> int:
    """A number of its, its level in a class, what is left of a pool, or whether it has a tag."""
    if number := who.stats.rules[NUMBERS].get(word):
        return number(who)
    if word.startswith("pool."):
        return who[pool_named(who, word.removeprefix("pool."))]
    if word.startswith("feat."):
        return who.sheet.has(word.removeprefix("feat.").replace("_", " "))
    return who.sheet.classes.get(word.replace("_", " ")) or slug(word) in tags_of(who.stats)


def roll_facts(table: Table, roll: Roll) -> Facts:
    facts: Facts = {"roll.die": roll.die, "roll.total": roll.total, "roll.success": bool(roll.success)}
    facts |= {f"roll.{word}": True for word in (roll.kind, roll.stat.partition(".")[2]) if word}
    facts |= {f"against.{slug(word)}": True for word in roll.descriptors}
    DESCRIBE.announce(table, Described(roll, facts))
    return facts


def harm_facts(harm: Harm) -> Facts:
    kinds = [*(harm.energy or ()), *harm.qualities, *["physical"] * bool(harm.qualities)]
    facts: Facts = {"dealt": harm.dealt, "harm.nonlethal": harm.nonlethal, "critical": harm.critical}
    facts["harm.amount"] = harm.physical + sum((harm.energy or {}).values())
    return facts | {f"harm.{slug(kind)}": True for kind in kinds if kind}
