"""A standing order answers a question for a player who is away.

PCs start by being asked. Other creatures never parry, always take attacks of opportunity, and ask the GM about points.
"""

from typing import Annotated

from tablelaw.engine.commands import Command, WhoOrGm, Word
from tablelaw.engine.orders import read_order
from tablelaw.engine.rule import Rule
from tablelaw.engine.table import Table
from tablelaw.rules.core.naming import gm_speaks_for_others, named
from tablelaw.text import pick, slug

rule = Rule("standing-orders", __doc__, rulings=["`first` comes round again when the creature's own turn begins."])
rule.names("question")(lambda who: who.stats.rules.decisions_of(who))


@rule.command("order", group="Decide", example='order ayla luck "below 6" --keep 2', for_players=True)
class LeaveOrder(Command, frozen=True):
    """Leave a standing order: ask, always, never, first (each round's first chance) or "below N" (on the die).

    The GM's own ruling, as in `order ayla destiny full`, is left for every PC with the name `gm`.
    """

    name: WhoOrGm
    question: Annotated[str, Word(names="question")]
    rule: tuple[str, ...]
    keep: Annotated[int, Word("Hold this many points in reserve.")] = 0

    def perform(self, table: Table) -> None:
        decisions, text, as_gm = table.rules.decisions, " ".join(self.rule), slug(self.name) == "gm"
        for who in () if as_gm else named(table, (self.name,)):
            decisions = table.rules.decisions_of(who) | decisions if table.knows(who) else decisions
        decision = decisions[pick(self.question, decisions, "question called")]
        ruling = decisions.get(f"{decision.name}-ruling")
        if ruling and (as_gm or slug(text) in ruling.rulings):
            decision = ruling
        if decision.rulings:
            table.require_gm(f"How {decision.name} is ruled")
        pcs = [who for who in table.world.creatures.values() if who.pc and as_gm and decision.rulings]
        chosen = pcs or named(table, (self.name,))
        gm_speaks_for_others(table, self.name, chosen)
        for who in chosen:
            order = who.orders[decision.name] = read_order(text, decision, self.keep)
            secret = who.player is None or bool(decision.rulings)
            table.tell(f"{who.name}'s order for {decision.name}: {order}.", who, secret=secret)
