"""Starfinder's conditions, with their numbers applied. They change rolls and AC, and not ability scores.

Fatigued twice is exhausted. Fear does not worsen: to be shaken or frightened again adds to its duration.
"""

from msgspec.structs import replace

from tablelaw.engine.rulesets.phases import Layer
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.effects import CONDITIONS, STATS
from tablelaw.engine.state.stats import Stats, Sum, flagged
from tablelaw.engine.table import Table
from tablelaw.rules.core.steps import AFFLICTED, Marked
from tablelaw.rules.d20.attack.attacks import WIELD, Assault
from tablelaw.rules.d20.checks import SKILLS
from tablelaw.rules.d20.evasion import WEIGHED_DOWN
from tablelaw.toml_text import CONTENT

rule = Rule(
    "sf1-conditions",
    __doc__,
    needs=["attacks", "checks", "sf1-classes", "sf1-armor-class", "surprise"],
    replaces=["conditions"],
    rulings=["Fleeing, speed and whom the confused attack are left to the GM."],
)
rule.fills(CONDITIONS, CONTENT / "d20/conditions.toml")
rule.fills(CONDITIONS, CONTENT / "sf1/conditions.toml")
rule.fills(STATS, {"physical-skills": "physical_skill", "dexterity-skills": "dexterity_skill"})
rule.owns(WEIGHED_DOWN)(lambda stats: not stats.flags.isdisjoint(("no-movement", "encumbered", "overburdened")))


@rule.derives("skill")
def clumsy(stats: Stats, total: Sum) -> None:
    if stats.rules[SKILLS].get(total.detail) == "dex":
        for part in stats.parts("dexterity_skill"):
            total.add(*part)


@rule.derives("dex", order=Layer.AFTER_EFFECTS)
def paralyzed(stats: Stats, total: Sum) -> None:
    if "paralyzed" in stats.flags:
        total.become(0, "paralyzed")


@rule.derives("speed", order=Layer.FINAL)
def overburdened(stats: Stats, total: Sum) -> None:
    if "overburdened" in stats.flags:
        total.become(min(5, total.total), "overburdened")


@rule.on(AFFLICTED, when=flagged("shaken", "frightened"))
def fear_lasts_longer(table: Table, marked: Marked) -> None:
    who, new = marked.who, marked.effect
    ends = [each.ends.round for each in who.effects if each.name == new.name and each is not new and each.ends]
    if new.name in ("shaken", "frightened") and new.ends and ends:
        who.drop(lambda effect: effect.name == new.name and effect.ends is not None)
        who.add(replace(new, ends=replace(new.ends, round=new.ends.round + max(ends) - table.world.clock)))


@rule.on(WIELD, when=flagged("one-hand"))
def held(table: Table, assault: Assault) -> None:
    if assault.weapon.attack.grip == "two-handed":
        table.forbid(f"{assault.who.name} is grappled, and cannot use both hands", rule.name)
