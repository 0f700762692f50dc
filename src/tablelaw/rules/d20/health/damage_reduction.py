"""DR comes off each physical hit, unless the weapon is what the DR names. Of several, the best that applies counts.

Spells and energy ignore it. A +1 weapon is magic, +3 is cold iron and silver, +4 adamantine, +5 any alignment and
+6 epic. The natural weapons of a creature with DR/magic are magic. A creature's hardness counts as DR/adamantine.
"""

import re
from collections.abc import Iterator

from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.phases import Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.state.stats import Stats, derived, modifiers
from tablelaw.engine.table import Table
from tablelaw.rules.core.harm import MITIGATE, Harm
from tablelaw.sheets.sheet import Reduction

rule = Rule("damage-reduction", __doc__)
rule.fills(STATS, {"dr": "dr"})
PAST_ANY_DR = "anything"  # a quality, which the flag `strikes as anything` gives


@derived
def reductions(stats: Stats) -> tuple[Reduction, ...]:
    """The stat `dr` is DR/- from armor or effects, and `dr.magic` is DR/magic."""
    hardness = re.findall(r"(?im)^hardness ([0-9]{1,4})", "\n".join(stats.sheet.special))
    printed = (*stats.sheet.dr, *(Reduction(int(amount), (("adamantine",),)) for amount in hardness))
    given = [(each.value, each.stat[3:].replace("-", " ")) for _, each in modifiers(stats) if each.stat[:3] == "dr."]
    gained = (*(Reduction(amount, ((bypass,),)) for amount, bypass in given), Reduction(stats["dr"]))
    weakest_first = sorted((*printed, *(each for each in gained if each.amount > 0)), key=lambda dr: dr.amount)
    best = {dr.bypass: dr for dr in weakest_first}
    return tuple(dict.fromkeys(best[dr.bypass] for dr in (*printed, *weakest_first)))


def written(dr: Reduction) -> str:
    return f"{dr.amount}/{' or '.join(' and '.join(words) for words in dr.bypass) or '-'}"


def holding(harm: Harm) -> list[Reduction]:
    if PAST_ANY_DR in harm.qualities:
        return []
    held = [dr for dr in reductions(harm.who.stats) if not any(map(harm.qualities.issuperset, dr.bypass))]
    return [less for dr in held if (less := _penetrated(dr, harm.qualities)).amount > 0]


def _penetrated(dr: Reduction, qualities: frozenset[str]) -> Reduction:
    grades = ("penetrating" in qualities and bool(dr.bypass)) + ("greater penetrating" in qualities)
    return Reduction(dr.amount - 5 * grades, dr.bypass)


@rule.on(MITIGATE, order=Phase.LATE, when=reductions)
def reduce(table: Table, harm: Harm) -> None:
    best = max(holding(harm), key=lambda dr: dr.amount, default=None)
    if best and harm.physical > 0:
        stopped = min(best.amount, harm.physical)
        harm.physical -= stopped
        if table.listening:
            harm.notes += (f"{stopped} stopped by DR {written(best)}",)


@rule.shows(Section.RESISTANCES)
def show(who: Creature) -> Iterator[Figure]:
    if reductions(who.stats):
        yield Figure("dr", "DR", [written(dr) for dr in reductions(who.stats)])
