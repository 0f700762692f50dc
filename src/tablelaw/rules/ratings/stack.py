"""Stacking adds the ratings of two different abilities for one roll.

Some pairs stack freely, such as might with a weapon, or invisibility with stealth. Any other pair that the player can
justify costs 1 from the Resolve pool, which holds as many uses a scene as the Resolve rating. One normally stacks
one's top ability, and on a roll of the top ability the second best. An ability never stacks with itself, but one may
serve on two rolls of one attack.
"""

from collections.abc import Iterator

from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.orders import Decision, Option, Order
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, Sum, derived
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.time.occasions import OCCASION, Occasion
from tablelaw.rules.ratings.character_points import abilities, bought, items, rating_for, spoken
from tablelaw.rules.ratings.efforts import DECLARE, GATHER, Declared, Effort, Plan
from tablelaw.text import slug

rule = Rule(
    "stack",
    __doc__,
    needs=["rating-checks"],
    rulings=[
        "Free pairs are an ability with an item, and the pairs listed on the sheet.",
        "A roll takes one paid stack, declared before it, which may join a free pair.",
        "Boosts don't enlarge the pool. A shift does.",
        "`best` picks the highest other ability. Resolve itself and items are not candidates for a paid stack.",
        "The player's reason is logged, and the GM's standing order `approval` may ask to approve it. "
        "A stack that is denied costs nothing, and the roll is made without it.",
        "A defender with Resolve left is asked, before the rolls, whether to stack its best ability.",
        "Resolve for a stack on damage is spent only if the attack hits.",
    ],
)

_APPROVE = Order("approve")
APPROVAL = rule.decision(
    Decision("approval", "approving a paid stack", _APPROVE, _APPROVE, rulings=("approve", "deny"))
)
DEFENDING = rule.decision(Decision("resolve", "stacking the best ability on a defense", of_points=True))


@rule.derives("resolve")
def uses_a_scene(stats: Stats, total: Sum) -> None:
    boosted = rating_for(stats["cp.resolve"]) - rating_for(bought(stats).get("resolve", 0))
    total.add(max(0, stats["rating.resolve"] - boosted), "a scene, for the Resolve rating")


@derived
def _listed_pairs(stats: Stats) -> set[frozenset[str]]:
    return {frozenset(map(slug, pair)) for pair in stats.sheet.stacks}


def free(stats: Stats, one: str, other: str) -> bool:
    return (one in items(stats)) != (other in items(stats)) or frozenset((one, other)) in _listed_pairs(stats)


def best_other(stats: Stats, plan: Plan) -> str:
    """Nothing, if no other ability would add to the roll. Of equals, one that stacks freely."""
    others = [name for name in abilities(stats) if name not in (plan.rating, plan.pair, "resolve")]
    best = max(others, key=lambda name: (stats[f"rating.{name}"], not _costs(stats, plan, name)), default="")
    return best if best and stats[f"rating.{best}"] > 0 else ""


def _chosen(stats: Stats, plan: Plan) -> str:
    return best_other(stats, plan) if plan.stack == "best" else plan.stack


def _costs(stats: Stats, plan: Plan, name: str) -> bool:
    return bool(plan.pair) or not free(stats, plan.rating, name)


@rule.on(DECLARE)
def vet(table: Table, declared: Declared) -> None:
    who, stats, price = declared.who, declared.who.stats, 0
    for plan in declared.plans:
        stack = _chosen(stats, plan)
        if plan.rating in (plan.pair, stack) or (stack and stack == plan.pair):
            raise Refusal(
                f"An ability never stacks with itself, and {spoken(stack or plan.pair)} is in the roll twice."
            )
        if plan.pair and not free(stats, plan.rating, plan.pair):
            pair = f"{spoken(plan.rating)} and {spoken(plan.pair)}"
            table.forbid(f"For {who.name}, {pair} are no free pair; a stack adds an ability for 1 Resolve", rule.name)
        if plan.stack and not stack:
            raise Refusal(f"{who.name} has no other ability worth stacking.")
        if stack and _costs(stats, plan, stack):
            price += 1
            if stack == "resolve" or stack in items(stats):
                table.forbid(f"Resolve pays for stacking another ability, and not for {spoken(stack)}", rule.name)
    if price > max(0, who["resolve"]):
        table.forbid(f"That takes {price} Resolve, and {who.name} has {who['resolve']} left this scene", rule.name)


@rule.on(GATHER)
def add_up(table: Table, effort: Effort) -> None:
    who, plan = effort.who, effort.plan
    if plan.pair:
        _join(effort, plan.pair)
    if plan.stack:
        stack = _chosen(who.stats, plan)
        if stack and not _costs(who.stats, plan, stack):
            _join(effort, stack)
        elif stack and (who["resolve"] > 0 or table.forced):
            table.spend(who, "resolve", paid := int(who["resolve"] > 0))
            _put_to_the_gm(table, effort, stack, paid)
        else:
            table.tell(f"{who.name} can no longer stack, and rolls without it.", who, secret=who.player is None)
    elif effort.kind == "defense" and who["resolve"] > 0 and (stack := best_other(who.stats, plan)):
        _offer_on_defense(table, effort, stack)


def _offer_on_defense(table: Table, effort: Effort, stack: str) -> None:
    who, says, prompt = effort.who, "", ""
    if table.listening:
        says = f"stack {spoken(stack)} {who.stats[f'rating.{stack}']:+}"
        prompt = f"{who.name} is about to defend with {spoken(effort.plan.rating)} {effort.bonus:+}. Stack on it?"
    if not _costs(who.stats, effort.plan, stack):
        _join(effort, stack)
    elif table.choose(who, (Option("resolve", DEFENDING, says, 1, "resolve"),), prompt):
        _put_to_the_gm(table, effort, stack)


def _put_to_the_gm(table: Table, effort: Effort, stack: str, paid: int = 1) -> None:
    """The Resolve is spent first, so that it stays reserved while the GM thinks."""
    who, reason, what = effort.who, effort.plan.reason, ""
    if table.listening:
        what = f"{spoken(stack)} on {spoken(effort.plan.rating)}" + (f" ({reason})" if reason else "")
    if table.ruling(who, APPROVAL, f"{who.name} would stack {what}. Allow it?", "approve") == "deny":
        who.regain("resolve", paid)
        table.tell(f"The GM denies {who.name}'s stack of {what}.", who, secret=who.player is None)
        return
    _join(effort, stack)
    if table.listening:
        table.tell(f"{who.name} stacks {what}, with {who['resolve']} Resolve left.", who, secret=who.player is None)


def _join(effort: Effort, name: str) -> None:
    effort.bonus += effort.who.stats[f"rating.{name}"]
    effort.stacked += (name,)


@rule.on(OCCASION)
def refill(table: Table, occasion: Occasion) -> None:
    if occasion.name == "scene":
        occasion.who.tally.pop("resolve", None)


@rule.shows(Section.ARMOR_CLASS)
def show(who: Creature) -> Iterator[Figure]:
    figure = figures.pool(who, "resolve", "Resolve" if who.stats["resolve"] else "", brief=True, why="uses a scene")
    yield figure._replace(value=max(0, figure.value))
    if who.sheet.stacks:
        yield Figure("stacks", "free pairs", [" + ".join(pair) for pair in who.sheet.stacks])
