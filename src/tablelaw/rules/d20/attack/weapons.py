"""A creature's attacks as they stand now: the sheet's lines, with its effects worked in."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from tablelaw.dice import Dice, parse
from tablelaw.engine.abilities import Origin
from tablelaw.engine.rulesets.parts import Slot
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import Part, Stats, derived
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.d20.attack.natural import natural_attacks
from tablelaw.rules.d20.attack.properties import as_enchanted
from tablelaw.sheets.sheet import PHYSICAL, Attack
from tablelaw.text import pick, slug

ALIGNMENTS = ("good", "evil", "lawful", "chaotic")
ATTACKS_WITH = "attacks with "  # a flag, with the attacks after it
MELDED = "melded"  # the flag of one whose gear is part of its form
SHOOTING = "shooting"  # a tally, while the weapon that it last equipped is a ranged one
PLAIN_STRENGTH = Slot("whether Strength aims thrown weapons, and counts once whatever the grip", False)
_COUNTS_AS = {1: ("magic",), 3: ("cold iron", "silver"), 4: ("adamantine",), 5: ALIGNMENTS, 6: ("epic",)}


class Weapon(Struct, frozen=True, eq=False):
    attack: Attack  # as on the sheet
    ranged: bool
    bonuses: tuple[int, ...]  # none for one that hits without a roll
    dice: Dice | None
    damage_bonus: int = 0
    threat: int = 20
    multiplier: int = 2
    energy: tuple[str, ...] = ()  # the types that share its damage, if any of them is not physical
    qualities: frozenset[str] = frozenset()
    extra: tuple[tuple[Dice, str], ...] = ()
    index: int = 0
    held: bool = True
    spell: bool = False  # it passes armor and DR
    damage_parts: tuple[Part, ...] = ()  # what `damage_bonus` is made of
    origin: Origin | None = None  # if it is a spell's or a power's

    @property
    def name(self) -> str:
        return self.attack.name

    @property
    def made(self) -> bool:
        """It is an item, which can be dropped or broken."""
        return self.attack.grip not in ("natural", "unarmed") and bool(self.bonuses) and self.origin is None


def melee_ability(stats: Stats) -> str:
    """The one that is in its melee bonuses."""
    nimble = stats.sheet.has("weapon finesse") and stats.base["mod.dex"] > stats.base["mod.str"]
    return "dex" if nimble or stats.sheet.abilities.get("str", 10) is None else "str"


@derived
def melee_lines(stats: Stats) -> tuple[Attack, ...]:
    """The sheet's, unless they have melded with a form; and a routine for each effect that gives natural attacks."""
    lines = () if MELDED in stats.flags else stats.sheet.melee
    for flag in sorted(flag for flag in stats.flags if flag.startswith(ATTACKS_WITH)):
        base, routine = stats.base, max((each.routine + 1 for each in lines), default=0)
        given = natural_attacks(flag.removeprefix(ATTACKS_WITH), base["aim.melee"], base["mod.str"])
        lines += tuple(replace(each, routine=routine) for each in given)
    return lines


def strength_share(stats: Stats, attack: Attack) -> float:
    """How much of the Strength bonus goes to a weapon's damage."""
    if stats.rules[PLAIN_STRENGTH]:
        return float(attack.grip != "projectile")
    if attack.secondary:
        return 0.5
    if attack.grip == "projectile":
        return float(any(word in attack.name.lower() for word in ("composite", "sling")))
    naturals = sum(each.count for each in melee_lines(stats) if each.grip == "natural")
    return 1.5 if attack.grip == "two-handed" or (attack.grip == "natural" and naturals == 1) else 1


def strength_damage(modifier: int, share: float) -> int:
    return int(modifier * share) if modifier > 0 or not share else modifier


def counts_as(enhancement: int) -> list[str]:
    """Against DR."""
    return [word for plus, words in _COUNTS_AS.items() if enhancement >= plus for word in words]


def _qualities(stats: Stats, attack: Attack) -> Iterator[str]:
    yield from (*attack.types, *attack.properties)
    yield from counts_as(attack.enhancement)
    yield from (word for word in ALIGNMENTS if word in stats.sheet.subtypes)
    yield from (
        flag.removeprefix("strikes as ") for flag in stats.flags if re.fullmatch(r"strikes as (?!.* if ).+", flag)
    )
    if "mithral" in attack.properties:
        yield "silver"
    if attack.grip == "natural":
        needed = {word for dr in stats.sheet.dr for words in dr.bypass for word in words}
        yield from ("magic", "epic") if "epic" in needed else needed & {"magic"}


