"""Flanking gives +2 in melee, and higher ground +1. Cover gives +4 AC, and concealment a 20% miss chance.

Each range increment past the first is -2, and changing between lethal and nonlethal damage -4. Fighting defensively
is -4 on attacks and a +2 dodge bonus to AC until the next turn.
"""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.effects import CONDITIONS, Effect
from tablelaw.engine.state.stats import GRANTED, Part
from tablelaw.engine.table import Table
from tablelaw.rules.d20.attack.attacks import PREPARE, Assault
from tablelaw.rules.d20.attack.blow import CIRCUMSTANCES, Blow
from tablelaw.text import one_line

rule = Rule("circumstances", __doc__, needs=["attacks"])
rule.fills(CONDITIONS, {"fighting defensively": {"modifiers": ["-4 attack", "+2 dodge ac"]}})


@rule.on(PREPARE)
def fight_defensively(table: Table, assault: Assault) -> None:
    if assault.how.defensive:
        assault.who.add(Effect("fighting defensively", ends=table.world.until_next_turn(assault.who)))


@rule.on(CIRCUMSTANCES)
def apply(table: Table, blow: Blow) -> None:
    how, melee = blow.how, not blow.weapon.ranged
    granted = one_line(how.bonus_for) if how.bonus_for else GRANTED
    for value, source in (
        (2 * (how.flanking and melee), "flanking"),
        (1 * (how.higher and melee), "higher ground"),
        (-2 * ((how.increments or 1) - 1), "range"),
        (-4 * (blow.nonlethal != blow.weapon.attack.nonlethal), "nonlethal" if blow.nonlethal else "lethal"),
        (how.bonus, granted),
    ):
        if value:
            blow.add(value, source)
    blow.cover += 4 * how.cover
    if how.concealment:
        blow.miss_chance = max(blow.miss_chance, 20)
    if how.damage_bonus:
        blow.damage_parts += (Part(how.damage_bonus, granted),)
