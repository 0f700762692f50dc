"""Moving, standing up and picking up a weapon are move actions that provoke. A 5-foot step is neither.

To withdraw is a full-round action: up to twice the speed, and leaving the first square provokes nobody. To run is one
too: four times the speed in a straight line, and denied Dexterity until the next turn.

Movement gives each foe one attack of opportunity a round at most. Total defense is a standard action that gives a
+4 dodge bonus to AC, and no attacks of opportunity, until the next turn.
"""

from typing import Annotated

from tablelaw.engine.commands import MAX_LABEL, Command, Task, Who, Word
from tablelaw.engine.rulesets.parts import Slot
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Effect, Ends
from tablelaw.engine.table import Table, Void
from tablelaw.errors import Refusal
from tablelaw.rules.core.time.actions import Kind, because, take_action
from tablelaw.rules.d20.attack.opportunity import Provokers, nearby, provoke, threats
from tablelaw.rules.map.ground import Way, ground

rule = Rule("moving", __doc__, needs=["armor-class"])
rule.fills(
    CONDITIONS, {"total defense": {"phrase": "on total defense", "modifiers": ["+4 dodge ac"], "flags": ["no-aoo"]}}
)
rule.declares(flags=["running"])

STEP: Slot[Kind] = Slot("the action that a 5-foot step takes", "free")
_WITH_NO_MAP = {"step": "takes a 5-foot step", "double": "moves twice"}
_HINDRANCES = {"run": [("no-charge", "run")], "withdraw": [("blinded", "withdraw")]}


@rule.command("move", group="Fight", example="move ayla --provokes brute", for_players=True)
class Move(Command, frozen=True):
    """Take a move action. On a map, name the square to go to."""

    name: Who
    provokes: Provokers = ()
    step: Annotated[bool, Word("Only a 5-foot step.")] = False
    stand: Annotated[bool, Word("Stand up.")] = False
    pick_up: Annotated[bool, Word("Pick up a dropped weapon.")] = False
    to: Annotated[str, Word("The square to go to.", longest=MAX_LABEL)] = ""
    via: Annotated[tuple[str, ...], Word("A square to pass through on the way.")] = ()
    height: Annotated[int | None, Word("End this many feet above the ground.")] = None
    withdraw: Annotated[bool, Word("Withdraw, as a full-round action.")] = False
    run: Annotated[bool, Word("Run in a straight line, as a full-round action.")] = False
    double: Annotated[bool, Word("Take two move actions, to go twice as far.")] = False

    def perform(self, table: Table) -> None:
        who, travels = table.find(self.name), bool(self.to) or self.height is not None
        if self.step + self.stand + self.pick_up + self.withdraw + self.run + self.double > 1:
            raise Refusal("Stepping, moving twice, withdrawing, running, standing and picking up are separate actions.")
        if travels and (self.stand or self.pick_up):
            raise Refusal(f"{'Standing up' if self.stand else 'Picking up'} is an action of its own. Move after it.")
        if self.via and not self.to:
            raise Refusal("That is the way, but not where it ends.", "Add {--to}.")
        if (self.stand and not who.has("prone")) or (self.pick_up and not who.has("dropped")):
            raise Refusal(f"{who.name} {'is not prone' if self.stand else 'has dropped nothing'}.")
        take_action(table, who, table.rules[STEP] if self.step else "full" if self.withdraw or self.run else "move")
        if self.double:
            take_action(table, who, "move")
        if self.stand or self.pick_up:
            provoke(table, who, (*self.provokes, *nearby(table, who)))
            table.then(Recover(who.id, self.stand))
        else:
            self._walk(table, who, travels)

    def _walk(self, table: Table, who: Creature, travels: bool) -> None:
        pace = next((pace for pace in ("step", "double", "withdraw", "run") if getattr(self, pace)), "move")
        for flag, deed in (("no-movement", "move"), *_HINDRANCES.get(pace, ())):
            if who.has(flag):
                table.forbid(f"{who.name} cannot {deed} ({because(who, flag) or flag})", rule.name)
        if table.rules[STEP] == "free" and ("stepped" in who.used or (self.step and "walked" in who.used)):
            table.forbid(f"{who.name} cannot take a 5-foot step and move again in one round", rule.name)
        table.use(who, "stepped" if self.step else "walked")
        if self.run and table.world.fight and not who.sheet.has("run"):
            exposed = ("denied-dex",) if table.rules.game == "pf1" else ("flat-footed",)
            who.add(Effect("running", rule.name, ends=table.world.until_next_turn(who), conditions=exposed))
        if not travels:
            table.tell(f"{who.name} {_WITH_NO_MAP.get(pace, f'{pace}s')}.", who)
        foes = [foe.id for foe in threats(table, self.provokes) if f"moved past {foe.id}" not in who.used]
        if not self.step:
            who.used |= {f"moved past {key}": 1 for key in foes}
            provoke(table, who, foes)
        if travels:
            ground(table, who).travel(who, Way(self.to, self.via, pace, self.height))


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
