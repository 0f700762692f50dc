"""Choices that rules offer, and the standing orders that answer them while a player is away."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from tablelaw.errors import Refusal
from tablelaw.text import pick

PASS = "pass"
POINTS = "points"  # where an order names its question, all that can be spent on a roll


class Order(Struct, frozen=True, omit_defaults=True):
    rule: str  # ask, always, never, first, failing or below; for a ruling of the GM's, the choice itself
    below: int = 0
    keep: int = 0

    def __str__(self) -> str:
        return self.rule + (f" {self.below}" if self.below else "") + (f", keep {self.keep}" if self.keep else "")


ASK, ALWAYS, NEVER, FAILING = Order("ask"), Order("always"), Order("never"), Order("failing")


class Decision(Struct, frozen=True, eq=False):
    """What a standing order can be left for, with the orders that hold until one is."""

    name: str
    about: str
    pcs: Order = ASK
    others: Order = ASK
    on_die: bool = False  # it comes after a die is seen, so `below N` makes sense
    rulings: tuple[str, ...] = ()  # the GM's to make, among these choices
    rare: bool = False  # it is kept for a great occasion, which careful tactics cannot judge
    of_points: bool | None = None  # whether an order for `points` covers it; unless said, if it is on a die
    faced_by: Callable[[Any], object] | None = None  # given a creature's Stats, if only some are ever asked

    def usual(self, pc: bool) -> Order:
        return self.pcs if pc else self.others


class Option(Struct, frozen=True, eq=False):
    """One answer besides `pass`."""

    name: str
    decision: Decision
    says: str = ""
    cost: int = 0
    pool: str = ""


def of_points(decisions: Mapping[str, Decision]) -> list[Decision]:
    return [each for each in decisions.values() if (each.on_die if each.of_points is None else each.of_points)]


def decisions_meant(typed: str, decisions: Mapping[str, Decision]) -> list[Decision]:
    points = of_points(decisions)
    name = pick(typed, [*decisions, *([POINTS] if points else [])], "question called")
    return [decisions[name]] if name in decisions else points


_ORDER = re.compile(r"(ask|always|never|first|failing)|(?:below|under|<)\s*(\d{1,4})")


def read_order(text: str, decision: Decision, keep: int = 0) -> Order:
    words, _, reserve = " ".join(text.lower().replace(",", " ").split()).partition(" keep ")
    if decision.rulings:
        if words not in ("ask", *decision.rulings):
            raise Refusal(f"An order for {decision.name} is ask, {', '.join(decision.rulings)}; not '{text}'.")
        return Order(words)
    match = _ORDER.fullmatch(words)
    if not match or keep < 0 or (reserve and not re.fullmatch(r"[0-9]{1,6}", reserve)):
        raise Refusal(f"'{text}' is no order. Use ask, always, never, first, failing or 'below N', and keep 0 or more.")
    if (match[2] or match[1] == "failing") and not decision.on_die:
        raise Refusal(f"{decision.name} is decided before any die is seen, so it cannot be ordered '{words}'.")
    return Order(match[1] or "below", int(match[2] or 0), int(reserve or keep))
