"""EAC and KAC are each 10, plus the armor's bonus and Dexterity. What changes AC changes both.

An attack that deals only energy damage must reach EAC. One that is even partly kinetic must reach KAC.
"""

from collections.abc import Iterator

from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.state.stats import Stats, Sum
from tablelaw.rules.d20.attack.blow import REACH, Blow
from tablelaw.sheets.sheet import PHYSICAL

rule = Rule(
    "sf1-armor-class",
    __doc__,
    needs=["sf1-classes"],
    replaces=["armor-class", "to-hit"],
    rulings=[
        "A sheet states the totals, with any cap on Dexterity in them. One that states none is unarmored.",
        "A touch must reach EAC, and an attack with no type of damage KAC.",
    ],
)
rule.fills(STATS, {"ac": "ac", "armor-class": "ac", "eac": "eac", "kac": "kac"})

rule.declares(flags=["no-dex-to-ac"])
_DEX_CAPS = {"encumbered": 2, "overburdened": 0, "no-dex-to-ac": 0}


def _add_up(stats: Stats, total: Sum, stated: int | None) -> None:
    dex = min([stats["mod.dex"], *(cap for name, cap in _DEX_CAPS.items() if name in stats.flags)])
    total.add(10 if stated is None else stated, "base" if stated is None else "on the sheet")
    total.add(dex - (0 if stated is None else stats.base["mod.dex"]), "Dex")
    for part in stats.parts("ac"):
        total.add(*part)


@rule.derives("eac")
def energy(stats: Stats, total: Sum) -> None:
    _add_up(stats, total, stats.sheet.ac if stats.sheet.eac is None else stats.sheet.eac)


@rule.derives("kac")
def kinetic(stats: Stats, total: Sum) -> None:
    _add_up(stats, total, stats.sheet.ac if stats.sheet.kac is None else stats.sheet.kac)


@rule.derives("dex_loss")
def if_caught_flat_footed(stats: Stats, total: Sum) -> None:
    total.add(2 * ("flat-footed" not in stats.flags), "flat-footed")


@rule.owns(REACH)
def energy_or_kinetic(blow: Blow) -> tuple[str, str]:
    kinds = blow.weapon.energy
    if kinds and blow.extra:
        kinds += tuple([kind for _, kind in blow.extra])
    return ("eac", "eac") if blow.touch or (kinds and set(kinds).isdisjoint(PHYSICAL)) else ("kac", "kac")


@rule.shows(Section.ARMOR_CLASS)
def show(who: Creature) -> Iterator[Figure]:
    yield figures.stat(who, "eac", "EAC")
    yield figures.stat(who, "kac", "KAC")
