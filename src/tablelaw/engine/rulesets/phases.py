"""Names for `order=`. Within one phase, rules take their turns in the order of their names."""

from enum import IntEnum


class Phase(IntEnum):
    """When a hook runs in its step. With no phase it is part of the step's MAIN work."""

    FIRST = -100  # overrides, which the rest must find in place
    EARLIER = -20  # what the early ones rest on
    EARLY = -10  # what the main work rests on
    MAIN = 0
    LATE = 10  # what follows from the main work
    LATER = 20  # what follows from the late ones
    LAST = 100  # what has to see the final result


class Layer(IntEnum):
    """When a part goes into a stat. With no layer it is an ordinary BONUS."""

    BASE = -10
    BONUS = 0
    ADJUSTED = 10  # changes to what the base and the bonuses came to
    MULTIPLIED = 50
    AFTER_EFFECTS = 100  # the effects' modifiers are in
    FINAL = 110


class Section(IntEnum):
    """Where figures stand on a sheet."""

    HEADING = 0
    REWARDS = 2
    STAMINA = 9
    HEALTH = 10
    DEFENSE = 19
    ARMOR_CLASS = 20
    TACTICS = 25
    ARMOR = 30
    RESISTANCES = 35
    CHECKS = 40
    OTHER = 50
    ATTACKS = 60
    TRADITION = 64
    RESOURCES = 65
    POWERS = 70
    ITEMS = 72
    SCORES = 80
