"""Pathfinder's conditions, with their numbers applied.

Shaken twice is frightened, and any more fear is panic. Fatigued twice is exhausted.
"""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.effects import CONDITIONS, STATS
from tablelaw.engine.state.stats import flagged
from tablelaw.engine.table import Table
from tablelaw.rules.d20.attack.attacks import WIELD, Assault
from tablelaw.toml_text import CONTENT

rule = Rule(
    "conditions",
    __doc__,
    needs=["attacks", "checks", "hit-dice", "maneuvers", "surprise"],
    rulings=[
        "Fleeing, concentration and speed are left to the GM, there being no map.",
        "The GM plays the attack that confusion calls for. One who hurts itself deals bludgeoning damage.",
    ],
)
rule.declares(flags=["no-disarm"])
rule.fills(CONDITIONS, CONTENT / "d20/conditions.toml")
rule.fills(CONDITIONS, CONTENT / "pf1/conditions.toml")
rule.fills(STATS, {"physical-skills": "physical_skill"})


@rule.on(WIELD, when=flagged("prone", "one-hand"))
def hampered(table: Table, assault: Assault) -> None:
    who, weapon = assault.who, assault.weapon
    if who.has("prone") and weapon.ranged and weapon.made and "crossbow" not in weapon.name.lower():
        table.forbid(f"{who.name} is prone, and can shoot only a crossbow", rule.name)
    if who.has("one-hand") and weapon.attack.grip in ("two-handed", "projectile"):
        table.forbid(f"{who.name} is grappled, and cannot use both hands", rule.name)
