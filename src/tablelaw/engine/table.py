"""The Table: where rules get every die and every choice. Live play, exact odds and simulation each have their own."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from tablelaw.dice import Dice
from tablelaw.engine.agenda import Agenda, together, work_through
from tablelaw.engine.beats import Beat, Kind
from tablelaw.engine.commands import Task
from tablelaw.engine.orders import Decision, Option, Order
from tablelaw.engine.rolls import Roll
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import World
from tablelaw.errors import Refusal

if TYPE_CHECKING:
    from datetime import date

T = TypeVar("T")
Chosen = TypeVar("Chosen", bound=Option)


class Void(Exception):
    """A task is no longer possible. Raise it before changing anything; the message is told in the open."""


class Table:
    """As it stands it never pauses and tells nothing. A subclass supplies `roll`, and what else it does differently."""

    __slots__ = ("__dict__", "_last", "_next", "rules", "world")

    listening = False  # build narration only while this is true
    giver = "The GM"  # of the command, for the story
    forced = False  # the GM has overruled whatever would forbid this action
    resumed = False  # the action was given by an earlier command, and has been paused since
    doing: tuple[str, str] | None = None  # in a simulated fight: who acts, and the name of the move
    bystanders: Callable[[Creature], list[Creature]] | None = None  # whom an area catches, with no map and no GM
    depth = 0  # how many abilities have led to what is happening

    def __init__(self, world: World, rules: Ruleset) -> None:
        self.world = world
        self.rules = rules
        self._next: Agenda[Task] = ()
        self._last: list[Task] = []

    # Dice

    def roll(self, dice: Dice, label: str, who: Creature) -> int:
        """Plain dice, which nobody can spend on. The rule tells the result; `shown` gives the working."""
        raise NotImplementedError

    def shown(self) -> str:
        """The latest plain roll as `1d6 ⇒ (4) = 4`, while listening."""
        return ""

    def throw(self, roll: Roll) -> None:
        """Set a roll's die, and show it. Rules call `rolls.make`."""
        if not roll.fixed:
            roll.die = self.roll(roll.dice, roll.label, roll.who)

    def seen(self, roll: Roll) -> bool:
        """Whether a roll's die was shown before this task paused."""
        return False

    def expect(self, label: str, *dice: Dice) -> None:
        """Say which dice a label may need later, so that an impossible entered face is refused now."""

    def freeze(self, key: str, value: T) -> T:
        """A plain value that stays as it first was when this task runs again after a pause."""
        return value

    # Choices

    def order(self, who: Creature, decision: Decision) -> Order:
        return who.orders.get(decision.name) or decision.usual(who.stats.pc)

    def weighs(self, roll: Roll) -> bool:
        """Whether anything could be spent on this roll. A table that knows it would pass need not hear the offers."""
        return True

    def choose(
        self, who: Creature, options: Sequence[Chosen], prompt: str = "", roll: Roll | None = None
    ) -> Chosen | None:
        """The option that a creature's orders or its player take, paid for; or None for a pass."""
        chosen = self.decide(who, options, prompt, roll)
        if chosen is not None:
            who.used["chose " + chosen.name] = 1
            if chosen.cost:
                self.spend(who, chosen.pool, chosen.cost)
        return chosen

    def decide(self, who: Creature, options: Sequence[Chosen], prompt: str, roll: Roll | None) -> Chosen | None:
        open_options = []
        for option in options:
            order = self.order(who, option.decision)
            rule = order.rule
            if rule == "never" or (order.keep and option.cost and who[option.pool] - option.cost < order.keep):
                continue
            if rule == "ask" or (rule == "failing" and roll is not None and roll.failing):
                open_options.append(option)
            elif (
                rule == "always"
                or (rule == "first" and "chose " + option.name not in who.used)
                or (rule == "below" and roll is not None and roll.faces < order.below)
            ):
                return option
        return self.ask(who, open_options, prompt, roll) if open_options else None

    def ask(self, who: Creature, options: Sequence[Chosen], prompt: str, roll: Roll | None) -> Chosen | None:
        """Settle what no standing order does."""
        return None

    def ruling(self, about: Creature, decision: Decision, prompt: str, default: str) -> str:
        """The GM's choice among a decision's rulings. A standing order for it lies on the creature concerned."""
        rule = self.order(about, decision).rule
        return default if rule == "ask" else rule

    def spend(self, who: Creature, pool: str, amount: int) -> None:
        """Pay from a pool. While the task is paused, the amount stays reserved."""
        who.tally[pool] = who.tally.get(pool, 0) - amount

    def adjust(self, who: Creature, pool: str, change: int) -> None:
        """A gain or a loss that nobody chose. It is reserved like a spend, but reports do not count it as one."""
        self.spend(who, pool, -change)

    def use(self, who: Creature, what: str) -> None:
        """Count one use of something that comes back with the creature's turn. It is reserved like a spend."""
        who.used[what] = who.used.get(what, 0) + 1

    # Tasks

    def then(self, *tasks: Task) -> None:
        """Run these once the present task is done. Tasks given in one call do not wait for one another."""
        self._next += together([(task,) for task in tasks]) if len(tasks) > 1 else tasks

    def afterward(self, task: Task) -> None:
        """Run this when all else in the action is done."""
        self._last.append(task)

    def perform(self, command: Task) -> None:
        """Run a whole action. If it is refused, what it had queued is dropped."""
        try:
            work_through((command,), self._last, self._attempt)
        except Refusal:
            self._next, self._last = (), []
            raise

    def _attempt(self, task: Task) -> Agenda[Task]:
        """Run one task, and give what it queued."""
        try:
            task.perform(self)
        except Void:
            self._next = ()
        queued, self._next = self._next, ()
        return queued

    # The GM's authority

    def find(self, name: str) -> Creature:
        """A creature that a user named."""
        return self.world.creatures.get(name) or self.world.find(name)

    def creature(self, key: str) -> Creature:
        """A creature that a task holds the id of, which may have left since."""
        found = self.world.creatures.get(key)
        if found is None:
            raise Void("Someone has left the table, so that comes to nothing.")
        return found

    def forbid(self, reason: str, rule: str) -> None:
        """Refuse, naming the rule, unless the GM forces the command."""
        raise Refusal(f"{reason} (rule: {rule}).")

    def require_gm(self, what: str) -> None:
        """Refuse if a player gave the command."""

    def knows(self, who: Creature) -> bool:
        """Whether whoever gave the command may know this creature's sheet. If not, no refusal may depend on it."""
        try:
            self.require_gm(f"{who.name}'s sheet")
        except Refusal:
            return who.player is not None
        return True

    def require_free(self, who: Creature | None = None) -> None:
        """Refuse while this creature's action is paused; or, with none, while any that holds the turn is."""

    def today(self) -> date:
        """The real date, for rules about posting. Unattended play has none."""
        raise Void

    # Narration

    def tell(
        self, text: str, *about: Creature, secret: bool = False, kind: Kind | None = None, brief: str = ""
    ) -> None:
        """Add to the story. Players hear nothing that is `secret` or about a hidden creature.

        A post tells it by its `kind`, and in its `brief` form. With no kind it is news, or a detail if it shows dice.
        """

    def headline(self, text: str) -> None:
        """Tell everyone of a turning point, such as a new round."""

    def verdict(self, roll: Roll, outcome: str, beat: Beat | None = None) -> None:
        """Tell how a roll came out. With no beat, a post says that it succeeds or fails."""

    def note(self, text: str) -> None:
        """Say something to whoever gave the command. It is no part of the story or the log."""

    def foresee(self, plan: object) -> None:
        """Show a route or an area to whoever is only trying the command."""

    def witness(self, who: Creature, amount: int, by: str, power: str) -> None:
        """Damage gets through to a creature. `by` is the dealer's id, and `power` is empty for a plain blow."""

    def report(self, key: str, value: Any) -> None:
        """Add a key to the command's JSON, for the GM's eyes."""
