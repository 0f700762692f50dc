"""One roll of ratings, from what is declared to how it comes out. Checks, attacks and healing all go through here."""

from contextlib import suppress
from typing import Annotated, NamedTuple

from msgspec import Struct

from tablelaw.dice import parse
from tablelaw.engine.beats import Beat
from tablelaw.engine.commands import Word
from tablelaw.engine.narration import veil
from tablelaw.engine.rolls import Roll, make
from tablelaw.engine.rulesets.parts import Step
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import GRANTED
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.ratings.character_points import DICE, abilities, items, links, read_rating, spoken
from tablelaw.text import one_line, slug

MAX_REASON = 300
Stack = Annotated[str, Word("Add this ability, or 'best', for 1 Resolve.", names="rating")]
Reason = Annotated[str, Word("Why the stack makes sense, for the log.")]
Bonus = Annotated[int, Word("For the circumstances.", overrules=True)]


class Plan(Struct, frozen=True, omit_defaults=True):
    """What is declared before a roll."""

    rating: str
    pair: str = ""  # stacked for free
    stack: str = ""  # stacked for Resolve
    reason: str = ""
    helpers: tuple[str, ...] = ()
    bonus: int = 0


class Effort(Roll, eq=False, kw_only=True):
    plan: Plan
    stacked: tuple[str, ...] = ()  # the ratings that have joined the first


class Declared(NamedTuple):
    who: Creature
    plans: tuple[Plan, ...]  # for all the rolls of one action


DECLARE = Step[Declared]("declare ratings")  # a rule may refuse them, before any die is rolled
GATHER = Step[Effort]("gather ratings")  # stacks and helpers join the roll


def require(table: Table, name: str, what: str) -> None:
    if not table.rules.has(name):
        raise Refusal(f"{what} needs the rule {name}, which is off.")


def rolled_with(table: Table, who: Creature, typed: str) -> str:
    """A rating as a user named it. A spell, or healing, stands for the ability that it is linked to."""
    usual = {} if "healing" in abilities(who.stats) else {"healing": "intuition"}
    linked = (usual | links(who.stats)).get(slug(typed))
    return linked if linked and slug(typed) not in items(who.stats) else read_rating(table, who, typed)


def read_plan(table: Table, who: Creature, ratings: str, stack: str = "", reason: str = "", bonus: int = 0) -> Plan:
    named = [rolled_with(table, who, typed) for typed in ratings.split("+", 2)[:2]]
    first, *others = sorted(named, key=lambda name: name in items(who.stats))  # helpers add to the ability
    if ratings.count("+") > 1:
        raise Refusal("A roll has one rating or a free pair.", "A third can join with {--stack}.")
    if others or stack:
        require(table, "stack", "Adding two ratings")
    if len(reason) > MAX_REASON:
        raise Refusal(f"A reason can have up to {MAX_REASON} characters.")
    if stack:
        stack = "best" if slug(stack) == "best" else rolled_with(table, who, stack)
    return Plan(first, "".join(others), stack, one_line(reason), bonus=bonus)


def gather(table: Table, who: Creature, plan: Plan, kind: str, against: Creature | None = None) -> Effort:
    """A roll that is ready to be made, with any stack paid for. Its kind is its label too."""
    stats = who.stats
    effort = Effort(
        who, kind, kind, parse(table.rules[DICE]), stats[f"rating.{plan.rating}"], against=against, plan=plan
    )
    GATHER.run(table, who, effort)
    if stats[f"check.{kind}"]:
        effort.add(stats[f"check.{kind}"], "effects")
    if plan.bonus:
        effort.add(plan.bonus, GRANTED)
    return effort


def entitle(effort: Effort, what: str) -> None:
    """`Brann's attack on Ogre (fighting + precision)`. What a foe rolls with is the GM's secret."""
    ratings = " + ".join(map(spoken, (effort.plan.rating, *effort.stacked)))
    effort.title = f"{effort.who.name}'s {what}{veil(effort.who, f' ({ratings})')}"


def defend(table: Table, who: Creature, plan: Plan, against: Creature) -> int:
    """The defender's roll, which is the target."""
    effort = gather(table, who, plan, "defense", against)
    if table.listening:
        entitle(effort, "defense")
    return make(table, effort).total


def contest(table: Table, effort: Effort, dc: int, outcomes: tuple[str, str] = ("failure", "success")) -> bool:
    effort.dc = dc
    success = effort.success = make(table, effort).reaches(effort.dc)
    if table.listening:
        margin = effort.total - effort.dc
        beat = Beat(words=f"{effort.who.name} {'hits' if success else 'misses'}.") if effort.kind == "attack" else None
        table.verdict(effort, outcomes[success] + (f" by {abs(margin)}" if margin else ", exactly"), beat)
        table.report("margin", margin)
    return success


def whose(table: Table, typed: str) -> tuple[Creature, str]:
    """`brann.might`, or a name alone. A name may have dots of its own."""
    name, dot, ratings = typed.rpartition(".")
    if not dot:
        return table.find(typed), ""
    with suppress(Refusal):
        if slug((who := table.find(typed)).name) == slug(typed):
            return who, ""
    return table.find(name), ratings


def defense_plan(table: Table, who: Creature, typed: str, usual: str) -> Plan:
    if not typed:
        return Plan(usual)
    table.require_gm(f"What {who.name} defends with")
    plan = read_plan(table, who, typed)
    DECLARE.run(table, who, Declared(who, (plan,)))
    return plan
