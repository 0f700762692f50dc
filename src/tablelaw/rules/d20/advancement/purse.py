"""The party keeps its money in one purse."""

from typing import Annotated

from tablelaw.engine.commands import MAX_REMARK, Command, Word
from tablelaw.engine.rulesets.parts import Slot
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.text import one_line

rule = Rule("purse", __doc__)
COIN: Slot[str] = Slot("what money is called", "credits")
Reason = Annotated[str, Word("What it is for, in the story.", flag="for", longest=MAX_REMARK)]


def because(reason: str) -> str:
    return f" for {one_line(reason)}" if reason.strip() else ""


def not_negative(*amounts: int) -> None:
    if min(amounts) < 0:
        raise Refusal(f"An amount cannot be negative, as {min(amounts):,} is.")


def transact(table: Table, amount: int, why: str) -> None:
    """Put money in the purse or, with a negative amount, pay out of it."""
    held, coin = table.world.tally.get("purse", 0), table.rules[COIN]
    if amount < 0 and held + amount < 0:
        table.forbid(f"That costs {-amount:,} {coin}, and the purse holds {held:,}", rule.name)
    table.world.tally["purse"] = held + amount
    verb = "pays" if amount < 0 else "gains"
    table.tell(f"The party {verb} {abs(amount):,} {coin}{why}. The purse holds {held + amount:,}.")


@rule.command("purse", group="Time", example='purse --pay 50 --for "a potion"', holds_turn=False)
class Purse(Command, frozen=True):
    """Count the party's money, add to it, or pay out of it."""

    add: Annotated[int, Word("Put this much in.")] = 0
    pay: Annotated[int, Word("Take this much out.")] = 0
    reason: Reason = ""

    def perform(self, table: Table) -> None:
        not_negative(self.add, self.pay)
        for amount in filter(None, (self.add, -self.pay)):
            transact(table, amount, because(self.reason))
        held = table.world.tally.get("purse", 0)
        if not (self.add or self.pay):
            table.tell(f"The purse holds {held:,} {table.rules[COIN]}.", secret=True)
        table.report("purse", held)
