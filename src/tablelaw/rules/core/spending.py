"""Outside a roll, a point can be readied for the next roll or buy something outright.

What cannot be paid for is refused, and costs nothing.
"""

from collections.abc import Callable, Iterator
from typing import Annotated, NamedTuple

from tablelaw.engine.commands import Command, Who, Word
from tablelaw.engine.figures import Figure
from tablelaw.engine.narration import veil
from tablelaw.engine.rolls import Roll
from tablelaw.engine.rulesets.parts import Step
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import flagged
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.steps import TURN_START
from tablelaw.rules.core.time.actions import take_action
from tablelaw.text import counted, listed, one_line, pick, slug

rule = Rule(
    "spending",
    __doc__,
    rulings=["A readied point is paid for at once, and waits for the next roll that it fits, never one already made."],
)
rule.declares(stats=["readied", "granted", "pool"], flags=["point readied", "extra action bought", "has points"])
DAMAGE_ROLLS = frozenset(("damage", "extra"))
AMOUNTS = DAMAGE_ROLLS | {"healing"}
NO_TRIALS = AMOUNTS | {"initiative", "third"}  # on a critical's third die only the face counts
MAX_DEED = 200
READIED = "readied."  # begins the tally of a point that waits for a roll
_WAITING = "point readied"
_EXTRA = Effect("extra action bought", quiet=True)
has_readied = flagged(_WAITING)


class Purchase(NamedTuple):
    """One thing that `spend NAME POINT --for USE` can buy."""

    point: str
    use: str  # empty for what the point does with no --for
    says: str  # ends "Ayla spends 1 hero point (4 left) ...": "to stabilize"
    apply: Callable[[Table, Creature], None]  # it has been paid for; a Refusal undoes that
    cost: int = 1
    pool: str = ""  # if that is not the point's name
    gm_only: bool = False
    open_ended: bool = False  # it stands for any use that the spender describes


class Wares(NamedTuple):
    who: Creature
    purchases: list[Purchase]


SPEND = Step[Wares]("spend")  # list what a creature could buy, whether or not it can pay


def is_trial(roll: Roll) -> bool:
    """A die that is rolled to succeed: a d20, or a stabilize roll."""
    return not roll.fixed and roll.kind not in NO_TRIALS


def is_d20(roll: Roll) -> bool:
    return not roll.low and is_trial(roll)


def tell_spend(table: Table, roll: Roll, text: str) -> None:
    """While listening: `text` follows the roller's name."""
    who = roll.who
    about = (who, roll.against) if roll.against else (who,)
    table.tell(f"{who.name} {text}.", *about, secret=roll.secret and who.player is None, kind="detail")


def natural(roll: Roll, die: int) -> str:
    """To follow a reroll's working, where the face decides whatever the total."""
    return {1: " (a natural 1, which fails)", 20: " (a natural 20)"}.get(die, "") if roll.naturals else ""


def reroll(table: Table, roll: Roll, why: str, binding: bool = False) -> None:
    """Roll again, and keep the better, unless the new roll is binding. Bonuses stay."""
    again = table.roll(roll.dice, "reroll", roll.who)
    roll.spent += ("reroll",)
    better = binding or (again < roll.die if roll.low else again > roll.die)
    if better:
        roll.die = again
    if table.listening:
        kept = f"the {'new' if better else 'first'} roll stands, at {roll.total}"
        tell_spend(table, roll, f"{why}{veil(roll.who, f': {table.shown()}{natural(roll, again)}')}, and {kept}")


def ready(name: str) -> Callable[[Table, Creature], None]:
    """A purchase that waits until `readied` takes it. The effect binds the hooks, and the tally can be reserved."""

    def apply(table: Table, who: Creature) -> None:
        if who.has(READIED + name):
            raise Refusal(f"{who.name} has {name} readied already, and a roll takes one point of each kind.")
        who[READIED + name] = 1
        who.add(Effect(READIED + name, conditions=(_WAITING,), quiet=True))

    return apply


def readied(table: Table, roll: Roll, name: str) -> bool:
    """In a BEFORE_ROLL hook with `when=has_readied`: use up a readied point, if there is one."""
    who, pool = roll.who, READIED + name
    if who.tally.get(pool, 0) <= 0 or table.freeze(f"{who.id}/{roll.label}/{pool}", table.seen(roll)):
        return False
    table.adjust(who, pool, -1)
    who.remove(pool)
    return True


