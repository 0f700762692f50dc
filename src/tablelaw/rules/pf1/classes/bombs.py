"""A bomb needs only to touch the first one named. The rest take its least damage, or half with a Reflex save."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats
from tablelaw.rules.abilities.language.fields import Amount, Do
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play
from tablelaw.rules.abilities.powers import ABILITIES, GRANTS, Entry
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.abilities.verbs.amounts import DamageType
from tablelaw.rules.d20.kinds.traits import SPLASH

rule = Rule(
    "bombs",
    __doc__,
    only_with=["class-features"],
    rulings=["A bomb that misses lands beside its target, and splashes it and the others named."],
)


@rule.defines(GRANTS, "bombs")
def as_its_printed_bomb(stats: Stats) -> Iterator[tuple[str, Entry]]:
    """A discovery goes by the figures of the plain bomb, unless it has dice of its own."""
    printed, book = stats.sheet.powers.get("bomb", {}).get("values", {}), stats.rules[ABILITIES]
    for name in stats.sheet.powers if printed else ():
        if name in book and book[name].like.endswith("bomb"):
            plain = book[name].like != "concussive bomb" and "dice" not in book[name].values
            yield name, {"values": {key: printed[key] for key in ("dc", *["dice"] * plain) if key in printed}}


@rule.defines(VERBS, "bomb")
class Bomb(Outcome, frozen=True):
    bomb: Amount
    type: DamageType = "fire"
    hit: Do = ()  # what else a direct hit does
    iterative: bool = False  # each target has a bomb of its own, thrown at 5 less than the last

    def befall(self, scene: Scene, who: Creature) -> None:
        dice = scene.dice(self.bomb)
        scene.origin = replace(scene.origin, descriptors=(*scene.origin.descriptors, SPLASH))
        splash = {"save": "ref", "half": True, "fail": [{"damage": dice.minimum, "type": self.type}]}
        if not (self.iterative or scene.facts.get("first", True)):
            play(scene, who, (splash,))
            return
        # Only the first die and the bonus are multiplied on a critical.
        sides = (dice.maximum - dice.minimum) // max(1, dice.count) + 1
        direct = {"damage": f"1d{sides}{dice.minimum - dice.count:+}" if dice.count else dice.text, "type": self.type}
        throw = {"attack": "ranged", "hit": [direct, *self.hit], "miss": [splash]}
        throw |= {"extra": f"{dice.count - 1}d{sides}"} if dice.count > 1 else {}
        later = 5 * (int(scene.facts.get("number", 1)) - 1) * self.iterative
        play(scene, who, ({**throw, "bonus": scene.who.stats["aim.ranged"] - later},))
