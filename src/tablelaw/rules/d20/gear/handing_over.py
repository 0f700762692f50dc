"""Taking an item off a creature's sheet and putting it on another's, with its wear and its charges."""

import re
from collections.abc import Iterable
from itertools import count as counting
from typing import Any, NamedTuple

from msgspec.structs import replace

from tablelaw.dice import parse
from tablelaw.engine.state.creature import Creature
from tablelaw.errors import Refusal
from tablelaw.rules.d20.attack.weapons import weapons
from tablelaw.rules.d20.gear.outfitting import outfitter
from tablelaw.rules.d20.gear.wearing import take_off
from tablelaw.rules.d20.magic.repertoire.carried import carried_title, stated_caster_level
from tablelaw.sheets.sheet import Attack
from tablelaw.text import pick, slug

PLACES = ("armor", "shield")
_CONSUMABLES = {"wand": "wands", "potion": "potions"}
_RANGED = "ranged, "  # where its name does not tell
_SPARE = re.compile(r" #[0-9]+$")
_WITH_DICE = re.compile(r"([^(]+?) \(((?:ranged, )?(?:[0-9]{1,2}d[0-9]|explode).*)\)")


class Item(NamedTuple):
    place: str  # armor, shield, weapon, wand, potion or pack
    name: str  # a wand's or a potion's is its spell
    number: int = 1  # a wand's charges when full, or how many potions
    wear: int = 0  # HP lost, or charges used
    cracks: int = 0  # HP lost by a wand

    @property
    def pool(self) -> str:
        if self.place in PLACES:
            return f"item.{self.place}"
        return f"{'item' if self.place == 'weapon' else self.place}.{slug(self.name)}"

    @property
    def hp_pool(self) -> str:
        return f"item.{slug(self.title)}" if self.place in _CONSUMABLES else self.pool

    @property
    def title(self) -> str:
        return carried_title(self.place, self.name) if self.place in _CONSUMABLES else self.name


def _consumables(text: str) -> dict[str, Any]:
    from tablelaw.sheets.blocks.sections.gear import read_consumables  # here and below: the readers are slow to import

    return read_consumables([text])


def _with_caster_level(spell: str, lines: Iterable[str]) -> str:
    """A caster level in a line of gear goes into the name, so that it follows the item."""
    stated = stated_caster_level(lines)
    return f"{spell} (cl {stated})" if stated else spell


def described(text: str) -> Item:
    """A new item, from the words of a gear list."""
    found = _consumables(text)
    for place, field in _CONSUMABLES.items():
        for spell, number in found[field].items():
            return Item(place, _with_caster_level(spell, [text]), number)
    return Item("pack", text)


def _change(who: Creature, **fields: Any) -> None:
    who.sheet = replace(who.sheet, **fields)
    who.bind(who.stats.rules)


def _in_use(who: Creature) -> list[Item]:
    sheet, stats = who.sheet, who.stats
    items = [Item(*each) for each in outfitter(who).worn(stats).items()]
    items += [Item("weapon", each.name) for each in weapons(stats.base) if outfitter(who).can_leave(stats, each)]
    items += [Item(place, *each) for place, field in _CONSUMABLES.items() for each in getattr(sheet, field).items()]
    return items


def _repeats(who: Creature, entry: str, item: Item) -> bool:
    """A stat block's gear line also lists what it wears and wields."""
    if who[f"stowed.{slug(entry)}"] or (who.sheet.ac is None and item.place in PLACES):
        return False
    if item.place in PLACES:
        return slug(entry) == slug(item.name) or outfitter(who).is_same_armor(entry, item.name)
    if item.place == "weapon":
        return slug(entry).replace("masterwork", "mwk").startswith(slug(item.name).replace("masterwork", "mwk"))
    return item.name in _consumables(entry)[_CONSUMABLES[item.place]]


def belongings(who: Creature) -> dict[str, Item]:
    """By what they are called."""
    used = _in_use(who)
    packed = [Item("pack", entry) for entry in who.sheet.gear if not any(_repeats(who, entry, each) for each in used)]
    found: dict[str, Item] = {}
    for item in dict.fromkeys((*used, *packed)):
        title = f"spare {item.title}" if item.title in found else item.title
        found[title] = item._replace(wear=-who.tally.get(item.pool, 0))
    return found


def find_item(who: Creature, typed: str, *, packed_first: bool = False) -> Item:
    """By its name or any word of it; `armor` and `shield` are those that it wears."""
    known = belongings(who)
    for item in known.values():
        if item.place in PLACES and item.place == slug(typed):
            return item
    fitting = [item for title, item in known.items() if slug(typed) and f"-{slug(typed)}" in f"-{slug(title)}"]
    supplies = [line for item in fitting for line in outfitter(who).supply_of(who, item.name) if line != item.name]
    fitting = [item for item in fitting if item.name not in supplies]
    fitting = [item for item in fitting if (item.place == "pack") == packed_first] or fitting
    return fitting[0] if len(fitting) == 1 else known[pick(typed, known, f"item of {who.name}'s called")]


