"""A flurry has one more blow than a monk's level would give as BAB, two from level 8 and three from 15, all at -2.

Where the sheet has a line for a flurry with that weapon, the line is used as it stands.
"""

from msgspec.structs import replace

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats
from tablelaw.rules.abilities.language.fields import Do
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.d20.attack.attacks import Swing
from tablelaw.rules.d20.attack.options import Declared, rearrange
from tablelaw.rules.d20.attack.weapons import weapons
from tablelaw.rules.pf1.advancement import iteratives
from tablelaw.rules.pf1.classes.armory import flurry_line
from tablelaw.sheets.sheet import Sheet

rule = Rule("flurry", __doc__, only_with=["class-features", "attack-options"])


def bab_gained(sheet: Sheet) -> int:
    monk = sheet.classes.get("monk", 0)
    return monk - 3 * monk // 4


def flurry_steps(stats: Stats) -> list[int]:
    """How far each blow is below the best."""
    monk, usual = stats.sheet.classes.get("monk", 0), iteratives(stats["bab"] + bab_gained(stats.sheet))
    return sorted((-5 * step for step in (*range(usual), *range(1 + (monk >= 8) + (monk >= 15)))), reverse=True)


@rule.defines(VERBS, "flurry")
class Flurry(Outcome, frozen=True):
    """In an option: a flurry's blows, in place of the usual ones. Its outcomes follow unless a line holds them."""

    flurry: Do

    def befall(self, scene: Scene, who: Creature) -> None:
        if not isinstance(scene, Declared):
            return
        assault, stats = scene.assault, scene.who.stats
        line = flurry_line(stats.sheet, assault.weapon.index)
        if line is None:
            steps = flurry_steps(stats)
            play(scene, who, self.flurry)
        else:
            assault.weapon = weapons(stats)[line]
            steps = [bonus - assault.weapon.bonuses[0] for bonus in assault.weapon.bonuses]
        index = assault.weapon.index
        assault.swings = tuple(replace(each, weapon=index) for each in assault.swings if each.added)
        rearrange(assault, [Swing(index, step) for step in (*[0] * scene.who.has("extra-attack"), *steps)])
