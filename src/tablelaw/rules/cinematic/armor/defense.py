"""An attack hits when it reaches the target's Defense: AC without its armor and natural armor bonuses.

Full AC, the critical defense, is used only to confirm a critical.
"""

from collections.abc import Iterator

from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, Sum
from tablelaw.rules.d20.attack.blow import REACH, Blow
from tablelaw.rules.pf1.armor_class import add_ac_without

rule = Rule(
    "defense",
    __doc__,
    needs=["armor-class"],
    replaces=["to-hit"],
    rulings=[
        "An armor's enhancement is part of its armor bonus. Shields stay in Defense.",
        "Flat-footed Defense comes from flat-footed AC in the same way.",
        "Touch attacks use touch AC, and (a departure) so do their confirmations.",
    ],
)


@rule.derives("defense")
def defense(stats: Stats, total: Sum) -> None:
    add_ac_without(stats, total, "armor", "natural")


@rule.owns(REACH)
def defense_then_armor_class(blow: Blow) -> tuple[str, str]:
    return ("touch", "touch") if blow.touch else ("defense", "ac")


@rule.shows(Section.DEFENSE)
def show(who: Creature) -> Iterator[Figure]:
    yield figures.stat(who, "defense", "Defense")
