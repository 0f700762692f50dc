"""What a spell is: data, with formulas in braces for whatever grows with the caster."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, Literal

from msgspec import ValidationError, to_builtins
from msgspec.structs import replace

from tablelaw.dice import parse
from tablelaw.engine.abilities import Ability, Data, Formula, Outcomes
from tablelaw.engine.rulesets.parts import Book, Slot
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.stats import Stats, derived
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.checking import SHAPES, Checker
from tablelaw.rules.abilities.language.formulas import names_in, whole, work_out
from tablelaw.rules.abilities.verbs.amounts import check_kinds
from tablelaw.rules.core.own_entries import among, check_parts
from tablelaw.rules.core.time.durations import check_span, read_span
from tablelaw.sheets.sheet import ABILITIES
from tablelaw.text import slug
from tablelaw.toml_text import converted

MAX_CASTER_LEVEL = 100
MAX_COUNT = 1_000
ENDLESS = ("permanent", "special")  # durations that no clock ends
CROWDS = ("area", "any")  # `any` can also be cast on a place or a thing, with no creature named
RANGES = {
    "personal": "",
    "touch": "5",
    "close": "{25 + 5*(cl/2)}",
    "medium": "{100 + 10*cl}",
    "long": "{400 + 40*cl}",
}


class Spell(Data, frozen=True):
    """Any text in it may hold formulas, such as `{cl, max 10}d6`."""

    level: int | None = None  # for a class that `levels` leaves out; otherwise the first there
    levels: Mapping[str, int] = {}  # by class list; with none, it is on every list
    up_to: int = 0  # the highest level that it can be cast at, if that varies
    from_level: Mapping[str, dict[str, Any]] = {}  # the keys that change at that level and above
    action: Literal["free", "immediate", "swift", "move", "standard", "full"] = "standard"
    time: str = ""  # to cast it, if that is a round or more
    targets: str = "1"  # how many at most, or "self", "area" or "any"
    harmless: bool = False  # it has no attack roll, save or spell resistance, and is the caster's unless aimed
    willing: bool = False  # it is harmless to an ally, and only others resist it
    hit_dice: str = ""  # that it affects in all, the fewest first
    descriptors: tuple[str, ...] = ()  # "fear", "mind-affecting": for immunities and bonuses on saves
    spares: tuple[str, ...] = ()  # creature types, and effects such as "shield", that are proof against it
    only: tuple[str, ...] = ()  # creature types
    attack: Literal["", "melee", "ranged"] = ""  # a touch attack
    to_hit: str = ""  # added to that
    bolts: str = ""  # how many rays or missiles the targets share
    touches: str = "1"  # how many melee touches one casting is good for
    sr: bool = True
    save: Literal["", "fort", "ref", "will"] = ""
    on_save: Literal["negates", "half", "partial"] = "negates"  # `partial` leaves the damage, and stops the rest
    dc: str = ""  # for one target, if that differs from `{dc}`
    save_in_do: bool = False  # `do` or `triggers` call for the save themselves
    damage: str = ""
    type: str = ""
    nonlethal: bool = False
    repeats: str = ""  # how many more rounds the damage comes
    healing: str = ""
    temp_hp: str = ""
    ability_damage: Mapping[str, str] = {}
    restores: str = ""  # ability damage
    duration: str = ""  # a span, or one of ENDLESS
    concentration: bool = False  # it lasts while its caster concentrates, up to any duration
    lingers: str = ""  # and this long after that
    dismissible: bool = False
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
    summons: str = ""  # a family of lists and a level, as "monster 3"
    follow_up: "Spell | None" = None  # what `use` can do while the spell lasts
    follow_ups: str = "1"  # how often; the spell ends with the last
    again: Literal["", "free", "move", "standard", "itself"] = ""  # it stays with its caster, who can `use` it again
    uses: str = ""  # how often in all, if that is limited
    weapon: Literal["", "made", "natural"] = ""  # it is cast on one, which carries its triggers
    note: str = ""  # what is left to the GM
    played: Literal["full", "partly", "text"] = "full"
    school: str = ""
    range: Formula = ""  # in feet, or one of RANGES
    shape: str = ""
    size: Formula = ""  # of the shape, in feet
    choices: tuple[str, ...] = ()  # for --at
    default: str = ""  # the choice, unless another is made
    # For what the keys above cannot say, in the vocabulary of abilities:
    if_: tuple[str, ...] = ()  # whoever fails it is not affected
    at_once: Outcomes = ()  # once it has got through
    do: Outcomes = ()  # after those; the effects that these apply end with the spell
    saved: Outcomes = ()  # after a successful save
    immune: tuple[str, ...] = ()  # these four are for the effect that it leaves
    triggers: tuple[Ability, ...] = ()
    ends: tuple[str, ...] = ()
    counts: dict[str, Formula] = {}

    @property
    def usual_level(self) -> int:
        return next(iter(self.levels.values()), 1) if self.level is None else self.level

    @property
    def span(self) -> str:
        return "" if self.duration in ENDLESS else self.duration

    @property
    def lasts(self) -> bool:
        return bool(self.duration or self.concentration)

    def at_level(self, level: int) -> "Spell":
        """As it is when cast at this level."""
        if not self.from_level:
            return self
        stated = to_builtins(self) | {"from_level": {}}
        for least in sorted(self.from_level):
            stated |= self.from_level[least] if int(least) <= level else {}
        return converted(stated, Spell)


SPELLS = Book("spells", Spell, large=True)

_SUFFIXED = re.compile(r"(.*)-(mass|greater|lesser|communal|improved|major|minor)")


def count(text: str, values: Mapping[str, int]) -> int:
    """A number of targets, bolts or rounds."""
    return max(0, whole(scaled(text, values)))


def scaled(text: str, values: Mapping[str, int]) -> str:
    for name in names_in(text):
        if name not in values:
            raise Refusal(f"A formula can use {', '.join(values)} and whole numbers, but not '{name}'.")
    return work_out(text, values.__getitem__)


@lru_cache(maxsize=1024)
def key_of(name: str) -> str:
    """What a spell's name is compared by: `Cure Light Wounds, Mass` and `mass cure light wounds (CL 9)` are one."""
    return _SUFFIXED.sub(r"\2-\1", slug(name.partition("(")[0]))


