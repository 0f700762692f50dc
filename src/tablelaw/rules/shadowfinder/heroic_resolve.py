"""Any PC may spend Resolve Points for a boosted reroll of a failed attack roll, saving throw or skill check.

The choice comes after seeing the die and before the GM reveals the outcome. The first use in a game session costs
1 point, the second 2, the third 3, and so on.
"""

from collections.abc import Iterator

from tablelaw.engine.creature import Creature
from tablelaw.engine.figures import Figure
from tablelaw.engine.orders import Decision
from tablelaw.engine.rolls import OFFER, Offer, Roll
from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import Stats, Sum
from tablelaw.engine.table import Table
from tablelaw.rules.core.occasions import OCCASION, Occasion
from tablelaw.rules.shadowfinder.boosted_reroll import HEROIC_KINDS, can_reroll, reroll
from tablelaw.text import slug

rule = Rule(
    "heroic-resolve",
    __doc__,
    needs=["boosted-reroll"],
    rulings=[
        'A departure from "failed": it is offered on successes as well, since an offer made only on failures would '
        "reveal the outcome. The Resolve is spent either way.",
        "The count is per character, survives rests, and resets with `session`.",
        "It is not offered to someone who cannot pay, nor on initiative, ability checks or damage.",
    ],
)
POOL = rule.setting("pool", "resolve", "The pool that pays for it, such as `hero` in a game without Resolve Points.")
RESOLVE = rule.decision(Decision("resolve", "Heroic Resolve's boosted reroll", on_die=True))

PRICE = "reroll_price"


@rule.derives(PRICE)
def first_use(stats: Stats, total: Sum) -> None:
    total.add(1, "the first use")


def pool_name(stats: Stats) -> str:
    return slug(stats.rules[POOL].removeprefix("points."))


def _apply(table: Table, roll: Roll) -> None:
    who, pool = roll.who, pool_name(roll.who.stats)
    paid = f"Heroic Resolve for {who[PRICE]} {pool}, leaving {who[pool]}" if table.listening else ""
    table.spend(who, PRICE, -1)  # as a spend, so that the price has risen for other rolls while this one is paused
    reroll(table, roll, paid)


@rule.on(OFFER, when=lambda stats: stats.pc)
def offer(table: Table, roll: Roll) -> None:
    if roll.kind in HEROIC_KINDS and can_reroll(roll):
        who = roll.who
        roll.offer(Offer("resolve", RESOLVE, "a boosted reroll", who[PRICE], pool_name(who.stats), apply=_apply))


@rule.on(OCCASION)
def start_counting_afresh(table: Table, occasion: Occasion) -> None:
    if occasion.name == "session":
        occasion.who.tally.pop(PRICE, None)


@rule.shows(order=23)
def show(who: Creature) -> Iterator[Figure]:
    if who.pc:
        why = f"in {pool_name(who.stats)}, of which {who.name} has {who[pool_name(who.stats)]}"
        yield Figure(PRICE, "next reroll costs", who[PRICE], pool=PRICE, least=1, brief=True, why=why)
