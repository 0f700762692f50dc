"""What a creature can do with its turn in an unattended fight, and what on its sheet is left out."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from tablelaw.engine.commands import Command
from tablelaw.engine.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.catalog import known_rules
from tablelaw.rules.core.harm import ENERGY
from tablelaw.rules.core.immunities import plain_word
from tablelaw.rules.d20.magic.menu import Magic, menu
from tablelaw.rules.d20.magic.potions import Drink
from tablelaw.sheets.phrases import split, unbracketed

CROWD = 3  # the most creatures that one action is aimed at

# The lines of a stat block that matter in a fight, and that a sheet keeps only as notes.
_NOTED = re.compile(r"(?:(aura|weakness)(?:e?s)?|melee|ranged|multiattack|attacks)\b[ :.-]*(.*)", re.IGNORECASE)
_FILLERS = frozenset(["vulnerable", "vulnerability", "vulnerabilities", "to", "and", "or", "damage"])

# Abilities that the rules apply by themselves or the tactics use, and those that a sheet's totals already hold.
_COUNTED = frozenset(
    [
        "amorphous",
        "combat reflexes",
        "diehard",
        "dodge",
        "evasion",
        "extra rage",
        "extra resolve",
        "ferocity",
        "great fortitude",
        "greater spell penetration",
        "greater weapon focus",
        "greater weapon specialization",
        "improved critical",
        "improved evasion",
        "improved initiative",
        "improved natural armor",
        "improved natural attack",
        "improved unarmed strike",
        "improved uncanny dodge",
        "iron will",
        "lightning reflexes",
        "multiattack",
        "orc ferocity",
        "power attack",
        "shield focus",
        "sneak attack",
        "spell penetration",
        "toughness",
        "two-weapon fighting",
        "uncanny dodge",
        "weapon finesse",
        "weapon focus",
        "weapon specialization",
    ]
)


class Move(Struct, frozen=True):
    name: str
    command: Callable[..., Command]  # takes `name` and `targets`
    targets: int = 1
    full: bool = False  # it takes the whole turn
    area: bool = False  # it harms each of its targets
    pool: str = ""  # that pays for it
    cost: int = 0


def attacks(table: Table, who: Creature, with_points: bool) -> Iterator[Move]:
    """Those that cost nothing come first."""
    if attack := table.rules.commands.get("attack"):
        fields = attack.__struct_fields__
        namers = [namer for rule in table.rules.active.values() for kind, namer in rule.namers if kind == "weapon"]
        for weapon in dict.fromkeys(name for namer in namers for name in namer(who)):
            ways = {weapon: partial[Command](attack, weapon=weapon)}
            if "power_attack" in fields and who.sheet.has("power attack"):
                ways[f"{weapon} with Power Attack"] = partial(ways[weapon], power_attack=True)
            for name, way in ways.items():
                if "full" in fields:
                    yield Move(name, partial(way, full=True), CROWD, full=True)
                yield Move(name, way)
                if "damage_stack" in fields and with_points:
                    yield Move(f"{name} (stacked)", partial(way, damage_stack="best"), pool="resolve", cost=1)
    for magic in sorted(menu(table, who), key=lambda each: bool(each.pool)):
        if not magic.heals and not isinstance(magic.command, Drink):
            most = 1 if magic.shared else min(CROWD, magic.targets)
            cast = partial(replace, magic.command)
            yield Move(name_of(magic), cast, most, area=most > 1, pool=magic.pool, cost=magic.cost)


def cures(table: Table, who: Creature) -> list[Magic]:
    """The strongest first."""
    return sorted((magic for magic in menu(table, who) if magic.heals), key=lambda magic: -magic.mean)


def casts_freely(table: Table, who: Creature) -> bool:
    return not who.sheet.slots and any(not magic.pool for magic in menu(table, who))


def casts_from_slots(table: Table, who: Creature) -> bool:
    return any(magic.pool.startswith("slot.") for magic in menu(table, who))


def name_of(magic: Magic) -> str:
    given = magic.command
    return f"potion of {given.potion}" if isinstance(given, Drink) else "wand of " * given.wand + given.spell


def left_out(table: Table, who: Creature) -> list[str]:
    """For a rested creature."""
    sheet, used = who.sheet, {name_of(magic) for magic in menu(table, who)}.union(who.sheet.rerolls)
    plug_ins = [table.rules.active[name] for name in table.rules.active.keys() - known_rules().keys()]
    described = " ".join(f"{rule.summary} {rule.text}" for rule in plug_ins).lower()
    abilities = (*sheet.feats, *sheet.teamwork_feats, *sheet.rank_feats, sheet.history_feat, *sheet.special)
    stems = {each: each.partition("(")[0].strip().lower() for each in abilities if each}
    found = [each for each, stem in stems.items() if stem not in _COUNTED and stem not in described]
    known = {*stems.values(), *_COUNTED}
    found += [name for stem, name in _noted(table, who) if stem not in known and stem not in described]
    found += [rider for attack in (*sheet.melee, *sheet.ranged) for rider in attack.riders]
    powers = [*sheet.spells, *sheet.daily, *sheet.uses, *sheet.toggles, *sheet.boosts]
    powers += [
        f"{item} of {name}" for item, names in (("wand", sheet.wands), ("potion", sheet.potions)) for name in names
    ]
    found += [name for name in powers if name not in used and name != "rage"]
    found += [sheet.sin.gift] if sheet.sin and sheet.sin.gift not in used and table.rules.has("sins") else []
    found += ["healing"] if "healing" in (*sheet.ratings, *sheet.cp, *sheet.links) else []
    return list(dict.fromkeys(found))


def _noted(table: Table, who: Creature) -> Iterator[tuple[str, str]]:
    """Auras, unread attacks, and weaknesses that the rules do not apply: each in bare words, and as it is listed."""
    applied = {kind for kind in who.sheet.vulnerable if plain_word(kind) in ENERGY and table.rules.has("resistance")}
    unmentioned = set(who.sheet.vulnerable) - applied
    for match in filter(None, map(_NOTED.match, who.sheet.notes)):
        kind = (match[1] or "attack").lower()
        for entry in split(match[2]):
            stem = unbracketed(entry).lower().strip(" .")
            words = set(re.findall(r"\w+", stem)) - _FILLERS
            if kind == "weakness":
                unmentioned = {each for each in unmentioned if each not in stem}
            if words and not (kind == "weakness" and words <= {*" ".join(applied).split()}):
                # "Aura fire" is no match for a plug-in or an ability that merely speaks of fire.
                name = stem if kind in stem or "vulnerab" in stem else f"{stem} ({kind})"
                yield (f"{stem} {kind}" if len(words) == 1 and name != stem else stem), name
    for kind in sorted(unmentioned):
        yield (f"vulnerable to {kind}",) * 2
