"""Outcomes about time: how long a target is spared an ability, and how long its effects last."""

from msgspec.structs import replace

from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.rules.abilities.language.fields import Span
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, proof_against, rule
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.time.durations import roll_span
from tablelaw.text import listed


@rule.defines(VERBS, "spare")
class Spare(Outcome, frozen=True):
    """The target is immune to this creature's ability for so long, whether or not it saved."""

    spare: Span

    def befall(self, scene: Scene, who: Creature) -> None:
        ends = scene.table.world.after(roll_span(scene.table, scene.text(self.spare), who))
        who.add(Effect(proof_against(scene.origin), ends=ends, quiet=True))


@rule.defines(VERBS, "prolong")
class Prolong(Outcome, frozen=True):
    """What the owner's abilities of these names left on the target lasts a round longer. On itself, it is on anyone."""

    prolong: tuple[str, ...]

    def befall(self, scene: Scene, who: Creature) -> None:
        def its_own(effect: Effect) -> bool:
            origin = effect.origin
            return bool(effect.ends and origin and origin.who == scene.who.id and origin.name in self.prolong)

        for bearer in scene.table.world.creatures.values() if who is scene.who else (who,):
            effects = bearer.drop(its_own)
            for effect in effects:
                bearer.add(replace(effect, ends=effect.ends and replace(effect.ends, round=effect.ends.round + 1)))
            if effects:
                names = listed(dict.fromkeys(each.name for each in effects))
                scene.table.tell(f"{bearer.name} has a round more of {names}.", bearer, scene.who, kind="detail")
