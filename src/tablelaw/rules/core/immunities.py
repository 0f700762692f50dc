"""What a creature is immune to, in one spelling: as its sheet prints it, and as its abilities and effects give it."""

from tablelaw.engine.parts import Book
from tablelaw.engine.stats import Stats, derived

IMMUNE = "immune to "  # begins the flag that gives an immunity
SPELLINGS = Book("immunities", tuple[str, ...])  # what a printed word stands for, where that is not itself


def plain_word(printed: str) -> str:
    """`negative` is also written `negative energy`, and `fear` `fear effects`."""
    for ending in (" effects", " effect", " attacks", " damage", " energy"):
        printed = printed if printed == "ability damage" else printed.removesuffix(ending)
    return printed


@derived
def immunities(stats: Stats) -> frozenset[str]:
    given = [flag.removeprefix(IMMUNE) for flag in stats.flags if flag.startswith(IMMUNE)]
    book = stats.rules[SPELLINGS]
    return frozenset(
        each for word in map(plain_word, (*stats.sheet.immune, *given)) for each in book.get(word, (word,))
    )
