"""What a creature is immune to, in one spelling: as its sheet prints it, and as its abilities and effects give it."""

from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.state.stats import Stats, derived

IMMUNE = "immune to "  # begins the flag that gives an immunity
SPELLINGS = Book("immunities", tuple[str, ...])  # what an immunity covers besides itself
_ENDINGS = (" effects", " effect", " attacks", " damage", " energy", " spells")
_WHOLE = ("ability damage", "physical ability damage", "targeted effects", "single attacks")


def plain_word(printed: str) -> str:
    """`negative` is also written `negative energy`, `fear` `fear effects`, and `ooze traits` `ooze immunities`."""
    word, _, aside = printed.partition(" (")
    if "points" in aside and "hit points" not in aside:  # a spell's ward of so many points is no immunity
        return printed
    word = word.removeprefix("all ").replace(" immunities", " traits")
    for ending in _ENDINGS:
        word = word if word in _WHOLE else word.removesuffix(ending)
    return word


@derived
def immunities(stats: Stats) -> frozenset[str]:
    given = [flag.removeprefix(IMMUNE) for flag in stats.flags if flag.startswith(IMMUNE) and " if " not in flag]
    book, words = stats.rules[SPELLINGS], [plain_word(word) for word in (*stats.sheet.immune, *given)]
    for word in words:  # grows as it goes
        words += [covered for covered in book.get(word, ()) if covered not in words]
    return frozenset(words)
