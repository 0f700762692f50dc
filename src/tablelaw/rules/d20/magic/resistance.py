"""A spell affects a creature with spell resistance only if the caster's d20 + caster level reaches it.

Spell Penetration adds 2 to the check, and Greater Spell Penetration 2 more.
"""

from collections.abc import Iterator

from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.rolls import Roll, attempt
from tablelaw.engine.rulesets.phases import Layer, Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.state.stats import Stats, Sum
from tablelaw.engine.table import Table
from tablelaw.rules.core.immunities import immunities
from tablelaw.rules.d20.outcomes.gates import RESIST, Resisting
from tablelaw.rules.d20.scores import D20

rule = Rule(
    "spell-resistance",
    __doc__,
    only_with=["spells"],
    rulings=[
        "There is one check for each creature and spell, and none against a creature's own spells.",
        "Resistance from an effect does not add to a creature's own. Immunity to magic is resistance that never fails.",
    ],
)
rule.fills(STATS, {"sr": "sr", "spell-resistance": "sr", "penetration": "penetration"})


@rule.derives("sr", order=Layer.AFTER_EFFECTS)
def the_better_one(stats: Stats, total: Sum) -> None:
    overruled = any(effect.name == "the GM's sr" for effect in stats.effects)
    own = stats.sheet.sr or 0
    total.add(own if overruled else max(0, own - total.total), "on the sheet")


@rule.on(RESIST, order=Phase.EARLY, when=lambda stats: stats["sr"] > 0 or "magic" in immunities(stats))
def resist(table: Table, resisting: Resisting) -> None:
    scene, target, bonus = resisting
    caster = scene.source
    if caster is target:
        return
    if "magic" in immunities(target.stats):
        scene.resisted = True
    else:
        roll = Roll(caster, "caster", "check", D20, scene.number("{cl}"), target.stats["sr"] - bonus, target)
        for part in caster.stats.parts("penetration") if "item" not in scene.origin.values else ():
            roll.add(part.value, part.source)
        if table.listening:
            roll.title = f"{caster.name}'s check against {target.name}'s spell resistance"
        scene.resisted = not attempt(table, roll)
    if scene.resisted:
        table.tell(f"{target.name} is not affected by {scene.origin.name}.", target, kind="fate")


@rule.shows(Section.RESISTANCES)
def show(who: Creature) -> Iterator[Figure]:
    yield figures.stat(who, "sr", "SR" if who.stats["sr"] else "")
