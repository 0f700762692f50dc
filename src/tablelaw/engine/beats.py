"""What a line of the story is, so that a post can tell it briefly without reading its words."""

from typing import Literal

from msgspec import Struct

Kind = Literal[
    "news",  # told as it is
    "fate",  # what befalls a creature, in one clause. Those with the same fate are told together
    "hurt",  # a fate that may follow another: the damage line
    "healing",
    "state",  # a fate that follows from its figures, as being staggered does
    "fall",  # the state of being down, beside which earlier states are no news
    "swing",  # an attack that has been rolled. It is told only while it has no outcome
    "hit",
    "miss",
    "flourish",  # of the latest hit: "a critical"
    "cause",  # the roll of a power's damage or healing, whose name goes to what comes of it
    "total",  # of a check that has no DC. A later one takes its place
    "detail",  # it goes with the dice
    "books",  # bookkeeping, which a post leaves out
    "turn",  # a turn begins
    "said",  # the GM's own words
]


class Beat(Struct, frozen=True, omit_defaults=True):
    """It is kept only with a line that the players read, and holds nothing that they may not know."""

    kind: Kind = "news"
    words: str = ""  # in place of the line, if it has a shorter form. For a blow, the weapon
    who: str = ""  # the name that the words begin with, or the striker's
    target: str = ""
    manner: str = ""  # of a blow: "charge" or "opportunity"
    stopped: str = ""  # of a miss, if something other than AC stopped the blow: "parried"
    actor: str = ""  # the name of the one whose action it is part of
    rolled: bool = False  # the line shows dice


DETAIL = Beat("detail")