def grant_action(table: Table, who: Creature, rule_name: str) -> None:
    """An extra standard or move action: in this turn if it is the creature's, and otherwise in its next."""
    table.require_free(who)
    if table.world.fight is None:
        table.note("Outside a fight actions are not counted, so it is the GM's to narrate.")
    elif who.has(_EXTRA.name) or (who.id in table.world.whose_turn() and "extra" in who.used):
        table.forbid(f"{who.name} has bought this round's extra action", rule_name)
    elif who.id in table.world.whose_turn():
        take_action(table, who, "free")
        table.use(who, "extra")
    else:
        who.add(_EXTRA)
        table.tell(f"It comes with {who.name}'s next turn.", who, secret=who.player is None, kind="books")


@rule.on(TURN_START, when=flagged(_EXTRA.name))
def take_bought_action(table: Table, who: Creature) -> None:
    who.remove(_EXTRA.name)
    table.use(who, "extra")
    table.tell(f"{who.name} has an extra action this turn.", who, secret=who.player is None)


def _amount(table: Table, number: int, point: str) -> str:
    """`2 hero points`, but `2 grit`: a pool is called points where its rule is."""
    name = point.replace("-", " ")
    return counted(number, f"{name} point") if table.rules.has(f"{point}-points") else f"{number} {name}"


@rule.command("spend", group="Decide", example="spend ayla hero --for action", for_players=True, holds_turn=False)
class Spend(Command, frozen=True):
    """Ready a point for a creature's next roll, or buy something with it.

    To spend on an open roll, use `answer`.
    """

    name: Who
    point: Annotated[str, Word(names="point")]
    use: Annotated[str, Word("What to buy: stabilize, action, a daily power...", flag="for", names="purchase")] = ""

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        if who.has("dead"):
            raise Refusal(f"{who.name} is dead.")
        bought = self._chosen(table, who)
        pool = bought.pool or bought.point
        if who[pool] < bought.cost:
            table.forbid(
                f"That costs {_amount(table, bought.cost, bought.point)}, and {who.name} has {who[pool]}", rule.name
            )
        paid = max(0, min(bought.cost, who[pool]))
        table.spend(who, pool, paid)
        spent = f"spends {_amount(table, paid, bought.point)}"
        spent = f"The GM {spent} against {who.name}" if bought.gm_only else f"{who.name} {spent}"
        table.tell(f"{spent} ({who[pool]} left) {bought.says}.", who, secret=who.player is None)
        bought.apply(table, who)

    def _chosen(self, table: Table, who: Creature) -> Purchase:
        wares = Wares(who, [])
        SPEND.run(table, who, wares)
        if not wares.purchases:
            raise Refusal(f"{who.name} has no points to spend.")
        on_rolls = [name for name, decision in table.rules.decisions.items() if decision.on_die and who[name] > 0]
        point = pick(self.point, [*(each.point for each in wares.purchases), *on_rolls], "point called")
        uses = {each.use: each for each in wares.purchases if each.point == point}
        if not uses:
            raise Refusal(
                f"{who.name} spends {point} once the die is seen.", "Use {answer} then, or {order} beforehand."
            )
        if all(each.gm_only for each in uses.values()):
            table.require_gm(f"How {point} is spent")
        named = [use for use in uses if use]
        anything = next((each for each in uses.values() if each.open_ended), None)
        if anything and not any(slug(use).startswith(slug(self.use)) for use in named):
            bought = anything._replace(says=f"{anything.says}: {one_line(self.use)[:MAX_DEED].rstrip('.')}")
        elif self.use and named:
            bought = uses[pick(self.use, named, f"use of {point} called")]
        elif not self.use and "" in uses:
            bought = uses[""]
        else:
            choices = f" It can buy {listed(map(slug, named), 'or')}." if named else ""
            advice = "Name one with {--for}" if named else "Leave out {--for}"
            raise Refusal(f"That is no way to spend {point}.{choices}", f"{advice}, or use {{answer}} after a roll.")
        if bought.gm_only:
            table.require_gm(f"That use of {point}")
        return bought


@rule.shows(Section.RESOURCES)
def show(who: Creature) -> Iterator[Figure]:
    if names := [pool.removeprefix(READIED) for pool, count in who.tally.items() if pool.startswith(READIED) and count]:
        yield Figure("readied", "readied", names, brief=True)
