"""Resistance comes off each hit of its type. Immunity stops all of it, and vulnerability adds half.

Resistance from a spell, an item or a subtype does not add to a creature's own.
"""

from collections.abc import Iterator

from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.phases import Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.state.stats import Stats, derived, modifiers
from tablelaw.engine.table import Table
from tablelaw.rules.core.harm import ENERGY, MITIGATE, Harm
from tablelaw.rules.core.immunities import immunities, plain_word
from tablelaw.rules.core.own_entries import FLAGS
from tablelaw.sheets.sheet import PHYSICAL

rule = Rule("resistance", __doc__, rulings=["Vulnerability is counted before resistance."])
rule.fills(STATS, {"resist": "resist"} | {f"resist-{kind}": f"resist.{kind}" for kind in ENERGY})
_VULNERABLE = "vulnerable to "
rule.fills(FLAGS, {_VULNERABLE + kind: f"takes half as much again from {kind}" for kind in ENERGY})
rule.declares(flags=[f"{_VULNERABLE}*"])


@derived
def resistances(stats: Stats) -> dict[str, int]:
    found = {plain_word(kind): amount for kind, amount in stats.sheet.resist.items()}
    for _, modifier in modifiers(stats):
        if modifier.stat.startswith("resist."):
            kind = modifier.stat.removeprefix("resist.")
            found[kind] = max(found.get(kind, 0), modifier.value)
    return found


@derived
def vulnerabilities(stats: Stats) -> frozenset[str]:
    return frozenset(map(plain_word, stats.sheet.vulnerable)).union(
        kind for kind in ENERGY if _VULNERABLE + kind in stats.flags
    )


@rule.on(
    MITIGATE, order=Phase.EARLY, when=lambda stats: resistances(stats) or immunities(stats) or vulnerabilities(stats)
)
def resist(table: Table, harm: Harm) -> None:
    stats, notes = harm.who.stats, []
    immune = immunities(stats)
    if harm.nonlethal and "nonlethal" in immune:
        harm.physical, harm.energy, harm.direct = 0, None, 0
        notes.append("immune to nonlethal damage")
    kinds = harm.qualities.intersection(PHYSICAL)
    if harm.physical > 0 and (
        (kinds and kinds <= immune) or ("weapon" in immune and not harm.origin and (harm.source or kinds))
    ):
        harm.physical = harm.direct = 0
        notes.append("immune to the weapon")
    energy = harm.energy or {}
    for kind, amount in energy.items():
        if plain_word(kind) in immune:
            amount = 0
            notes.append(f"immune to {kind}")
        elif plain_word(kind) in vulnerabilities(stats):
            amount += amount // 2
            notes.append(f"half as much again for vulnerability to {kind}")
        if resisted := min(amount, resistances(stats).get(plain_word(kind), 0)):
            notes.append(f"{resisted} {kind} resisted" if table.listening else "")
        energy[kind] = amount - resisted
    if table.listening:
        harm.notes += tuple(notes)


@rule.shows(Section.RESISTANCES)
def show(who: Creature) -> Iterator[Figure]:
    if resistances(who.stats):
        yield Figure("resist", "resist", [f"{kind} {amount}" for kind, amount in resistances(who.stats).items()])
    for key, words in (("immune", who.sheet.immune), ("vulnerable", sorted(vulnerabilities(who.stats)))):
        if words:
            yield Figure(key, key, list(words))
