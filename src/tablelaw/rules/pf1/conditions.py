"""Pathfinder's conditions, with their numbers applied.

Shaken twice is frightened, and any more fear is panic. Fatigued twice is exhausted.
"""

from pathlib import Path

from tablelaw.engine.effects import CONDITIONS, STATS, Effect
from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import LATE, Stats, Sum, flagged
from tablelaw.engine.table import Table
from tablelaw.rules.core.steps import AFFLICTED, REST, Marked, Resting
from tablelaw.rules.d20.attacks import WIELD, Assault
from tablelaw.rules.d20.blow import DECLARE, OPPOSE, Blow
from tablelaw.rules.d20.weapons import drop_weapon, in_hand

rule = Rule(
    "conditions",
    __doc__,
    needs=["attacks", "checks", "hit-dice", "maneuvers", "surprise"],
    rulings=["Fleeing, concentration and speed are left to the GM, there being no map."],
)
rule.fills(CONDITIONS, Path(__file__).with_name("conditions.toml"))
rule.fills(STATS, {"physical-skills": "physical_skill"})


@rule.derives("dex", order=LATE)
def helpless(stats: Stats, total: Sum) -> None:
    if "helpless" in stats.flags:
        total.become(0, "helpless")


@rule.on(AFFLICTED, when=flagged("drops-items"))
def drop_everything(table: Table, marked: Marked) -> None:
    condition = table.rules[CONDITIONS].get(marked.effect.name)
    for weapon in in_hand(marked.who) if condition and "drops-items" in condition.flags else ():
        drop_weapon(table, marked.who, weapon)


@rule.on(WIELD, when=flagged("prone", "one-hand"))
def hampered(table: Table, assault: Assault) -> None:
    who, weapon = assault.who, assault.weapon
    if who.has("prone") and weapon.ranged and weapon.made and "crossbow" not in weapon.name.lower():
        table.forbid(f"{who.name} is prone, and can shoot only a crossbow", rule.name)
    if who.has("one-hand") and weapon.attack.grip in ("two-handed", "projectile"):
        table.forbid(f"{who.name} is grappled, and cannot use both hands", rule.name)


@rule.on(DECLARE, when=flagged("blinded", "invisible"))
def unseeing_or_unseen(table: Table, blow: Blow) -> None:
    if blow.who.has("blinded"):
        blow.miss_chance = 50
    if blow.who.has("invisible"):
        blow.exposed = True


@rule.on(OPPOSE, order=-20, when=flagged("prone", "helpless", "invisible", "concealed"))
def easy_or_hard_to_hit(table: Table, blow: Blow) -> None:
    flags, ranged = blow.target.stats.flags, blow.weapon.ranged
    if "prone" in flags:
        blow.cover += 4 if ranged else -4
    if "helpless" in flags and not ranged:
        blow.add(4, "helpless target")
    blow.miss_chance = max(blow.miss_chance, 50 * ("invisible" in flags), 20 * ("concealed" in flags))


@rule.on(REST, when=flagged("fatigued", "exhausted"))
def recover(table: Table, rest: Resting) -> None:
    """What another rule keeps on the creature is that rule's to lift."""
    tired = rest.who.drop(lambda effect: effect.name in ("fatigued", "exhausted") and not effect.source)
    if tired and not rest.nights:
        rest.who.add(Effect("fatigued"))