def _weapon(stats: Stats, attack: Attack, ranged: bool, index: int) -> Weapon:
    attack = as_enchanted(attack, hasted="extra-attack" in stats.flags)
    reach = "ranged" if ranged else "melee"
    broken = f"broken {attack.name.lower()}" in stats.flags
    share = 0 if attack.touch else strength_share(stats, attack)
    strength = strength_damage(stats["mod.str"], share) - strength_damage(stats.base["mod.str"], share)
    to_hit = stats[f"attack.{reach}"] - 2 * broken
    if ranged and attack.grip == "thrown" and stats.rules[PLAIN_STRENGTH]:
        to_hit += stats["mod.str"] - stats.base["mod.str"] - stats["mod.dex"] + stats.base["mod.dex"]
    parts = (*stats.parts(f"damage.{reach}"), Part(strength, "Str"), Part(-2 * broken, "broken"))
    return Weapon(
        attack,
        ranged,
        tuple(bonus + to_hit for bonus in attack.bonuses),
        parse(attack.damage) if attack.damage else None,
        sum(part.value for part in parts),
        20 if broken else attack.threat,
        2 if broken else attack.multiplier,
        () if set(attack.types) <= set(PHYSICAL) else attack.types,
        frozenset(_qualities(stats, attack)),
        tuple((parse(each.dice), each.type) for each in attack.extra),
        index,
        stats.flags.isdisjoint(f"{state} {attack.name.lower()}" for state in ("dropped", "destroyed")),
        damage_parts=parts,
    )


@derived
def weapons(stats: Stats) -> tuple[Weapon, ...]:
    """Melee, then ranged, then those of a Starfinder multiattack."""
    sheet = stats.sheet
    lines = [(each, False) for each in melee_lines(stats)]
    lines += [(each, True) for each in sheet.ranged if MELDED not in stats.flags]
    lines += [(each, each.grip in ("projectile", "thrown")) for each in sheet.multiattack]
    return tuple(_weapon(stats, attack, ranged, index) for index, (attack, ranged) in enumerate(lines))


@derived
def best_melee(stats: Stats) -> Weapon | None:
    """What it threatens with: the first of its highest bonus that is in hand. Untrained fists do not count."""
    trained = stats.sheet.has("improved unarmed strike") or "monk" in stats.sheet.classes
    ready = [each for each in weapons(stats) if each.held and each.bonuses and not each.ranged]
    armed = [each for each in ready if trained or each.attack.grip != "unarmed"]
    return max(armed, key=lambda each: each.bonuses[0], default=None)


@derived
def by_name(stats: Stats) -> dict[str, Weapon]:
    """A name that stands on several lines is `dagger`, `dagger 2` or `dagger ranged`."""
    found: dict[str, Weapon] = {}
    for weapon in weapons(stats):
        endings = ["", *[" ranged"] * weapon.ranged, *(f" {number}" for number in range(2, len(found) + 2))]
        found[next(name for ending in endings if (name := weapon.name + ending) not in found)] = weapon
    return found


def find_weapon(who: Creature, typed: str) -> Weapon:
    """By its name or any word of it; with no name, the first that is in hand."""
    return by_name(who.stats).get(typed) or _guess_weapon(who, typed)


def is_weapon(who: Creature, typed: str) -> bool:
    return any(f"-{slug(typed)}" in f"-{slug(name)}" for name in by_name(who.stats))


def _guess_weapon(who: Creature, typed: str) -> Weapon:
    all_of_them = weapons(who.stats)
    if not all_of_them:
        raise Refusal(f"{who.name} has no attack on the sheet.")
    if not typed:
        return next((weapon for weapon in all_of_them if weapon.held), all_of_them[0])
    names = by_name(who.stats)
    by_word = [name for name in names if f"-{slug(typed)}" in f"-{slug(name)}"]
    one_weapon = len({names[name].name for name in by_word}) == 1
    return names[by_word[0] if one_weapon else pick(typed, names, f"weapon of {who.name}'s called")]


def drop_weapon(table: Table, who: Creature, weapon: Weapon) -> None:
    if weapon.made and not who.has(f"dropped {weapon.name.lower()}"):
        who.add(Effect(f"dropped {weapon.name.lower()}", conditions=("dropped",)))
        table.tell(f"{who.name} drops the {weapon.name}.", who)


def in_hand(who: Creature) -> list[Weapon]:
    """The items of the first routine that it can still use."""
    held = [each for each in weapons(who.stats) if each.held and each.made]
    return [each for each in held if (each.ranged, each.attack.routine) == (held[0].ranged, held[0].attack.routine)]


def in_sight(table: Table, target: Creature, typed: str, seen: Mapping[str, str]) -> str:
    """The item of another's that was named. Of a foe's, a player can name only those `seen`, by a word of a name.

    The refusal is the same whatever else the foe carries.
    """
    if table.knows(target):
        return typed
    fitting = {item for name, item in seen.items() if slug(typed) and f"-{slug(typed)}" in f"-{slug(name)}"}
    if len(fitting) != 1:
        raise Refusal(f"Name one thing that {target.name} has in hand or wears, or ask the GM to aim at '{typed}'.")
    return fitting.pop()
