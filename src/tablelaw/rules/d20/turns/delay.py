"""A creature may delay its turn, or spend a standard action to ready one for a trigger that it names.

When it then acts, its place in the order moves to just before the turn that it acted in.
"""

from typing import Annotated

from tablelaw.engine.commands import MAX_REMARK, Command, Who, Word
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Effect
from tablelaw.engine.state.stats import flagged
from tablelaw.engine.state.world import Fight
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.time.actions import OUT_OF_TURN, Act, lacks, take_action
from tablelaw.rules.core.time.clock import end_turn
from tablelaw.rules.core.time.seats import insert, turn_of, unseat
from tablelaw.rules.core.time.turns import DONE, REACTED, Advance, ongoing, owed
from tablelaw.text import one_line

rule = Rule(
    "delay",
    __doc__,
    rulings=[
        "One who is delaying or has readied steps in by acting, and the GM judges the trigger.",
        "Where a whole side shares a turn, stepping in does not move the creature out of it.",
    ],
)
rule.fills(CONDITIONS, {"delaying": {"text": "May act at any time."}, "readied": {"visible": False}})


def _move(fight: Fight, who: Creature, place: int, beside: int) -> None:
    unseat(fight, who.id)
    insert(fight, place, (who.id,), fight.turns[beside].count)


@rule.on(OUT_OF_TURN, when=flagged("delaying", "readied"))
def step_in(table: Table, act: Act) -> None:
    who, fight = act.who, ongoing(table)
    who.used.pop(DONE, None)
    if who.has("readied"):
        who.used[REACTED] = 1
        if act.kind == "full":
            table.forbid(f"{who.name} readied one action, and cannot take a full-round one", rule.name)
        who.used |= {"standard": int(act.kind == "move"), "move": 1 - (act.kind == "move")}
        if who.has("braced"):
            who.used["braced"] = 1
    table.tell(f"{who.name} {'takes a readied action' if who.has('readied') else 'stops delaying'}.", who)
    who.remove("delaying", "readied")
    if (turn := turn_of(fight, who.id)) and not turn.side:
        _move(fight, who, fight.index, fight.index)
    fight.guests += (who.id,)


@rule.command("delay", group="Fight", example="delay ayla --after pim", for_players=True)
class Delay(Command, frozen=True):
    """Put off a turn: until after another's, or until the creature steps in by acting."""

    name: Annotated[str, Word(names="creature", positional=True)] = ""
    after: Annotated[str, Word("Take the turn after this creature's.", names="creature")] = ""

    def perform(self, table: Table) -> None:
        fight, up = ongoing(table), table.world.whose_turn()
        if not self.name and len(up) != 1:
            raise Refusal("Name the creature that delays.")
        who = table.find(self.name or up[0])
        table.require_free()
        if who.has("dead"):
            raise Refusal(f"{who.name} is dead.", "Go on with {fight next}.")
        if who.id not in up:
            raise Refusal(f"It is not {who.name}'s turn, so there is none to delay.")
        if DONE in who.used:
            table.forbid(f"{who.name} is done for this turn", rule.name)
        if reason := lacks(table, who, "free"):
            table.forbid(f"{who.name} {reason}, and has no turn to put off", rule.name)
        if "standard" in who.used or "move" in who.used:
            table.forbid(f"{who.name} has already acted this turn", rule.name)
        if self.after:
            self._reseat(table, fight, who, table.find(self.after))
        else:
            who.add(Effect("delaying", ends=table.world.until_next_turn(who)))
            table.tell(f"{who.name} delays.", who)
        others = [table.world.creatures[key] for key in up if key != who.id]
        if not any(other in others for other in owed(table.world)):
            end_turn(table, tuple([each.id for each in (others if self.after else [who, *others])]))
            table.then(Advance())

    @staticmethod
    def _reseat(table: Table, fight: Fight, who: Creature, other: Creature) -> None:
        turn = turn_of(fight, other.id)
        if fight.turns[fight.index].side:
            raise Refusal(f"{who.name}'s side acts in any order.", "To act in a later turn, leave out {--after}.")
        if turn is None or turn is fight.turns[fight.index] or other.id in table.world.whose_turn():
            raise Refusal(f"{other.name} has no other turn in this fight to act after.")
        place = fight.turns.index(turn)
        _move(fight, who, place + 1, place)
        who.used["delayed"] = 1  # its turn has begun already
        table.tell(f"{who.name} delays until after {other.name}.", who, other)


@rule.command("ready", group="Fight", example='ready ayla "attack whoever opens the door"', for_players=True)
class Ready(Command, frozen=True):
    """Ready an action for a trigger. When that comes, simply give the command for the action."""

    name: Who
    trigger: Annotated[tuple[str, ...], Word(positional=True, longest=MAX_REMARK)] = ()
    brace: Annotated[bool, Word("Set a weapon against a charge, for double damage.")] = False

    def perform(self, table: Table) -> None:
        who, trigger = table.find(self.name), one_line(" ".join(self.trigger))
        ongoing(table)
        take_action(table, who, "standard")
        ends = table.world.until_next_turn(who)
        who.add(Effect("readied", conditions=("braced",) if self.brace else (), ends=ends, note=trigger))
        table.tell(f"{who.name} readies an action{f': {trigger}' if trigger else ''}.", who, secret=who.player is None)
