"""What a spell is: data, with formulas in braces for whatever grows with the caster."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from tablelaw.dice import parse
from tablelaw.engine.parts import Book
from tablelaw.engine.ruleset import Ruleset
from tablelaw.engine.stats import Stats, derived
from tablelaw.errors import Refusal
from tablelaw.rules.core.harm import ENERGY
from tablelaw.rules.core.own_entries import among, check_parts
from tablelaw.rules.core.time.durations import read_span
from tablelaw.sheets.sheet import ABILITIES, PHYSICAL
from tablelaw.text import plain_dashes, slug

MAX_CASTER_LEVEL = 100
MAX_COUNT = 1_000


class Spell(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Any text in it may hold formulas, such as `{cl, max 10}d6`."""

    level: int | None = None  # for a class that `levels` leaves out; otherwise the first there
    levels: Mapping[str, int] = {}  # by class list; with none, it is on every list
    action: Literal["free", "swift", "move", "standard", "full"] = "standard"
    targets: str = "1"  # how many at most, or "self", or "area"
    harmless: bool = False  # it has no attack roll, save or spell resistance, and is the caster's unless aimed
    descriptors: tuple[str, ...] = ()  # "fear", "mind-affecting": for immunities and bonuses on saves
    spares: tuple[str, ...] = ()  # creature types, and effects such as "shield", that are proof against it
    only: tuple[str, ...] = ()  # creature types
    attack: Literal["", "melee", "ranged"] = ""  # a touch attack
    bolts: str = ""  # how many rays or missiles the targets share
    sr: bool = True
    save: Literal["", "fort", "ref", "will"] = ""
    on_save: Literal["negates", "half", "partial"] = "negates"  # `partial` leaves the damage, and stops the rest
    damage: str = ""
    type: str = ""
    nonlethal: bool = False
    repeats: str = ""  # how many more rounds the damage comes
    healing: str = ""
    temp_hp: str = ""
    ability_damage: Mapping[str, str] = {}
    restores: str = ""  # ability damage
    duration: str = ""
    modifiers: tuple[str, ...] = ()
    once: Literal["", "attack", "save", "skill"] = (
        ""  # the next roll of this kind takes the modifiers, and ends the spell
    )
    conditions: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    saved_conditions: tuple[str, ...] = ()  # for 1 round, after a successful save
    save_ends: bool = False  # a new save at the end of each turn
    removes: tuple[str, ...] = ()  # conditions and spells
    trick: Literal["", "break", "disarm", "dispel", "stabilize"] = ""
    follow_up: "Spell | None" = None  # what `use` can do while the spell lasts
    follow_ups: str = "1"  # how often; the spell ends with the last
    note: str = ""  # what is left to the GM

    @property
    def usual_level(self) -> int:
        return next(iter(self.levels.values()), 1) if self.level is None else self.level


SPELLS = Book("spells", Spell)

_FORMULA = re.compile(r"\{([^{}]*)\}(?=(d[0-9])?)")
_BOUND = re.compile(r"\s*(min|max)\s+(-?[0-9]{1,6})\s*")
_SUFFIXED = re.compile(r"(.*)-(mass|greater|lesser)")


def work_out(text: str, values: Mapping[str, int], more_levels: int = 0) -> str:
    """Put numbers in place of formulas. `more_levels` lifts the cap on a number of dice by so many caster levels."""
    return _worked_out(text, tuple(values.items()), more_levels) if "{" in text else text


@lru_cache(maxsize=1024)
def _worked_out(text: str, known: tuple[tuple[str, int], ...], more_levels: int) -> str:
    values = dict(known)

    def number(found: re.Match[str]) -> str:
        sum_, *bounds = plain_dashes(found[1]).lower().split(",")
        value = _evaluate(sum_, values)
        for bound in map(_BOUND.fullmatch, bounds):
            if bound is None:
                raise Refusal(f"'{found[0]}' is no formula. Write one as {{1 + cl/3, max 5}}.")
            lift = (
                _evaluate(sum_, values | {"cl": more_levels}) - _evaluate(sum_, values | {"cl": 0}) if found[2] else 0
            )
            value = max(value, int(bound[2])) if bound[1] == "min" else min(value, int(bound[2]) + lift)
        return str(value)

    return _FORMULA.sub(number, text)


def _evaluate(sum_: str, values: Mapping[str, int]) -> int:
    def value(word: re.Match[str]) -> str:
        if word[0] not in values:
            raise Refusal(f"A formula can use {', '.join(values)} and whole numbers, but not '{word[0]}'.")
        return f"({values[word[0]]})"

    return parse(re.sub(r"[a-z]+", value, sum_)).maximum


def count(text: str) -> int:
    """A worked-out number of targets, bolts or rounds."""
    if not re.fullmatch(r"-?[0-9]{1,9}", text.strip() or "0"):
        raise Refusal(f"'{text}' is no number. Write a formula in braces, as {{cl/2}}.")
    return max(0, int(text.strip() or 0))


@lru_cache(maxsize=1024)
def key_of(name: str) -> str:
    """What a spell's name is compared by: `Cure Light Wounds, Mass` and `mass cure light wounds (CL 9)` are one."""
    return _SUFFIXED.sub(r"\2-\1", slug(name.partition("(")[0]))


@derived
def spells_by_key(stats: Stats) -> dict[str, Spell]:
    return {key_of(name): spell for name, spell in stats.rules[SPELLS].items()}


def look_up(stats: Stats, name: str) -> Spell | None:
    return spells_by_key(stats.base).get(key_of(name))


@SPELLS.checks
def check_spell(rules: Ruleset, name: str, spell: Spell) -> None:
    """Refuse a spell that could not be resolved, for the weakest caster or the strongest."""
    for level in (1, MAX_CASTER_LEVEL):
        values = {"cl": level, "mod": 1, **dict.fromkeys(ABILITIES, 1)}
        for dice in (spell.damage, spell.healing, spell.temp_hp, spell.restores, *spell.ability_damage.values()):
            if dice and parse(work_out(dice, values)).maximum < 0:
                raise Refusal(f"'{dice}' is negative.")
        for number in (spell.bolts, spell.repeats, spell.follow_ups, spell.targets):
            if number not in ("self", "area") and count(work_out(number, values)) > MAX_COUNT:
                raise Refusal(f"The limit is {MAX_COUNT:,} targets, bolts or repeats.")
        modifiers = [work_out(text, values) for text in spell.modifiers]
        check_parts(rules, modifiers, (*spell.conditions, *spell.saved_conditions), spell.flags)
        read_span(work_out(spell.duration, values) or "1r")
        work_out(spell.note, values)
    if spell.type:
        among(spell.type, (*ENERGY, *PHYSICAL), "type of damage")
    for ability in spell.ability_damage:
        among(ability, ABILITIES, "ability")
    if spell.damage and spell.healing:
        raise Refusal("A spell has damage or healing, and not both.")
    if not all(0 <= level <= 9 for level in (spell.usual_level, *spell.levels.values())):
        raise Refusal("A spell's level is from 0 to 9.")
    if spell.follow_up:
        if not spell.duration:
            raise Refusal("A spell with a follow-up needs a duration.")
        check_spell(rules, name, spell.follow_up)
