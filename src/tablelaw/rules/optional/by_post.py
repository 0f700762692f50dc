"""By post a question costs a day, so PCs start with standing orders that ask few.

They are asked about points only when a roll would fail, parry each round's first chance, and take every attack of
opportunity. A player may leave other orders.
"""

from tablelaw.engine.orders import ALWAYS, FAILING, Order, of_points
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.core.steps import ENLIST

rule = Rule(
    "by-post",
    __doc__,
    rulings=[
        "Being asked tells a player that the roll would fail.",
        "An order that was left already stays. The orders that this rule gave stay when it is switched off.",
    ],
)
_ORDERS = {"parry": Order("first"), "aoo": ALWAYS}


@rule.on(ENLIST, when=lambda stats: stats.pc)
def leave_orders(table: Table, who: Creature) -> None:
    decisions = table.rules.decisions_of(who)
    orders = {each.name: FAILING for each in of_points(decisions) if each.on_die}
    who.orders = orders | {name: order for name, order in _ORDERS.items() if name in decisions} | who.orders
