"""Fortitude uses Strength or Constitution, Reflex uses Dexterity or Intelligence, and Will uses Wisdom or Charisma."""

from tablelaw.engine.rulesets.phases import Layer
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats, Sum
from tablelaw.rules.d20.checks import save_ability

rule = Rule(
    "paired-saves",
    __doc__,
    needs=["checks"],
    rulings=[
        "Every creature uses the better modifier of the pair. A printed save is adjusted by the difference.",
        "An ability that the creature lacks is never the better one.",
    ],
)

_PARTNERS = {"fort": "str", "ref": "int", "will": "cha"}


@rule.derives("save", order=Layer.ADJUSTED)
def the_better_of_the_pair(stats: Stats, total: Sum) -> None:
    partner = _PARTNERS.get(total.detail)
    if partner and stats.sheet.abilities.get(partner, 10) is not None:
        usual = save_ability(stats, total.detail)
        gain = stats[f"mod.{partner}"] - stats[f"mod.{usual}"]
        total.add(max(0, gain), f"{partner.capitalize()} for {usual.capitalize()}")
