"""Moving, standing up and picking up a weapon are move actions that provoke. A 5-foot step is neither.

Movement gives each foe one attack of opportunity a round at most. Total defense is a standard action that gives a
+4 dodge bonus to AC, and no attacks of opportunity, until the next turn.
"""

from typing import Annotated

from tablelaw.engine.commands import Command, Task, Who, Word
from tablelaw.engine.creature import Creature
from tablelaw.engine.effects import CONDITIONS, Effect, Ends
from tablelaw.engine.parts import Slot
from tablelaw.engine.rule import Rule
from tablelaw.engine.table import Table, Void
from tablelaw.errors import Refusal
from tablelaw.rules.core.time.actions import Kind, because, take_action
from tablelaw.rules.d20.attack.opportunity import Provokers, provoke, threats

rule = Rule("moving", __doc__, needs=["armor-class"])
rule.fills(CONDITIONS, {"total defense": {"modifiers": ["+4 dodge ac"], "flags": ["no-aoo"]}})

STEP: Slot[Kind] = Slot("the action that a 5-foot step takes", "free")


@rule.command("move", group="Fight", example="move ayla --provokes brute", for_players=True)
class Move(Command, frozen=True):
    """Take a move action."""

    name: Who
    provokes: Provokers = ()
    step: Annotated[bool, Word("Only a 5-foot step.")] = False
    stand: Annotated[bool, Word("Stand up.")] = False
    pick_up: Annotated[bool, Word("Pick up a dropped weapon.")] = False

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        if self.step + self.stand + self.pick_up > 1:
            raise Refusal("Stepping, standing and picking up are separate actions.")
        if (self.stand and not who.has("prone")) or (self.pick_up and not who.has("dropped")):
            raise Refusal(f"{who.name} {'is not prone' if self.stand else 'has dropped nothing'}.")
        take_action(table, who, table.rules[STEP] if self.step else "move")
        if self.stand or self.pick_up:
            provoke(table, who, self.provokes)
            table.then(Recover(who.id, self.stand))
        else:
            self._walk(table, who)

    def _walk(self, table: Table, who: Creature) -> None:
        if who.has("no-movement"):
            table.forbid(f"{who.name} cannot move ({because(who, 'no-movement')})", rule.name)
        if table.rules[STEP] == "free" and ("stepped" in who.used or (self.step and "walked" in who.used)):
            table.forbid(f"{who.name} cannot take a 5-foot step and move again in one round", rule.name)
        table.use(who, "stepped" if self.step else "walked")
        table.tell(f"{who.name} {'takes a 5-foot step' if self.step else 'moves'}.", who)
        foes = [foe.id for foe in threats(table, self.provokes) if f"moved past {foe.id}" not in who.used]
        if not self.step:
            who.used |= {f"moved past {key}": 1 for key in foes}
            provoke(table, who, foes)


@rule.task("recover")
class Recover(Task, frozen=True):
    who: str
    stand: bool

    def perform(self, table: Table) -> None:
        who = table.creature(self.who)
        if who.has("down"):
            raise Void
        if self.stand:
            who.remove("prone")
            table.tell(f"{who.name} stands up.", who)
        elif dropped := next((effect.name for effect in who.effects if "dropped" in effect.conditions), None):
            who.remove(dropped)
            table.tell(f"{who.name} picks up the {dropped}.", who)


@rule.command("defend", group="Fight", example="defend ayla", for_players=True)
class Defend(Command, frozen=True):
    """Take total defense."""

    name: Who

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        take_action(table, who, "standard")
        who.add(Effect("total defense", ends=Ends(table.world.next_turn(who), who.id)))
        table.tell(f"{who.name} takes total defense.", who)