def take(who: Creature, item: Item, number: int = 1) -> Item:
    """What comes off the sheet: a wand, so many potions, or something for the pack."""
    sheet = who.sheet
    if item.place == "potion" and number > who[item.pool]:
        raise Refusal(f"{who.name} has {who[item.pool]} of the {item.title}, not {number}.")
    if item.place == "pack":
        at, left_over = sheet.gear.index(item.name), outfitter(who).as_left(who, item.name)
        if sheet.gear.count(item.name) == 1:
            take_off(who, item.name)
        who[item.pool] = who[f"stowed.{slug(item.name)}"] = 0
        _change(who, gear=sheet.gear[:at] + sheet.gear[at + 1 :])
        return item._replace(name=_SPARE.sub("", left_over))
    lines = [entry for entry in sheet.gear if _repeats(who, entry, item)]
    if item.place != "potion" or number == who[item.pool]:
        loose = [each for line in lines for each in outfitter(who).loose_in(who, line)]
        _change(who, gear=(*(entry for entry in sheet.gear if entry not in lines), *loose))
    who.tally.pop(item.pool, None)
    if item.place in PLACES:
        outfitter(who).wear(who, item.place, None)
        return item._replace(place="pack")
    if item.place == "weapon":
        return Item("pack", _disarm(who, item.name), wear=item.wear)
    field, left = _CONSUMABLES[item.place], item.number - item.wear - number if item.place == "potion" else 0
    _change(who, **{field: {name: n for name, n in (getattr(sheet, field) | {item.name: left}).items() if n}})
    name = _with_caster_level(item.name, lines)
    cracks = -who.tally.pop(item.hp_pool, 0)
    return Item("potion", name, number) if item.place == "potion" else item._replace(name=name, cracks=cracks)


def stow(who: Creature, item: Item) -> Item:
    """Put on the sheet what `take` or `described` gave."""
    if item.place == "pack":
        names = (f"{item.name} #{number}" if number > 1 else item.name for number in counting(1))
        item = item._replace(name=next(name for name in names if slug(name) not in map(slug, who.sheet.gear)))
        _change(who, gear=(*who.sheet.gear, item.name))
        who[item.pool], who[f"stowed.{slug(item.name)}"] = -item.wear, 1
        return item
    field = _CONSUMABLES[item.place]
    held = {name: number for name, number in getattr(who.sheet, field).items() if slug(name) != slug(item.name)}
    left = who[item.pool] + item.number - item.wear
    _change(who, **{field: held | {item.name: max(left, item.number)}})
    who[item.pool] = left
    if item.cracks:
        who.tally[item.hp_pool] = min(-item.cracks, who.tally.get(item.hp_pool, 0))
    return item


def put_on(who: Creature, item: Item) -> bool:
    """Wear or wield something from the pack, in place of its like; or say that it is no such thing."""
    dice, place = _WITH_DICE.fullmatch(_SPARE.sub("", item.name)), outfitter(who).place_of(item.name)
    if dice:
        new = Item("weapon", dice[1])
    elif place:
        new = Item(place, _SPARE.sub("", item.name))
    else:
        return False
    take(who, item)
    for old in belongings(who).values():
        if old.pool == new.pool:
            stow(who, take(who, old))
    if dice:
        _arm(who, dice[1], dice[2])
    else:
        outfitter(who).wear(who, new.place, new.name)
    who.tally[new.pool] = -item.wear
    return True


def _disarm(who: Creature, name: str) -> str:
    """The weapon in words, without its wielder's bonuses."""
    from tablelaw.sheets.lines.attack_effects import write_effect

    sheet = who.sheet
    weapon = next(each for each in weapons(who.stats) if each.name == name)
    attack, reach = weapon.attack, _RANGED * (weapon.ranged and not outfitter(who).is_ranged(who.stats, name))

    def without(attacks: tuple[Attack, ...]) -> tuple[Attack, ...]:
        fewer = [replace(each, count=each.count - 1) if each.name == name else each for each in attacks]
        return tuple(each for each in fewer if each.count)

    _change(who, melee=without(sheet.melee), ranged=without(sheet.ranged), multiattack=without(sheet.multiattack))
    who.remove(f"dropped {name.lower()}")
    dice = parse(attack.damage or "0")
    effect = write_effect(replace(attack, damage=dice.plus(dice.count - dice.minimum).text))
    return f"{name} ({reach}{effect})" if dice.count or effect.startswith("explode") else name


def _arm(who: Creature, name: str, effect: str) -> None:
    from tablelaw.sheets.lines.attacks import parse_attacks

    stats, ranged = who.stats.base, effect.startswith(_RANGED) or outfitter(who).is_ranged(who.stats, name)
    bare = parse_attacks(f"{name} +0 ({effect.removeprefix(_RANGED)})", ranged)[0]
    attack = outfitter(who).fitted(stats, bare, ranged)
    field = "ranged" if ranged else "melee"
    _change(who, **{field: (attack, *(replace(each, routine=each.routine + 1) for each in getattr(who.sheet, field)))})


def draw(who: Creature, name: str) -> None:
    """Make a weapon's routine the first of its line, which `attack` then uses."""

    def first(attacks: tuple[Attack, ...]) -> tuple[Attack, ...]:
        routine = next((each.routine for each in attacks if each.name == name), None)
        return tuple(sorted(attacks, key=lambda each: (each.routine != routine, each.name != name)))

    _change(who, melee=first(who.sheet.melee), ranged=first(who.sheet.ranged))
