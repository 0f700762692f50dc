"""A luck point rerolls any roll, and the better one is kept.

At each level a PC gains its level + its Cha modifier + 1d6, or a flat 6 in place of the die for bards, ninjas and
rogues. The GM awards more for stunts.

Each natural 20 gains 1 luck and each natural 1 loses 1. At 0 luck the GM gains a bad luck point against that PC
instead, and spending it subtracts 1d20 from one of the PC's rolls. The GM may turn it into a point for an elite or
a boss.
"""

from collections.abc import Iterator
from functools import partial

from tablelaw.dice import parse
from tablelaw.engine.figures import Figure
from tablelaw.engine.rolls import BEFORE_ROLL, OFFER, ROLLED, Roll
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.cinematic.points.pools import DAMAGE, RULINGS, Points, holds_points
from tablelaw.rules.cinematic.ranks import is_mighty
from tablelaw.rules.core.creatures.fiat import overruled
from tablelaw.rules.core.spending import (
    AMOUNTS,
    SPEND,
    Purchase,
    Wares,
    has_readied,
    is_d20,
    is_trial,
    readied,
    ready,
    reroll,
    tell_spend,
)
from tablelaw.rules.core.steps import review
from tablelaw.rules.d20.scores import D20

rule = Rule(
    "luck-points",
    __doc__,
    needs=["abilities"],
    rulings=[
        *RULINGS,
        "One level as a bard, ninja or rogue is enough for the flat 6.",
        "What counts as natural is the kept die of each of a PC's d20 rolls, initiative aside, once the roll is final.",
        "Bad luck falls on the PC's next d20 roll. On a stabilize roll, where low is good, it is added.",
    ],
)
rule.declares(stats=["bad_luck", "luck", "granted"])
rule.rolls(luck=6, reroll=None, bad_luck=20)
rule.decision(DAMAGE)
rule.names("point")(lambda who: ["bad-luck"])
D6 = parse("1d6")


def grant(table: Table, who: Creature, level: int) -> int:
    charm = (who.stats.base["cha"] + overruled(who.stats, "cha")) // 2 - 5
    if not who.sheet.classes.keys().isdisjoint(("bard", "ninja", "rogue")):
        return level + charm + 6
    rolled = table.roll(D6, "luck", who)
    table.tell(f"{who.name} rolls for level {level}'s luck: {table.shown()}", who)
    return level + charm + rolled


def try_again(table: Table, roll: Roll) -> None:
    reroll(table, roll, "spends a luck point")


LUCK = Points(rule, "luck", grant)
_REROLL = LUCK.option("reroll and keep the better", try_again, rerolls=True)


@rule.on(OFFER, when=holds_points)  # first, so that an order rerolls before others add to a poor die
def offer(table: Table, roll: Roll) -> None:
    if "boosted reroll" not in roll.spent:
        LUCK.offer(table, roll, _REROLL)


@rule.on(SPEND, when=holds_points)
def sell(table: Table, wares: Wares) -> None:
    if not wares.who.pc:
        return
    bad_luck = partial(Purchase, "bad-luck", pool="bad_luck", gm_only=True)
    wares.purchases.append(bad_luck("", "to take 1d20 off the next roll", ready("bad-luck")))
    pools = [pool for pool in ("luck", "hero", "action") if table.rules.has(f"{pool}-points")]
    for foe in table.world.creatures.values():
        for pool in pools if is_mighty(foe.stats) else ():
            use = foe.name if pool == "luck" else f"{foe.name} {pool}"
            wares.purchases.append(bad_luck(use, "to favor a foe", partial(_favor, foe, pool)))


def _favor(foe: Creature, pool: str, table: Table, who: Creature) -> None:
    foe[pool] += 1
    table.tell(f"{foe.name} gains 1 {pool} point, and has {foe[pool]}.", foe, secret=True)
    review(table, foe)


@rule.on(BEFORE_ROLL, when=has_readied)
def ill_starred(table: Table, roll: Roll) -> None:
    if is_trial(roll) and readied(table, roll, "bad-luck"):
        rolled = table.roll(D20, "bad-luck", roll.who)
        roll.add(rolled if roll.low else -rolled, "bad luck")
        if table.listening:
            tell_spend(table, roll, f"has bad luck: {table.shown()}")


@rule.on(ROLLED, when=lambda stats: stats.pc)
def fortune_turns(table: Table, roll: Roll) -> None:
    if roll.kind in AMOUNTS or 1 < roll.die < 20 or not (is_d20(roll) or roll.kind == "third"):
        return
    who = roll.who
    if roll.die == 20:
        table.adjust(who, "luck", 1)  # the same blow may go on to use it
        table.tell(f"A natural 20: {who.name} gains 1 luck.", who, kind="detail")
    elif roll.die == 1 and who["luck"] > 0:
        table.adjust(who, "luck", -1)
        table.tell(f"A natural 1: {who.name} loses 1 luck.", who, kind="detail")
    elif roll.die == 1:
        table.adjust(who, "bad_luck", 1)
        table.tell(f"A natural 1, with no luck left: the GM gains 1 bad luck against {who.name}.", who, kind="detail")


@rule.shows(Section.RESOURCES)
def show(who: Creature) -> Iterator[Figure]:
    owed = who["bad_luck"]
    yield Figure("points.bad_luck", "bad luck" if who.pc else "", owed, pool="bad_luck", brief=owed > 0)
