"""Magic ends an affliction with a caster level check against its DC.

One who treats it with a Heal or Medicine check against that DC gives +4 on the next save.
"""

from tablelaw.engine.rolls import Roll, attempt
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.fields import Number
from tablelaw.rules.abilities.lasting import end
from tablelaw.rules.abilities.outcomes import VERBS, Outcome
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.d20.ailments.afflictions import Kind, afflictions, present_dc, terms_of
from tablelaw.rules.d20.checks import skill_check
from tablelaw.rules.d20.scores import D20

rule = Rule(
    "remedies",
    __doc__,
    only_with=["afflictions"],
    rulings=[
        "Treatment is rolled when it is given, once for each save. A disease cannot be treated in a fight.",
        "An affliction that is both a curse and a disease counts as the one that is printed first.",
    ],
)
TREATMENT = 4


def _curses_cast(who: Creature) -> list[tuple[Effect, int]]:
    """The spells on it that are curses, with their DCs."""
    return [
        (each, int(origin.values["dc"]))
        for each in who.effects
        if (origin := each.origin) and (origin.name, origin.kind) == (each.name, "spell")
        if "curse" in origin.descriptors and "doses" not in each.counts
    ]


@rule.defines(VERBS, "purge")
class Purge(Outcome, frozen=True):
    """One check for each affliction of this kind."""

    purge: Kind
    bonus: Number = "{cl}"
    sure: bool = False  # it needs no check

    def befall(self, scene: Scene, who: Creature) -> None:
        table, caster, kind = scene.table, scene.source, scene.text(self.purge)
        found = [(each, present_dc(each)) for each in afflictions(who) if terms_of(each).kind == kind]
        found += _curses_cast(who) if kind == "curse" else []
        if not found:
            table.tell(f"{who.name} has no {kind}.", who, secret=who.player is None and caster.player is None)
        for effect, dc in found:
            roll = Roll(caster, "caster", "check", D20, scene.number(self.bonus), dc)
            roll.cause = table.world.creatures.get(effect.origin.who) if effect.origin else None
            if table.listening:
                roll.title = f"{caster.name}'s caster level check against {effect.name}"
            if self.sure or attempt(table, roll):
                end(table, who, effect.__eq__)


def treatable(table: Table, patient: Creature) -> list[int]:
    """The ids of its afflictions that await treatment."""
    kinds = ("poison",) if table.world.fight else ("poison", "disease")
    return [each.id for each in afflictions(patient) if terms_of(each).kind in kinds and not each.counts.get("treated")]


def treat(table: Table, healer: Creature, patient: Creature, skill: str) -> None:
    for effect in [each for each in afflictions(patient) if each.id in treatable(table, patient)]:
        roll = skill_check(table, healer, skill, present_dc(effect))
        roll.cause = table.world.creatures.get(effect.origin.who) if effect.origin else None
        if table.listening:
            roll.title += f" to treat {effect.name}"
        helped = attempt(table, roll)
        patient.recount(effect, {"treated": TREATMENT if helped else -1})
        if helped:
            table.tell(f"{patient.name} has +{TREATMENT} on the next save against {effect.name}.", patient)
