"""A turn holds a standard action and a move action, or two moves, or one full-round action; and one swift action.

In a surprise round, or while staggered, it holds one standard or move action. Outside a fight nothing is counted.
"""

from typing import Literal

from msgspec import Struct

from tablelaw.engine.commands import Task
from tablelaw.engine.rulesets.parts import Step
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS
from tablelaw.engine.table import Table
from tablelaw.rules.core.creatures.roster import reveal
from tablelaw.rules.core.time.turns import DONE
from tablelaw.text import listed

rule = Rule("actions", __doc__, rulings=["A hidden creature that acts against another is revealed."])

Kind = Literal["full", "standard", "move", "swift", "free"]
_HINDRANCES = frozenset(("no-actions", "no-standard", "move-only"))


class Act(Struct, frozen=True):
    who: Creature
    kind: Kind


OUT_OF_TURN = Step[Act]("out of turn")  # a rule may let the creature step into the present turn
ACTING = Step[Act]("declare action")  # it has been counted; a rule may still forbid it
ACTED = Step[Act]("after action")  # for the hooks that applied when a move, standard or full action was declared


def because(who: Creature, *flags: str) -> str:
    """The conditions that give a creature one of these flags, for a refusal."""
    book = who.stats.rules[CONDITIONS]
    names = [name for name in who.stats.conditions if name in book and not set(flags).isdisjoint(book[name].flags)]
    return listed(names or [effect.name for effect in who.effects if not set(flags).isdisjoint(effect.conditions)])


def limited(table: Table, who: Creature) -> bool:
    """Whether it has one action this turn, and so no full-round action."""
    fight = table.world.fight
    return "one-action" in who.stats.flags or (fight is not None and table.world.clock < fight.began)


def lacks(table: Table, who: Creature, kind: Kind) -> str:
    """Why a creature's turn has no room for this action, or nothing if it has."""
    flags, used = who.stats.flags, who.used
    if not used and kind != "full" and flags.isdisjoint(_HINDRANCES):
        return ""
    if "no-actions" in flags:
        return f"is {because(who, 'no-actions')}"
    if kind == "free":
        return ""
    if kind == "swift":
        return "has used this turn's swift action" if "swift" in used else ""
    extra = used.get("extra", 0)  # bought with points
    lost = "no-standard" in flags and table.world.fight is not None and (kind == "full" or not extra)
    if kind != "move" and (lost or "move-only" in flags):
        return f"has no standard action ({because(who, 'no-standard')})"
    room = 1 if limited(table, who) else 2
    if kind == "full" and room == 1:
        return f"has only one action ({because(who, 'one-action') or 'surprise round'})"
    standards = used.get("standard", 0) + (kind != "move")
    if standards > 1 + extra or standards + used.get("move", 0) + (kind != "standard") > room + extra:
        return f"has no {'full-round' if kind == 'full' else kind} action left this turn"
    return ""


def take_action(table: Table, who: Creature, kind: Kind, openly: bool = False) -> None:
    """Count an action against a creature's turn, or refuse it."""
    table.require_free(who)
    world = table.world
    if world.fight and who.id not in world.whose_turn() and "no-actions" not in who.stats.flags:
        OUT_OF_TURN.run(table, who, Act(who, kind))
        if who.id not in world.whose_turn():
            where = "It is not {}'s turn" if who.id in world.fight.members else "{} is not in the fight"
            table.forbid(where.format(who.name), "turns")
    if DONE in who.used and who.id in world.whose_turn() and not table.resumed:
        table.forbid(f"{who.name} is done for this turn", "turns")
    if reason := lacks(table, who, kind):
        table.forbid(f"{who.name} {reason}", rule.name)
    if kind == "full":
        table.use(who, "standard")
        table.use(who, "move")
    elif kind != "free":
        table.use(who, kind)
    if openly and who.hidden:
        reveal(table, who)
    exerts = who.stats.hooks[ACTED]
    ACTING.run(table, who, Act(who, kind))
    if exerts and kind not in ("swift", "free"):
        table.afterward(Exertion(who.id, kind))


@rule.task("exertion")
class Exertion(Task, frozen=True):
    who: str
    kind: Kind

    def holds_up(self) -> str:
        return self.who

    def perform(self, table: Table) -> None:
        who = table.creature(self.who)
        ACTED.run(table, who, Act(who, self.kind))
