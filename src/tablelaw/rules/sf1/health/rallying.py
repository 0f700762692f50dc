"""On its turn a dying character can stabilize for a quarter of its maximum Resolve: at least 1 point, and at most 3.

At the start of a later turn a stable one can stay in the fight: 1 Resolve gives 1 HP and a normal turn.
"""

from tablelaw.engine.orders import ALWAYS, Decision, Option
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import Stats, flagged
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.spending import SPEND, Purchase, Wares
from tablelaw.rules.core.steps import JOIN_FIGHT, SETTLE, TURN_START
from tablelaw.rules.core.story.news import settle
from tablelaw.rules.d20.health.hit_points import stabilize
from tablelaw.rules.sf1.health.dying import on_resolve

rule = Rule(
    "rallying",
    __doc__,
    needs=["sf1-dying"],
    rulings=[
        "Each is asked as the turn begins, under the orders `stabilize` and `stay`. To `spend` Resolve "
        "buys either later in that turn, or at any time outside a fight.",
        "With no order of its own, each follows a plain `always` for `resolve`, with nothing kept. Only its own "
        "`never` lets a character die unasked.",
        "Outside a fight, one who chooses to lie still is not asked again.",
    ],
)
rule.declares(flags=["lying still"])

STABILIZE = rule.decision(Decision("stabilize", "spending Resolve to stop dying"))
STAY = rule.decision(Decision("stay", "spending Resolve to stay in the fight"))
RESOLVE = rule.decision(Decision("resolve", "spending Resolve", on_die=True))
_STILL = "lying still"


def price(stats: Stats) -> int:
    return min(3, max(1, stats["resolve"] // 4))


def _hold_on(table: Table, who: Creature) -> None:
    if not who.has("dying"):
        raise Refusal(f"{who.name} is not dying.")
    _on_its_turn(table, who)
    who.used["stabilized"] = 1
    stabilize(table, who)


def _get_up(table: Table, who: Creature) -> None:
    if not who.has("stable"):
        raise Refusal(f"{who.name} must be stable, at 0 HP, to stay in the fight.")
    _on_its_turn(table, who)
    if "stabilized" in who.used:
        table.forbid(f"{who.name} has spent Resolve to stabilize this round", rule.name)
    who["hp"] = 1
    settle(table, who)


def _on_its_turn(table: Table, who: Creature) -> None:
    world = table.world
    if world.fight and who.id in world.fight.members and who.id not in world.whose_turn():
        table.forbid(f"It is not {who.name}'s turn", rule.name)


def _purchases(stats: Stats) -> tuple[Purchase, Purchase]:
    return (
        Purchase("resolve", "stabilize", "to stabilize", _hold_on, price(stats)),
        Purchase("resolve", "stay", "to stay in the fight, with 1 HP", _get_up),
    )


@rule.on(SPEND, when=on_resolve)
def for_sale(table: Table, wares: Wares) -> None:
    who, purchases = wares.who, _purchases(wares.who.stats)
    wares.purchases.extend(purchases)
    if who["hp"] <= 0:  # only one of them can be meant
        wares.purchases.append(purchases[who.has("stable")]._replace(use=""))


def _governing(table: Table, who: Creature, own: Decision) -> Decision:
    unordered = own.name not in who.orders and table.order(who, own).rule == "ask"
    return RESOLVE if unordered and table.order(who, RESOLVE) == ALWAYS else own


def _could_rally(stats: Stats) -> bool:
    return on_resolve(stats) and _STILL not in stats.flags and not stats.flags.isdisjoint(("dying", "stable"))


@rule.on(TURN_START, order=Phase.LATE, when=_could_rally)
def rally(table: Table, who: Creature) -> None:
    if not _could_rally(who.stats):  # a bleed has just killed it
        return
    stable = who.has("stable")
    purchase = _purchases(who.stats)[stable]
    decision = _governing(table, who, STAY if stable else STABILIZE)
    option = Option("resolve", decision, purchase.says.removeprefix("to "), purchase.cost, "resolve")
    prompt = (
        f"{who.name} is {'stable' if stable else 'dying'}, with {who['resolve']} Resolve." if table.listening else ""
    )
    if who["resolve"] >= purchase.cost and table.choose(who, (option,), prompt):
        table.tell(f"{who.name} spends {purchase.cost} Resolve {purchase.says}.", who, secret=who.player is None)
        purchase.apply(table, who)
    elif stable and not table.world.fight:
        who.add(Effect(_STILL, rule.name, quiet=True))


@rule.on(JOIN_FIGHT, when=flagged(_STILL))
def stir(table: Table, who: Creature) -> None:
    who.remove(_STILL)


@rule.on(SETTLE, order=Phase.LATE)
def no_longer_still(table: Table, who: Creature) -> None:
    if _STILL in who.stats.flags and not who.has("stable"):
        who.remove(_STILL)