@derived
def _names_by_key(stats: Stats) -> dict[str, str]:
    return {key_of(name): name for name in stats.rules[SPELLS]}


# By key: the class lists that have a spell for this creature alone, and at what level.
ADDED_TO_LISTS: Slot[Callable[[Stats], dict[str, dict[str, int]]]] = Slot("spells added to a list", lambda stats: {})


def look_up(stats: Stats, name: str) -> Spell | None:
    book = stats.rules[SPELLS]
    plain = name.partition("(")[0].strip().lower()
    spell = book.get(name) or book.get(plain) or book.get(_names_by_key(stats.base).get(key_of(name), ""))
    added = stats.rules[ADDED_TO_LISTS](stats.base).get(key_of(name))
    return replace(spell, levels={**spell.levels, **added}) if spell and added else spell


def on_list(rules: Ruleset, class_list: str) -> list[str]:
    """The names of a class's spells."""
    book, own = rules[SPELLS], rules.config.books.get(SPELLS.name, {})
    shipped = [name for name in book.mentioning(f" {class_list} = ") if name not in own]
    return [*shipped, *(name for name in own if class_list in book[name].levels or not book[name].levels)]


@SPELLS.checks
def check_spell(rules: Ruleset, name: str, spell: Spell) -> None:
    """Refuse a spell that could not be resolved, for the weakest caster or the strongest."""
    for level in (1, MAX_CASTER_LEVEL):
        values = {"cl": level, "mod": 1, "spell_level": spell.usual_level, **dict.fromkeys(ABILITIES, 1)}
        amounts = (spell.damage, spell.healing, spell.temp_hp, spell.restores, spell.hit_dice)
        for dice in (*amounts, *spell.ability_damage.values()):
            if dice and parse(scaled(dice, values)).maximum < 0:
                raise Refusal(f"'{dice}' is negative.")
        for number in (spell.bolts, spell.repeats, spell.follow_ups, spell.touches, spell.uses, spell.targets):
            if number not in ("self", *CROWDS) and count(number, values) > MAX_COUNT:
                raise Refusal(f"The limit is {MAX_COUNT:,} targets, bolts or repeats.")
        for span in filter(None, (spell.span, spell.lingers)):
            check_span(scaled(span, values))
        read_span(scaled(spell.time, values) or "1r")
        for feet in (RANGES.get(str(spell.range), spell.range), spell.size):
            count(str(feet), values)
    check_parts(rules, (), (*spell.conditions, *spell.saved_conditions))
    lasting = {key: to_builtins(getattr(spell, key)) for key in ("modifiers", "flags", "triggers", "ends", "note")}
    checker = Checker(rules, dict.fromkeys(("dc", "mod", "spell_level"), 1))
    checker.outcome({"apply": "", **lasting})
    checker.clauses(spell.if_)
    checker.outcomes((*spell.at_once, *spell.do, *spell.saved))
    for formula in (spell.dc, spell.to_hit):
        checker.text(formula, lambda rules, sample: whole(sample))
    if spell.default:
        among(spell.default, spell.choices, "choice")
    if spell.again and not spell.lasts:
        raise Refusal("A spell that can be used again needs a duration.")
    if spell.shape:
        among(spell.shape, SHAPES, "shape")
    if spell.type:
        check_kinds(rules, spell.type)
    for ability in spell.ability_damage:
        among(ability, ABILITIES, "ability")
    if spell.damage and spell.healing:
        raise Refusal("A spell has damage or healing, and not both.")
    if not all(0 <= level <= 9 for level in (spell.usual_level, spell.up_to, *spell.levels.values())):
        raise Refusal("A spell's level is from 0 to 9.")
    if spell.follow_up:
        if not spell.duration:
            raise Refusal("A spell with a follow-up needs a duration.")
        check_spell(rules, name, spell.follow_up)
    for least in spell.from_level:
        among(least, list("0123456789"), "spell level")
    for least in spell.from_level:
        try:
            check_spell(rules, name, spell.at_level(int(least)))
        except ValidationError as error:
            raise Refusal(f"at from_level.{least}: {error}.") from None
