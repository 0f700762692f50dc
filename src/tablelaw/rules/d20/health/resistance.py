"""Resistance comes off each hit of its type. Immunity stops all of it, and vulnerability adds half.

Undead and constructs are immune to nonlethal damage. Resistance from a spell does not add to a creature's own.

The incorporeal take nothing from mundane weapons, and half from magic ones and from energy other than force.
"""

from collections.abc import Iterator

from tablelaw.engine.creature import Creature
from tablelaw.engine.effects import STATS
from tablelaw.engine.figures import Figure
from tablelaw.engine.phases import Phase, Section
from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import Stats, derived, modifiers
from tablelaw.engine.table import Table
from tablelaw.rules.core.harm import ENERGY, MITIGATE, Harm
from tablelaw.sheets.sheet import PHYSICAL

rule = Rule("resistance", __doc__, rulings=["Vulnerability is counted before resistance."])
rule.fills(STATS, {"resist": "resist"} | {f"resist-{kind}": f"resist.{kind}" for kind in ENERGY})


def bare(kind: str) -> str:
    """Sheets write `negative` as `negative energy`, too."""
    return kind.removesuffix(" damage").removesuffix(" energy")


@derived
def resistances(stats: Stats) -> dict[str, int]:
    found = {bare(kind): amount for kind, amount in stats.sheet.resist.items()}
    for _, modifier in modifiers(stats):
        if modifier.stat.startswith("resist."):
            kind = modifier.stat.removeprefix("resist.")
            found[kind] = max(found.get(kind, 0), modifier.value)
    return found


@derived
def immunities(stats: Stats) -> frozenset[str]:
    unliving = ("nonlethal",) if stats.sheet.type in ("undead", "construct") else ()
    return frozenset(map(bare, (*stats.sheet.immune, *unliving)))


@derived
def vulnerabilities(stats: Stats) -> frozenset[str]:
    return frozenset(map(bare, stats.sheet.vulnerable))


@rule.on(
    MITIGATE, order=Phase.EARLY, when=lambda stats: resistances(stats) or immunities(stats) or stats.sheet.vulnerable
)
def resist(table: Table, harm: Harm) -> None:
    stats, notes = harm.who.stats, []
    immune = immunities(stats)
    if harm.nonlethal and "nonlethal" in immune:
        harm.physical, harm.energy, harm.wounds = 0, None, 0
        notes.append("immune to nonlethal damage")
    kinds = harm.qualities.intersection(PHYSICAL)
    if harm.physical > 0 and ((kinds and kinds <= immune) or ("weapon" in immune and harm.source)):
        harm.physical = harm.wounds = 0
        notes.append("immune to the weapon")
    energy = harm.energy or {}
    for kind, amount in energy.items():
        if bare(kind) in immune:
            amount = 0
            notes.append(f"immune to {kind}")
        elif bare(kind) in vulnerabilities(stats):
            amount += amount // 2
            notes.append(f"half as much again for vulnerability to {kind}")
        if resisted := min(amount, resistances(stats).get(bare(kind), 0)):
            notes.append(f"{resisted} {kind} resisted" if table.listening else "")
        energy[kind] = amount - resisted
    if table.listening:
        harm.notes += tuple(notes)


@rule.on(MITIGATE, order=Phase.EARLIER, when=lambda stats: "incorporeal" in stats.sheet.subtypes)
def pass_through(table: Table, harm: Harm) -> None:
    if "ghost touch" in harm.qualities or (harm.source and "incorporeal" in harm.source.sheet.subtypes):
        return
    if harm.physical > 0:
        magic = "magic" in harm.qualities
        harm.physical = harm.physical // 2 if magic else 0
        if table.listening:
            harm.notes += ("halved, being incorporeal" if magic else "a mundane weapon passes through it",)
    energy = harm.energy or {}
    for kind in [kind for kind in energy if kind in ("acid", "cold", "electricity", "fire", "sonic")]:
        energy[kind] //= 2
        if table.listening:
            harm.notes += (f"{kind} halved, being incorporeal",)


@rule.shows(Section.RESISTANCES)
def show(who: Creature) -> Iterator[Figure]:
    if resistances(who.stats):
        yield Figure("resist", "resist", [f"{kind} {amount}" for kind, amount in resistances(who.stats).items()])
    for key, words in (("immune", who.sheet.immune), ("vulnerable", who.sheet.vulnerable)):
        if words:
            yield Figure(key, key, list(words))
