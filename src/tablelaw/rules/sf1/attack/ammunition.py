"""Where a line of gear counts a weapon's rounds, as in `semi-auto pistol with 24 small arm rounds`, a shot uses one.

Charges are counted if the line also states the usage: `laser rifle with 2 batteries (20 charges each, usage 2)`.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.phases import Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, Sum, derived
from tablelaw.engine.table import Table
from tablelaw.rules.d20.attack.attacks import ARRANGE, Assault
from tablelaw.rules.d20.attack.weapons import weapons
from tablelaw.text import slug

rule = Rule(
    "sf1-ammunition",
    __doc__,
    only_with=["attacks"],
    rulings=[
        "All that is carried for a weapon is one store. Reloading, and what automatic fire uses besides, are the GM's."
    ],
)
_LOADED = re.compile(r"(?P<weapon>.+?) with (?P<count>\d{1,4}) (?P<what>.+)")
_SINGLE = re.compile(r"\b(rounds|shells|darts|arrows|mini-rockets|flechettes)\b")
_CHARGES, _USAGE = re.compile(r"(\d{1,4}) charges"), re.compile(r"\busage (\d{1,2})")


class Store(NamedTuple):
    unit: str
    carried: int
    usage: int


@derived
def _stores(stats: Stats) -> dict[str, Store]:
    """By the slug of each weapon."""
    stores = {}
    for line in filter(None, (_LOADED.fullmatch(each.lower()) for each in stats.sheet.gear)):
        count, what = int(line["count"]), line["what"]
        single, charges, usage = _SINGLE.search(what), _CHARGES.search(what), _USAGE.search(what)
        if single:
            stores[slug(line["weapon"])] = Store(single[1], count, int(usage[1]) if usage else 1)
        elif charges and usage:
            stores[slug(line["weapon"])] = Store("charges", count * int(charges[1]), int(usage[1]))
    return stores


@rule.derives("ammunition")
def carried(stats: Stats, total: Sum) -> None:
    if store := _stores(stats).get(total.detail):
        total.add(store.carried, "in its gear")


@rule.on(ARRANGE, order=Phase.LAST, when=_stores)
def fire(table: Table, assault: Assault) -> None:
    who = assault.who
    for weapon in [weapons(who.stats)[swing.weapon] for swing in assault.swings]:
        if weapon.ranged and (store := _stores(who.stats).get(slug(weapon.name))):
            pool = f"ammunition.{slug(weapon.name)}"
            if who[pool] < store.usage:
                table.forbid(f"{who.name} has too few {store.unit} left for that attack", rule.name)
            table.spend(who, pool, min(store.usage, who[pool]))


@rule.shows(Section.ITEMS)
def show(who: Creature) -> Iterator[Figure]:
    for weapon, store in _stores(who.stats).items():
        yield figures.pool(who, f"ammunition.{weapon}", f"{store.unit} for the {weapon.replace('-', ' ')}")
