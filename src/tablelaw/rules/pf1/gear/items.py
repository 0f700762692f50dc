"""An item is broken at half its hit points or less, and destroyed at 0.

Broken armor or a shield gives half its bonus, and twice its check penalty. A broken weapon is -2 on attacks and
damage, and its critical is 20/x2. An item's HP double for each size above Medium, and halve for each below.
"""

from collections.abc import Collection, Iterator

from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.narration import veil
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.state.stats import Stats, Sum, derived
from tablelaw.engine.table import Table
from tablelaw.rules.core.steps import ENLIST
from tablelaw.rules.core.story.news import tell_conditions
from tablelaw.rules.d20.attack.weapons import in_hand, in_sight, weapons
from tablelaw.rules.d20.scores import size_step
from tablelaw.sheets.lines.armor import Armor, find_armor
from tablelaw.text import pick, slug

rule = Rule(
    "items",
    __doc__,
    needs=["abilities"],
    rulings=["Armor that a block names nowhere is taken for mundane steel with 5 HP for each point of its bonus."],
)
rule.declares(stats=["armor_training"])
rule.fills(STATS, {"armor-training": "armor_training"})


@derived
def worn(stats: Stats) -> dict[str, Armor]:
    """Its `armor` and its `shield`, if it has them."""
    sheet, found = stats.sheet, {}
    for place, named in (("armor", sheet.armor), ("shield", sheet.shield)):
        item, printed = find_armor(named) if named else None, sheet.ac_parts.get(place, 0)
        if item is None and printed > 0:
            item = Armor(named or place, "shield" if place == "shield" else "medium", printed, None, 0, 10, 5 * printed)
        if item and "melded" not in stats.flags:
            found[place] = item
    return found


@derived
def breakable(stats: Stats) -> dict[str, tuple[str, int, int]]:
    """By pool: each item's name in conditions, its hardness, and its HP in the core rulebook at Medium size."""
    found = {f"item.{place}": (place, each.hardness, each.hp) for place, each in worn(stats).items() if each.hp}
    for weapon in weapons(stats.base):
        attack = weapon.attack
        if weapon.made and attack.item_hp:
            stats_of = (attack.hardness + 2 * attack.enhancement, attack.item_hp + 10 * attack.enhancement)
            found[f"item.{slug(attack.name)}"] = (attack.name.lower(), *stats_of)
    return found | {f"item.wand-of-{slug(spell)}": (f"wand of {spell}", 5, 5) for spell in stats.sheet.wands}


def pick_item(table: Table, target: Creature, typed: str, items: Collection[str]) -> str:
    """One of these items of another's, as far as whoever names it can see them."""
    places = {name: place for place, item in worn(target.stats).items() for name in (place, item.name)}
    seen = {each.name: each.name.lower() for each in in_hand(target)} | places
    named = in_sight(table, target, typed, {name: item for name, item in seen.items() if item in items})
    return pick(named, items, f"item of {target.name}'s called")


@rule.derives("item")
def item_hit_points(stats: Stats, total: Sum) -> None:
    if item := breakable(stats).get(f"item.{total.detail}"):
        total.add(max(1, int(item[2] * 2.0 ** size_step(stats))), "for its kind and size")


def worn_bonus(stats: Stats, place: str) -> int:
    """What the armor or the shield gives in its present state."""
    item = worn(stats).get(place)
    if item is None or f"destroyed {place}" in stats.flags:
        return 0
    bonus = stats.sheet.ac_parts.get(place, item.bonus)
    return bonus // 2 if f"broken {place}" in stats.flags else bonus


@rule.derives("armor_check")
def check_penalty(stats: Stats, total: Sum) -> None:
    for place, item in worn(stats).items():
        total.add(item.check * (2 if f"broken {place}" in stats.flags else 1), item.name)
    if "armor" in worn(stats):
        total.add(min(stats["armor_training"], -worn(stats)["armor"].check), "armor training")


@rule.derives("dr")
def adamantine_armor(stats: Stats, total: Sum) -> None:
    armor = worn(stats).get("armor")
    if armor and armor.material == "adamantine" and worn_bonus(stats, "armor"):
        total.add({"light": 1, "medium": 2, "heavy": 3}.get(armor.category, 0), armor.name)


@rule.on(ENLIST, when=breakable)
def mark_damage(table: Table, who: Creature) -> None:
    states = []
    for pool, (name, _, _) in breakable(who.stats).items():
        if 2 * who[pool] <= who.stats[pool]:
            states.append(f"{'broken' if who[pool] > 0 else 'destroyed'} {name}")
    who.keep(rule.name, *states)


def wear(table: Table, who: Creature, pool: str, amount: int) -> int:
    """Take HP from an item, and say how many it had to lose. The caller tells of the damage, and of what broke."""
    lost = who.lose(pool, amount)
    if -2 * who.tally[pool] >= who.stats[pool]:
        mark_damage(table, who)
    return lost


def damage_item(table: Table, who: Creature, pool: str, amount: int, name: str) -> None:
    before = who.stats.conditions
    lost = wear(table, who, pool, amount)
    if table.listening:
        table.tell(f"{who.name}'s {name} takes {veil(who, f'{lost} damage', 'the blow')}.", who)
        tell_conditions(table, who, before)


@rule.shows(Section.ARMOR)
def show(who: Creature) -> Iterator[Figure]:
    yield from (Figure(f"{place}_hp", "", None) for place in ("armor", "shield"))
    for pool, (name, _, _) in breakable(who.stats).items():
        if item := worn(who.stats).get(name):
            whole = max(0, who[pool])
            yield figures.pool(who, pool, item.name, key=f"{name}_hp", value=whole, brief=who[pool] < who.stats[pool])
        else:
            label, spell = name if who.tally.get(pool) else "", name.removeprefix("wand of ")
            key = f"{'weapon' if spell == name else 'wand'}_hp.{slug(spell)}"
            yield figures.pool(who, pool, label and label + " HP" * (spell != name), key=key, value=max(0, who[pool]))
