"""A hero point is +8 on a d20 roll if it is announced beforehand, and +4 afterwards.

One stabilizes the spender, or gives one more use of a spent daily power. Two buy an extra action. A PC gains 5 at each
level, and the GM awards more for heroism.

The +8 needs its own earlier post: a point spent in the same post as the roll is worth +4.
"""

from functools import partial

from tablelaw.engine.rolls import BEFORE_ROLL, OFFER, Roll
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.limited import limits, regain_use, usables_of
from tablelaw.rules.cinematic.points.pools import EXTRA_ACTION, RULINGS, Points, extra_action, holds_points
from tablelaw.rules.core.spending import (
    SPEND,
    Purchase,
    Wares,
    has_readied,
    is_d20,
    readied,
    ready,
    tell_spend,
)
from tablelaw.rules.core.story.news import settle
from tablelaw.rules.d20.health.hit_points import stabilize

rule = Rule(
    "hero-points",
    __doc__,
    needs=["abilities"],
    rulings=[
        *RULINGS,
        "`spend NAME hero` is the announcement, and is logged on its own.",
        "The bonus never makes a roll natural, and stays through a reroll.",
        "Spent on a stabilize roll, the point stabilizes. It also ends shock.",
        EXTRA_ACTION,
    ],
)
rule.declares(stats=["hero"])
rule.names("purchase")(lambda who: ["action", "stabilize", *(each.name for each in limits(who.stats).values())])
HERO = Points(rule, "hero", lambda table, who, level: 5)


@rule.on(BEFORE_ROLL, when=has_readied)
def announced(table: Table, roll: Roll) -> None:
    if is_d20(roll) and readied(table, roll, "hero"):
        roll.add(8, "hero point")
        roll.spent += ("hero",)


def add_four(table: Table, roll: Roll) -> None:
    roll.add(4, "hero point")
    if table.listening:
        tell_spend(table, roll, f"spends a hero point: +4, making {roll.total}")


def pull_through(table: Table, roll: Roll) -> None:
    roll.sure = True
    if table.listening:
        tell_spend(table, roll, "spends a hero point to pull through")


_ADD, _STABILIZE = HERO.option("add 4", add_four, adds=4), HERO.option("succeed", pull_through)


@rule.on(OFFER, order=Phase.LATER, when=holds_points)
def offer(table: Table, roll: Roll) -> None:
    if roll.kind == "stabilize" and (roll.low or roll.who.has("dying")):
        HERO.offer(table, roll, _STABILIZE)
    elif is_d20(roll):
        HERO.offer(table, roll, _ADD)


def rally(table: Table, who: Creature) -> None:
    table.require_free(who)
    if who.has("dying"):
        stabilize(table, who)
    elif who.has("shock"):
        before = who.stats.conditions
        who.remove("shock")
        settle(table, who, before)
    else:
        raise Refusal(f"{who.name} is neither dying nor in shock.")


def renew(power: str, table: Table, who: Creature) -> None:
    regain_use(table, who, power)


@rule.on(SPEND, when=holds_points)
def sell(table: Table, wares: Wares) -> None:
    wares.purchases.append(Purchase("hero", "", "for +8 on the next d20 roll", ready("hero")))
    wares.purchases.append(Purchase("hero", "stabilize", "to pull through", rally))
    wares.purchases.append(extra_action("hero"))
    for name in usables_of(table, wares.who):
        wares.purchases.append(Purchase("hero", name, f"on one more use of {name}", partial(renew, name)))
