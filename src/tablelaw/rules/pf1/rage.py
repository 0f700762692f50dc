"""Rage gives a +4 morale bonus to Str and Con, a +2 morale bonus on Will saves, and -2 AC.

A barbarian has 4 + Con modifier rounds of it a day, and 2 more for each later level. It cannot begin one while
fatigued, or cast spells during one, and is fatigued afterwards for twice as long as it ran. The bonuses are +6 and +3
from level 11, and +8 and +4 at level 20. From level 17 there is no fatigue. Extra Rage adds 6 rounds.
"""

from typing import Literal

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS
from tablelaw.engine.state.stats import Stats
from tablelaw.rules.abilities.limited import refresh
from tablelaw.rules.abilities.outcomes import VERBS, Outcome
from tablelaw.rules.abilities.powers import ABILITIES, GRANTS, Entry
from tablelaw.rules.abilities.scene import Scene
from tablelaw.toml_text import CONTENT

rule = Rule(
    "rage",
    __doc__,
    needs=["toggles", "conditions"],
    rulings=[
        "A stat block whose AC lists rage joins in one. Its rounds start to run with its first `use` of rage.",
        "The rounds that a block prints stand over those that its level would give.",
        "A sheet's own toggle called rage takes this one's place. Which skills a rage rules out is for the GM to say.",
    ],
)
rule.fills(CONDITIONS, {"raging": {"text": "Cannot cast spells.", "flags": ["no-spells"]}})
rule.fills(ABILITIES, CONTENT / "pf1/rage.toml")


@rule.defines(GRANTS, "rage")
def of_a_barbarian(stats: Stats) -> list[tuple[str, Entry]]:
    grades = [stats.sheet.powers.get(f"{grade} rage", {}).get("values", {}) for grade in ("greater", "mighty")]
    printed = {key: each for values in grades for key, each in values.items() if key == "rounds"}
    return [("rage", {"values": printed})] if stats.sheet.classes.get("barbarian") else []


@rule.defines(VERBS, "refresh")
class Refresh(Outcome, frozen=True):
    """Fill the pools that are counted `per` this occasion."""

    refresh: Literal["rage"]

    def befall(self, scene: Scene, who: Creature) -> None:
        refresh(scene.table, who, self.refresh)
