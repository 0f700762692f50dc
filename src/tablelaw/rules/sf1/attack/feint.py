"""A feint is a standard action, and a Bluff check that leaves a foe flat-footed against the next attack.

Its DC is 10 + the foe's Sense Motive, or 15 + one and a half times its CR, whichever is higher. The attack must come
before the end of the next turn. Improved Feint makes it a move action, and with Greater Feint the foe is flat-footed
against everyone until then.
"""

from tablelaw.engine.rolls import attempt
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import GRANTED, flagged
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.tags import NUMBERS, of_creature
from tablelaw.rules.abilities.outcomes import VERBS, Outcome
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.effects import afflict, immune
from tablelaw.rules.core.time.actions import take_action
from tablelaw.rules.d20.attack.blow import DECLARE, Blow
from tablelaw.rules.d20.checks import skill_check

rule = Rule("sf1-feint", __doc__, only_with=["sf1-maneuvers", "checks"])
rule.declares(flags=["feinting"])


def _dc_against(who: Creature, skill: str) -> int:
    return max(10 + who.stats[f"skill.{skill}"], 15 + of_creature(who, "cr") * 3 // 2)


@rule.defines(NUMBERS, "feint_dc")
def feint_dc(who: Creature) -> int:
    return _dc_against(who, "sense-motive")


@rule.defines(NUMBERS, "demoralize_dc")
def demoralize_dc(who: Creature) -> int:
    return _dc_against(who, "intimidate")


def feint(table: Table, who: Creature, target: Creature, bonus: int) -> None:
    take_action(table, who, "move" if who.sheet.has("improved feint") else "standard", openly=True)
    if of_creature(target, "mindless") or target.sheet.abilities.get("int", 10) is None:
        table.tell(f"{target.name} has no mind to fool.", who, target)
        return
    roll = skill_check(table, who, "bluff", feint_dc(target))
    roll.against = target
    if bonus:
        roll.add(bonus, GRANTED)
    if not attempt(table, roll):
        return
    ends = table.world.through_next_turn(who)
    if who.sheet.has("greater feint"):
        afflict(table, target, Effect("flat-footed", ends=ends))
    else:
        who.add(Effect("feinting", ends=ends, against=target.id, quiet=True))
        table.tell(f"{target.name} is flat-footed against {who.name}'s next attack.", who, target)


def _catch_out(blow: Blow) -> None:
    blow.exposed = blow.exposed or not immune(blow.target, "flat-footed")


@rule.on(DECLARE, when=flagged("feinting"))
def follow_a_feint(table: Table, blow: Blow) -> None:
    if blow.who.drop(lambda effect: effect.name == "feinting" and effect.against == blow.target.id):
        _catch_out(blow)


@rule.defines(VERBS, "flat_footed")
class FlatFooted(Outcome, frozen=True):
    """On `attack` or `attacked`: the target is flat-footed against this blow alone."""

    flat_footed: bool

    def befall(self, scene: Scene, who: Creature) -> None:
        if isinstance(scene.roll, Blow):
            _catch_out(scene.roll)
