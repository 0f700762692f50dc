"""The classes' tables of spells a day."""

from msgspec import Struct

from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.ruleset import Ruleset


class SlotTable(Struct, frozen=True, forbid_unknown_fields=True):
    by_level: tuple[tuple[int, ...], ...]  # for each class level, the slots of each spell level from 1


SLOTS = Book("slots", SlotTable)


def usual_slots(rules: Ruleset, table: str, class_level: int, modifier: int) -> dict[int, int]:
    """By spell level, with the bonus spells for a high casting ability."""
    rows = ((), *rules[SLOTS][table].by_level) if table else ((),)
    row = enumerate(rows[min(class_level, len(rows) - 1)][:9], 1)
    return {level: count + max(0, (modifier - level) // 4 + 1) for level, count in row}


def slots_gained(stated: dict[int, int], had: dict[int, int], has: dict[int, int]) -> dict[int, int]:
    """The stated slots, moved as far as the usual ones have."""
    # One over the table at every level is a domain's or a school's slot, which a new spell level has too.
    domain = bool(had) and all(stated.get(level, 0) == count + 1 for level, count in had.items())
    gained = {level: count - had.get(level, -domain) for level, count in has.items()}
    slots = stated | {level: stated.get(level, 0) + count for level, count in gained.items() if count}
    return dict(sorted(slots.items()))
