"""A roll that rules can add to, offer points on, and judge."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

from tablelaw.dice import Dice
from tablelaw.engine.orders import Option
from tablelaw.engine.rulesets.parts import Step
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Part

if TYPE_CHECKING:
    from tablelaw.engine.table import Table


class Roll(Struct, eq=False, gc=False):
    """Compare `die` and `total` and add to them, but make text of them only while `table.listening`.

    For exact odds a die stays a range of faces until a rule needs to know more.
    """

    who: Creature
    kind: str  # what rules tell it by: "attack", "save", "skill"...
    label: str  # what entered dice call it
    dice: Dice
    bonus: int = 0
    dc: int | None = None
    against: Creature | None = None
    naturals: bool = False  # the highest face succeeds and a 1 fails
    stat: str = ""  # where the bonus came from, to explain it
    title: str = ""  # "Ayla's Climb check"
    low: bool = False  # it succeeds at the DC or under
    secret: bool = False  # the players learn nothing of it, unless it is theirs
    die: int = 0  # what the dice show, once rolled
    fixed: bool = False  # a rule has set `die`, and nothing is rolled
    sure: bool | None = None  # a rule has settled the outcome, whatever the die
    success: bool | None = None
    parts: tuple[Part, ...] = ()
    lasting: int = 0  # of the bonus, what effects for this one roll gave
    spent: tuple[str, ...] = ()  # the offers taken
    offers: list[Offer] | None = None
    cause: Creature | None = None  # of a save, even if it is hidden
    descriptors: tuple[str, ...] = ()  # of what it is rolled against, such as fear
    power: str = ""  # the name of the one whose damage or healing it is
    open_goal: bool = False  # the roller's player can see what it must reach

    @property
    def goal(self) -> int | None:
        """The total that succeeds, if that is known by the time the die is down."""
        return self.dc

    @property
    def failing(self) -> bool:
        return self.goal is not None and not self.reaches(self.goal)

    @property
    def graded(self) -> bool:
        """Whether a higher total may do more than succeed."""
        return False

    @property
    def contested(self) -> bool:
        """Whether another's roll against its total is yet to come."""
        return False

    @property
    def chancy(self) -> bool:
        """Whether something other than its total may yet spoil it."""
        return False

    @property
    def total(self) -> int:
        return self.die + self.bonus

    @property
    def faces(self) -> int:
        """The dice alone, without the 4 of 1d8+4."""
        return self.die - (self.dice.minimum - self.dice.count)

    def comes_to(self) -> str:
        """`Ayla gets 17 on the Climb check.`"""
        return f"{self.who.name} gets {self.total} on the {self.deed}."

    @property
    def deed(self) -> str:
        """Its title, without whose it is."""
        return self.title.removeprefix(f"{self.who.name}'s ") or self.label

    def add(self, value: int, source: str) -> None:
        self.bonus += value
        self.parts += (Part(value, source),)

    def reaches(self, dc: int) -> bool:
        if self.sure is not None:
            return self.sure
        if self.naturals:
            if self.die == self.dice.maximum:
                return True
            if self.die == 1:
                return False
        return self.die + self.bonus <= dc if self.low else self.die + self.bonus >= dc

    def offer(self, offer: Offer) -> None:
        """In the OFFER step: list something that the roller could spend, once a roll, if it can pay."""
        if offer.name not in self.spent and (not offer.cost or self.who[offer.pool] >= offer.cost):
            if self.offers is None:
                self.offers = []
            self.offers.append(offer)


class Offer(Option, frozen=True, eq=False, kw_only=True):
    """An option on a roll. It has been paid for by the time `apply` runs."""

    apply: Callable[[Table, Roll], None]
    # If this is all that it does, nobody is asked about it where it is plainly of no use.
    adds: int = 0  # at most
    rerolls: bool = False


BEFORE_ROLL = Step[Roll]("before roll")
THROWN = Step[Roll]("thrown")  # the die is down, and nothing has been offered yet
OFFER = Step[Roll]("offer")  # the die is seen, and the outcome is not; only for offers, since it may be skipped
ROLLED = Step[Roll]("after roll")  # the roll is final


def make(table: Table, roll: Roll) -> Roll:
    """Roll, and let the roller spend on it until it passes or has nothing left. The outcome is not judged."""
    who = roll.who
    BEFORE_ROLL.run(table, who, roll)
    table.throw(roll)
    THROWN.run(table, who, roll)
    while who.stats.hooks[OFFER] and table.weighs(roll):
        roll.offers = None
        OFFER.run(table, who, roll)
        taken = table.choose(who, roll.offers, roll=roll) if roll.offers else None
        if taken is None:
            break
        roll.spent += (taken.name,)
        taken.apply(table, roll)
    ROLLED.run(table, who, roll)
    return roll


def attempt(table: Table, roll: Roll) -> bool:
    """Make a roll against its DC, and tell how it went. With no DC, the total is the result."""
    make(table, roll)
    if roll.dc is None:
        if table.listening and roll.spent:
            table.tell(roll.comes_to(), roll.who, secret=roll.secret and roll.who.player is None, kind="total")
        return True
    success = roll.success = roll.reaches(roll.dc)
    if table.listening:
        table.verdict(roll, "success" if success else "failure")
    return success
