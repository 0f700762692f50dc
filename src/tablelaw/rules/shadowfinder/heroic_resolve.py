"""Any PC may spend Resolve Points for a boosted reroll of a failed attack roll, saving throw or skill check.

The choice comes after seeing the die and before the GM reveals the outcome. The first use in a game session costs
1 point, the second 2, the third 3, and so on.
"""

from collections.abc import Iterator

from tablelaw.engine.figures import Figure
from tablelaw.engine.orders import Decision
from tablelaw.engine.rolls import OFFER, Offer, Roll
from tablelaw.engine.rulesets.phases import Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, Sum, derived
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.steps import ENLIST
from tablelaw.rules.core.time.occasions import OCCASION, Occasion
from tablelaw.rules.shadowfinder.boosted_reroll import HEROIC_KINDS, can_reroll, reroll
from tablelaw.text import slug, suggestion

rule = Rule(
    "heroic-resolve",
    __doc__,
    needs=["boosted-reroll"],
    rulings=[
        'A departure from "failed": it is offered on successes as well, since an offer made only on failures would '
        "reveal the outcome. The Resolve is spent either way.",
        "The count is per character, survives rests, and resets with `session`.",
        "Where the game has them, a parry and the confirmation of a critical are attack rolls.",
        "It is not offered to someone who cannot pay, nor on initiative, ability checks or damage.",
    ],
)
POOL = rule.setting("pool", "resolve", "The pool that pays for it, such as `hero` in a game without Resolve Points.")
RESOLVE = rule.decision(Decision("resolve", "Heroic Resolve's boosted reroll", on_die=True))

PRICE = "reroll_price"


@rule.derives(PRICE)
def first_use(stats: Stats, total: Sum) -> None:
    total.add(1, "the first use")


@derived
def paid_from(stats: Stats) -> tuple[str, str]:
    """The pool as people name it, and as it is tallied: a table's own pools are kept apart from the rest."""
    name = slug(stats.rules[POOL].removeprefix("points."))
    return name, f"pool.{name}" if stats.rules.has(f"{name}-pool") else name.replace("-", "_")


@rule.on(ENLIST, order=Phase.LAST, when=lambda stats: stats.pc and stats.rules[POOL] != POOL.default)
def must_be_a_pool(table: Table, who: Creature) -> None:
    shown = [figure for _, other, _ in table.rules.figures if other is not show for figure in other(who)]
    pools = {each.pool: each.key.rpartition(".")[2] for each in shown if each.pool}
    name, pool = paid_from(who.stats)
    if pool not in pools:
        hint = suggestion(name, pools.values())
        raise Refusal(f"The setting {POOL.key} needs a pool called '{name}', and {who.name} would have none.{hint}")


def _apply(table: Table, roll: Roll) -> None:
    who, (name, pool) = roll.who, paid_from(roll.who.stats)
    paid = f"Heroic Resolve for {who[PRICE]} {name}, leaving {who[pool]}" if table.listening else ""
    table.adjust(who, PRICE, 1)  # so that it has risen for other rolls while this one is paused
    reroll(table, roll, paid)


@rule.on(OFFER, when=lambda stats: stats.pc)
def offer(table: Table, roll: Roll) -> None:
    if roll.kind in HEROIC_KINDS and can_reroll(roll):
        who = roll.who
        price, pool = who[PRICE], paid_from(who.stats)[1]
        roll.offer(Offer("resolve", RESOLVE, "a boosted reroll", price, pool, apply=_apply, rerolls=True))


@rule.on(OCCASION)
def start_counting_afresh(table: Table, occasion: Occasion) -> None:
    if occasion.name == "session":
        occasion.who.tally.pop(PRICE, None)


@rule.shows(Section.TACTICS)
def show(who: Creature) -> Iterator[Figure]:
    if who.pc:
        name, pool = paid_from(who.stats)
        why = f"in {name}, of which {who.name} has {who[pool]}"
        yield Figure(PRICE, "next reroll costs", who[PRICE], pool=PRICE, least=1, brief=True, why=why)
