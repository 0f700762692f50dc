"""A ward can absorb damage before anything else reduces it, or keep out only some spells and powers."""

from tablelaw.engine.abilities import Origin
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import with_proviso
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.fields import Do, Number, Text
from tablelaw.rules.abilities.language.tags import TAGS, Facts
from tablelaw.rules.abilities.outcomes import AIMED, VERBS, Outcome, play
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.immunities import IMMUNE
from tablelaw.rules.d20.health.damage_reduction import holding

rule = Rule(
    "wards",
    __doc__,
    only_with=["spells"],
    rulings=["A ward against weapons does not add to DR, and spends only what it stops beyond the creature's own."],
)
rule.fills(TAGS, {"absorbed": "what the `absorb` around this outcome took"})


@rule.defines(VERBS, "absorb")
class Absorb(Outcome, frozen=True):
    """On `harming`: up to so much damage of one type, or `physical`, is stopped."""

    absorb: Number
    type: Text = "physical"
    half: bool = False  # of the damage, at most
    then: Do = ()  # if it stopped any

    def befall(self, scene: Scene, who: Creature) -> None:
        harm, kind, most = scene.harm, scene.text(self.type), scene.number(self.absorb)
        if harm is None:
            return
        energy = harm.energy or {}
        amount = int(harm.physical if kind == "physical" else energy.get(kind, 0))
        taken = min(most, amount - amount // 2 if self.half else amount)
        if kind == "physical":
            taken -= max((dr.amount for dr in holding(harm)), default=0)
        if taken <= 0:
            return
        if kind == "physical":
            harm.physical -= taken
        else:
            energy[kind] -= taken
        if scene.table.listening:
            harm.notes += (f"{taken} stopped by {scene.origin.name}",)
        scene.facts = scene.facts | {"absorbed": taken}
        play(scene, who, self.then)


def _is_choosy(stats: Stats) -> bool:
    return any(flag.startswith(IMMUNE) and " if " in flag for flag in stats.flags)


@rule.on(AIMED, when=_is_choosy)
def keep_out(table: Table, scene: Scene) -> None:
    """An immunity with a proviso, such as `charm if other.evil` or `spell if against.level <= 3`."""
    who, origin = scene.target, scene.origin
    words = {*origin.descriptors, *["spell"] * (origin.kind in ("spell", "sp"))}
    facts: Facts = {"against.level": origin.values.get("spell_level", 0)}
    for effect in (*who.stats.innate, *who.effects):
        own = Scene(table, who, scene.source, effect.origin or Origin(who.id, effect.name), effect, facts)
        for flag, when in map(with_proviso, effect.conditions):
            if when and flag.startswith(IMMUNE) and flag.removeprefix(IMMUNE) in words and own.holds(when):
                scene.resisted = True
