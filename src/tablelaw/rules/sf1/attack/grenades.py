"""A grenade is used up when it is thrown, if the sheet's gear counts them, as in `frag grenades II (4)`."""

import re
from collections.abc import Iterator

from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.phases import Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, Sum, derived
from tablelaw.engine.table import Table
from tablelaw.rules.d20.attack.attacks import ARRANGE, Assault
from tablelaw.text import slug

rule = Rule("grenades", __doc__, only_with=["area-weapons"])
_COUNTED = re.compile(r"(.*\bgrenade)s?\b(.*?) ?\((\d{1,4})\)(?: #\d+)?")


@derived
def _carried(stats: Stats) -> dict[str, int]:
    """By the name of each."""
    lines = [_COUNTED.fullmatch(line.strip()) for line in stats.sheet.gear if "grenade" in line]
    counts: dict[str, int] = {}
    for found in filter(None, lines):
        counts[found[1] + found[2]] = counts.get(found[1] + found[2], 0) + int(found[3])
    return counts


def supply_of(who: Creature, weapon: str) -> list[str]:
    name, lines = slug(weapon.partition(" (explode")[0]), who.sheet.gear
    return [line for line in lines if (found := _COUNTED.fullmatch(line.strip())) and slug(found[1] + found[2]) == name]


def as_left(who: Creature, line: str) -> str:
    """A line of gear that is leaving its owner, less the grenades that were thrown."""
    if not (found := _COUNTED.fullmatch(line.strip())):
        return line
    thrown = who.regain(f"grenades.{slug(found[1] + found[2])}", int(found[3]))
    return f"{found.string[: found.start(3)]}{int(found[3]) - thrown})"


@rule.derives("grenades")
def number_carried(stats: Stats, total: Sum) -> None:
    total.add(sum(count for name, count in _carried(stats).items() if slug(name) == total.detail), "on the sheet")


@rule.on(ARRANGE, order=Phase.LAST, when=_carried)
def throw(table: Table, assault: Assault) -> None:
    who, name = assault.who, assault.weapon.name
    if slug(name) in map(slug, _carried(who.stats)):
        pool, thrown = f"grenades.{slug(name)}", len(assault.swings)
        if who[pool] < thrown:
            table.forbid(f"{who.name} has {who[pool]} of {name} left", rule.name)
        table.spend(who, pool, min(thrown, who[pool]))


@rule.shows(Section.ITEMS)
def show(who: Creature) -> Iterator[Figure]:
    for name in _carried(who.stats):
        yield figures.pool(who, f"grenades.{slug(name)}", name, maximum=None, why="")
