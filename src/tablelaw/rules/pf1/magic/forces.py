"""A spell can make a combat maneuver with a bonus of its own, and whoever it holds can struggle against a DC."""

from collections.abc import Iterator
from typing import Annotated

from tablelaw.engine.narration import veil
from tablelaw.engine.rolls import Roll, attempt
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats
from tablelaw.rules.abilities.language.fields import Do, Number, one_of
from tablelaw.rules.abilities.language.tags import KINDS, TAGS
from tablelaw.rules.abilities.lasting import EFFECTS
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.d20.attack.weapons import weapons
from tablelaw.rules.d20.magic.repertoire.casters import trainings
from tablelaw.rules.d20.outcomes.gates import dc_of
from tablelaw.rules.d20.scores import D20
from tablelaw.rules.pf1.attack.maneuvers import in_words, is_proof
from tablelaw.rules.pf1.gear.items import worn
from tablelaw.sheets.sheet import MANEUVERS
from tablelaw.toml_text import CONTENT

rule = Rule(
    "spell-forces",
    __doc__,
    only_with=["casting", "maneuvers"],
    rulings=["Armor or a weapon is metal if it is as hard as steel."],
)
rule.fills(EFFECTS, CONTENT / "pf1/spell-effects.toml")
rule.fills(TAGS, {"metal": "it wears metal armor or has a metal weapon", "arcane": "it casts arcane spells"})
_STEEL = 10  # hardness
_ARCANE = ("bard", "magus", "summoner", "witch", "wizard")


@rule.defines(KINDS, "what spells ask about")
def metal_and_arcane(stats: Stats) -> Iterator[str]:
    armor, arms = worn(stats).get("armor"), [each.attack for each in weapons(stats.base) if each.made]
    yield from ["metal"] * any(each and each.hardness >= _STEEL for each in (armor, *arms))
    yield from ["arcane"] * any(each.list in _ARCANE for each in trainings(stats))


@rule.defines(VERBS, "contest")
class Contest(Outcome, frozen=True):
    """The spell's own check against the target's CMD. `margin` is by how much it won."""

    contest: Annotated[str, one_of(lambda rules: MANEUVERS, "maneuver")]
    bonus: Number = "{cl + mod}"
    success: Do = ()

    def befall(self, scene: Scene, who: Creature) -> None:
        table, kind, name = scene.table, scene.text(self.contest), scene.origin.name
        if who.has("dead") or is_proof(who, kind):
            table.tell(f"{who.name} is not affected by {name}.", who, scene.source, kind="fate")
            return
        cmd = who.stats[f"cmd.{kind}"]
        roll = Roll(scene.source, "caster", "attack", D20, scene.number(self.bonus), cmd, who, naturals=True)
        if table.listening:
            roll.title = f"The {in_words(kind)} of {name} on {who.name}{veil(who, f' (CMD {cmd})')}"
        if attempt(table, roll):
            scene.facts = scene.facts | {"margin": max(0, int(roll.total) - cmd)}
            play(scene, who, self.success)


@rule.defines(VERBS, "struggle")
class Struggle(Outcome, frozen=True):
    """A combat maneuver check against this DC, by the bearer of the effect."""

    struggle: Number
    success: Do = ()

    def befall(self, scene: Scene, who: Creature) -> None:
        bonus, dc = who.stats["cmb.grapple"], dc_of(scene, self.struggle)
        roll = Roll(who, "check", "attack", D20, bonus, dc, naturals=True, cause=scene.source)
        if scene.table.listening:
            roll.title = f"{who.name}'s struggle against {scene.origin.name}"
        if attempt(scene.table, roll):
            play(scene, who, self.success)
