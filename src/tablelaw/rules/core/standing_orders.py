"""A standing order answers a question for a player who is away.

PCs start by being asked. Other creatures never parry, always take attacks of opportunity, and ask the GM about points.
Nobody is asked about a roll who can already see that no choice would change how it comes out.
"""

from typing import Annotated

from tablelaw.engine.commands import Command, WhoOrGm, Word
from tablelaw.engine.orders import POINTS, decisions_meant, of_points, read_order
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.core.creatures.naming import gm_speaks_for_others, named
from tablelaw.text import slug

rule = Rule(
    "standing-orders",
    __doc__,
    rulings=[
        "`first` comes round again when the creature's own turn begins.",
        "`failing` never asks about a roll that has no DC. An attack is judged before any parry.",
        "An order answers any open question that it covers.",
    ],
)


@rule.names("question")
def questions(who: Creature) -> list[str]:
    decisions = who.stats.rules.decisions_of(who)
    return [*decisions, *([POINTS] if of_points(decisions) else [])]


@rule.command("order", group="Decide", example='order ayla luck "below 6" --keep 2', for_players=True)
class LeaveOrder(Command, frozen=True):
    """Leave a standing order: ask, always, never, first (each round's first chance), "below N" (on the die) or failing.

    NAME may be a side, or names with commas between, and the QUESTION `points` stands for every pool. `failing` asks
    only when the roll would fail. That tells the outcome, so only the GM may order it.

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
        meant = decisions_meant(self.question, decisions)
        question = meant[0].name if len(meant) == 1 else POINTS
        ruling = decisions.get(f"{question}-ruling")
        if ruling and (as_gm or slug(text) in ruling.rulings):
            meant, question = [ruling], ruling.name
        if is_ruling := bool(meant[0].rulings):
            table.require_gm(f"How {question} is ruled")
        pcs = [who for who in table.world.creatures.values() if who.pc and as_gm and is_ruling]
        chosen = pcs or named(table, (self.name,))
        gm_speaks_for_others(table, self.name, chosen)
        orders = {each.name: read_order(text, each, self.keep) for each in meant}
        order = orders[meant[0].name]
        if order.rule == "failing":
            table.require_gm("An order of failing, which tells the outcome,")
        for who in chosen:
            who.orders |= orders
            table.tell(
                f"{who.name}'s order for {question}: {order}.",
                who,
                secret=who.player is None or is_ruling,
                kind="books",
            )
