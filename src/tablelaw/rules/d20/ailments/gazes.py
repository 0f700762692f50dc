"""One who averts its eyes escapes a gaze half the time, and has a 20% miss chance against the gazer.

One who shuts its eyes or is blind escapes it always. A gazer's allies avert their eyes, and its own kind are immune.
"""

from typing import Annotated

from tablelaw.engine.commands import Command, Who, Word
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.effects import CONDITIONS, Effect
from tablelaw.engine.state.stats import Stats, derived, flagged
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.lasting import end
from tablelaw.rules.abilities.outcomes import AIMED
from tablelaw.rules.abilities.powers import powers
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.effects import afflict
from tablelaw.rules.core.time.actions import take_action
from tablelaw.rules.d20.attack.blow import DECLARE, Blow
from tablelaw.rules.d20.scores import D100

rule = Rule(
    "gazes",
    __doc__,
    only_with=["attacks", "conditions"],
    rulings=[
        "Averting, shutting or opening one's eyes is a free action on one's own turn, and holds for every gazer.",
        "One whose eyes are shut is blinded. A gazer that is blinded or down has no gaze.",
        "Creatures whose gazes have the same name are of one kind.",
    ],
)
AVERTED, SHUT = "averting eyes", "eyes shut"
rule.fills(
    CONDITIONS,
    {
        AVERTED: {
            "text": "Escapes a gaze half the time, and has a 20% miss chance against a gazer.",
            "phrase": "looking away",
        },
        SHUT: {
            "text": "Blinded, and safe from gazes.",
            "phrase": "not looking",
            "ending": "looks again",
            "implies": ["blinded"],
        },
    },
)


@derived
def gazes(stats: Stats) -> list[str]:
    return [name for name, ability in powers(stats).items() if "gaze" in ability.descriptors]


@rule.on(AIMED)
def meet_a_gaze(table: Table, scene: Scene) -> None:
    gazer, who = scene.who, scene.target
    if "gaze" not in scene.origin.descriptors or who is gazer:
        return
    unseeing = any(each.has("blinded") or each.has("down") for each in (who, gazer))
    if unseeing or scene.origin.name in gazes(who.stats):
        scene.resisted = True
    elif who.has(AVERTED) or who.side == gazer.side:
        escapes = table.roll(D100, "chance", who) <= 50
        scene.resisted = True if escapes else scene.resisted
        if table.listening:
            table.tell(f"{who.name} looks away, which works on 50 or less: {table.shown()}", who)


@rule.on(DECLARE, when=flagged(AVERTED))
def strike_without_looking(table: Table, blow: Blow) -> None:
    if gazes(blow.target.stats):
        blow.miss_chance = max(blow.miss_chance, 20)


@rule.command("avert", group="Fight", example="avert ayla --shut", for_players=True)
class Avert(Command, frozen=True):
    """Look away from gazes, until told otherwise."""

    name: Who
    shut: Annotated[bool, Word("Shut the eyes, and fight blind.")] = False
    off: Annotated[bool, Word("Look again.")] = False

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        if self.off and not (who.has(AVERTED) or who.has(SHUT)):
            raise Refusal(f"{who.name} is not looking away.")
        take_action(table, who, "free")
        end(table, who, lambda effect: effect.name in (AVERTED, SHUT))
        if not self.off:
            afflict(table, who, Effect(SHUT if self.shut else AVERTED))
