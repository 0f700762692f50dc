"""What the four pools of points share: their grants, the rolls that they are offered on, and the extra action."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from tablelaw.engine.figures import Figure
from tablelaw.engine.orders import NEVER, Decision
from tablelaw.engine.rolls import Offer, Roll
from tablelaw.engine.rulesets.phases import Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.rules.core.spending import AMOUNTS, Purchase, grant_action
from tablelaw.rules.core.steps import ENLIST

DAMAGE = Decision("damage", "spending points on damage and healing", NEVER, NEVER, on_die=True, of_points=False)
_LOW_ROLL = Decision("stabilize", "spending points on a roll where low is good")
_HOLDER = Effect("has points", quiet=True)

RULINGS = [
    "A PC who joins at a later level gets that level's grant alone, and a grant is never below 0.",
    "Points are never offered on initiative, or when taking 10 or 20. A roll takes one point of each kind.",
]
EXTRA_ACTION = (
    "An extra action is one standard or move action, at most once a round. Bought out of turn, it waits for the next."
)


def holds_points(stats: Stats) -> bool:
    return stats.pc or _HOLDER.name in stats.flags


def extra_action(point: str) -> Purchase:
    apply = partial(grant_action, rule_name=f"{point}-points")
    return Purchase(point, "action", "on an extra standard or move action", apply, cost=2)


class Points:
    """A pool that PCs are granted at each level. `grant` takes the level just reached."""

    def __init__(self, rule: Rule, name: str, grant: Callable[[Table, Creature, int], int], rare: bool = False) -> None:
        self.name, self._grant = name, grant
        self.decision = rule.decision(Decision(name, f"spending {name} points on a roll", on_die=True, rare=rare))
        self._on_level = rule.setting("on_level", "add", "Whether a level's grant adds to unspent points.", "reset")
        rule.on(ENLIST, order=Phase.LATE)(self._catch_up)
        rule.shows(Section.RESOURCES)(self._show)
        rule.names("point")(lambda who: [name])

    def _catch_up(self, table: Table, who: Creature) -> None:
        name, mark, level = self.name, f"granted.{self.name}", who.stats.base["level"]
        if who[name] < 0:  # it has lost a rank whose points it had spent
            who[name] = 0
        if who.pc:
            for reached in range(who[mark] + 1 if who[mark] else level, level + 1):
                granted = max(0, self._grant(table, who, reached))
                who[name] = granted + (who[name] if table.rules[self._on_level] == "add" else 0)
                who[mark] = reached
        elif who[name] and not who.has(_HOLDER.name):
            who.add(_HOLDER)

    def _show(self, who: Creature) -> Iterator[Figure]:
        label = self.name if holds_points(who.stats) else ""
        yield Figure(f"points.{self.name}", label, max(0, who[self.name]), pool=self.name, brief=who[self.name] > 0)

    def option(self, says: str, apply: Callable[[Table, Roll], None], adds: int = 0, rerolls: bool = False) -> Offer:
        return Offer(self.name, self.decision, says, 1, self.name, apply=apply, adds=adds, rerolls=rerolls)

    def offer(self, table: Table, roll: Roll, offer: Offer) -> None:
        """Put an option on a roll, under the standing order that governs that kind of roll."""
        who = roll.who
        if roll.fixed or roll.sure is not None or roll.kind == "initiative":
            return
        if roll.kind in AMOUNTS:
            if table.order(who, DAMAGE).rule == "never" or not roll.dice.count:
                return
            own = table.order(who, self.decision)
            if own.rule == "never" or who[self.name] <= own.keep:
                return
            offer = replace(offer, decision=DAMAGE)
        elif roll.low and table.order(who, self.decision).rule == "below":
            offer = replace(offer, decision=_LOW_ROLL)
        roll.offer(offer)
