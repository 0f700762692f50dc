"""The classes' tables of spells a day, by which a sheet's slots grow with its level."""

# One word for each class level, and in it one digit for each spell level from 1. A 0 allows bonus spells alone.
_TABLES = {
    "wizard": "1 2 21 32 321 332 4321 4332 44321 44332 444321 444332 4444321 4444332 44444321 44444332 444444321 "
    "444444332 444444433 444444444",
    "sorcerer": "3 4 5 63 64 653 664 6653 6664 66653 66664 666653 666664 6666653 6666664 66666653 66666664 666666653 "
    "666666664 666666666",
    "bard": "1 2 3 31 42 43 431 442 543 5431 5442 5543 55431 55442 55543 555431 555442 555543 555554 555555",
    "paladin": "- - - 0 1 1 10 11 21 210 211 221 3210 3211 3221 3321 4321 4322 4332 4433",
    "adept": "1 1 2 20 21 21 32 320 321 321 332 3320 3321 3321 3332 33320 33321 33321 33332 33332",
}


def usual_slots(table: str, class_level: int, modifier: int) -> dict[int, int]:
    """By spell level, with the bonus spells for a high casting ability."""
    rows = ["", *_TABLES.get(table, "").replace("-", "").split(" ")]
    row = enumerate(map(int, rows[min(class_level, len(rows) - 1)]), 1)
    return {level: count + max(0, (modifier - level) // 4 + 1) for level, count in row}


def slots_gained(stated: dict[int, int], table: str, old: tuple[int, int], new: tuple[int, int]) -> dict[int, int]:
    """The stated slots, moved from one class level and modifier to the next."""
    had, has = usual_slots(table, *old), usual_slots(table, *new)
    # One over the table at every level is a domain's or a school's slot, which a new spell level has too.
    domain = bool(had) and all(stated.get(level, 0) == count + 1 for level, count in had.items())
    gained = {level: count - had.get(level, -domain) for level, count in has.items()}
    slots = stated | {level: stated.get(level, 0) + count for level, count in gained.items() if count}
    return dict(sorted(slots.items()))
