"""A spell can lift one of several conditions, ward against chosen kinds of damage, or shove as a bull rush does.

An ability can give back a spell slot.
"""

from tablelaw.engine.rolls import Roll, attempt
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.fields import Number
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.d20.outcomes.maneuvers import SHIFT, Way
from tablelaw.rules.d20.scores import D20
from tablelaw.text import listed, pick, slug

rule = Rule(
    "sf1-spell-outcomes",
    __doc__,
    only_with=["sf1-maneuvers", "gates"],
    rulings=[
        "A spell that lifts one condition takes the worst, unless one is chosen.",
        "A shove is rolled for each target.",
    ],
)
_ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")


def _choice(scene: Scene) -> str:
    return str(scene.origin.values.get("at", ""))


@rule.defines(VERBS, "relieve")
class Relieve(Outcome, frozen=True):
    relieve: tuple[str, ...]  # the worst first

    def befall(self, scene: Scene, who: Creature) -> None:
        wanted = (
            [pick(_choice(scene), self.relieve, "condition that it lifts called")] if _choice(scene) else self.relieve
        )
        if name := next((name for name in wanted if who.has(name)), ""):
            play(scene, who, ({"remove": [name]},))


@rule.defines(VERBS, "ward")
class Ward(Outcome, frozen=True):
    """So much DR, or resistance to so many `energies`, as `--at` says. With no choice it is DR."""

    ward: Number
    energies: int = 1

    def befall(self, scene: Scene, who: Creature) -> None:
        words, amount = set(slug(_choice(scene) or "kinetic").split("-")) - {"and"}, scene.number(self.ward)
        words = set(_ENERGIES) if words == {"energy"} and self.energies >= len(_ENERGIES) else words
        if words == {"kinetic"}:
            modifiers = [f"+{amount} dr"]
        elif words <= set(_ENERGIES) and len(words) <= self.energies:
            modifiers = [f"+{amount} resist.{kind}" for kind in sorted(words)]
        else:
            raise Refusal(
                f"{scene.origin.name.capitalize()} is for kinetic, or {self.energies} of {listed(_ENERGIES)}.",
                "Name them with {--at}.",
            )
        play(scene, who, ({"apply": "warded armor", "modifiers": modifiers},))


@rule.defines(VERBS, "shove")
class Shove(Outcome, frozen=True):
    """5 feet if the roll reaches KAC + 8, and 5 more for every 5 over."""

    shove: Way
    bonus: Number = 0

    def befall(self, scene: Scene, who: Creature) -> None:
        table, dc = scene.table, who.stats["cmd"]
        roll = Roll(scene.who, "attack", "attack", D20, scene.number(self.bonus), dc, who, naturals=True)
        if table.listening:
            roll.title = f"{scene.who.name}'s {scene.origin.name}, to {self.shove} {who.name}"
        if not who.has("dead") and attempt(table, roll):
            table.rules[SHIFT](table, scene.source, who, self.shove, 5 + 5 * (max(0, int(roll.total) - dc) // 5))


@rule.defines(VERBS, "regain_slot")
class RegainSlot(Outcome, frozen=True):
    regain_slot: Number  # its level

    def befall(self, scene: Scene, who: Creature) -> None:
        level = scene.number(self.regain_slot)
        if not who.regain(f"slot.{level}", 1):
            scene.table.forbid(f"{who.name} has spent no level {level} slot", rule.name)
