"""A trick attack begins with the best of Bluff, Intimidate, Stealth and the skill of the operative's specialization."""

from tablelaw.engine.rolls import attempt
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.rules.abilities.language.fields import Do, Number
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play
from tablelaw.rules.abilities.powers import ABILITIES, powers
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.d20.checks import skill_check

rule = Rule(
    "trick-attack",
    __doc__,
    only_with=["sf1-features", "checks"],
    rulings=["Any weapon serves that is no longarm, and is not unwieldy and has no area. A CR under 1 counts as 0."],
)


def _skills(who: Creature) -> dict[str, int]:
    """Those that it can trick with, and the bonus on each. A block names its specialization in brackets."""
    own, book = powers(who.stats), who.stats.rules[ABILITIES]
    named = [str(each.get("values", {}).get("detail")) for name, each in who.sheet.powers.items() if "special" in name]
    sources = [each.values for each in (*own.values(), *(book[name] for name in named if name in book))]
    more = {str(values["trick_skill"]): int(values["trick_bonus"]) for values in sources if "trick_skill" in values}
    return dict.fromkeys(("bluff", "intimidate", "stealth"), 0) | more


@rule.defines(VERBS, "trick")
class Trick(Outcome, frozen=True):
    trick: Number  # the DC
    success: Do = ()

    def befall(self, scene: Scene, who: Creature) -> None:
        table, operative, skills = scene.table, scene.who, _skills(scene.who)
        best = max(skills, key=lambda skill: operative.stats[f"skill.{skill}"] + skills[skill])
        roll = skill_check(table, operative, best, scene.number(self.trick))
        roll.against = who
        if skills[best]:
            roll.add(skills[best], "specialization")
        if table.listening:
            roll.title += " for a trick attack"
        if attempt(table, roll):
            play(scene, who, self.success)
