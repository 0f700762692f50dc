"""Commands, and the tasks that they unfold into. Both are plain values, so a paused one can be stored."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, NamedTuple

from msgspec import Struct

if TYPE_CHECKING:
    from tablelaw.engine.rulesets.ruleset import Ruleset
    from tablelaw.engine.state.creature import Creature
    from tablelaw.engine.table import Table
    from tablelaw.sheets.sheet import Sheet

MAX_FIELD = 20_000
MAX_LABEL = 100  # a player, a side, an effect
MAX_REMARK = 300  # a reason, a trigger, a link


class Task(Struct, frozen=True, omit_defaults=True, gc=False):
    """The unit that pauses and commits: one blow, one target of a spell, one creature's turn beginning.

    After an answer it runs again from its start, so it holds ids and plain values, never creatures.
    """

    key: ClassVar[str]  # its stored name, given when a rule registers it
    dice_prefix: ClassVar[str] = ""  # for the labels of entered dice, here and in the tasks that follow from it

    def perform(self, table: Table) -> None:
        raise NotImplementedError

    def dice_suffix(self) -> str:
        """What names this task in a label, as 2 does in `damage.2`."""
        return ""

    def holds_up(self) -> str:
        """The id of the creature that cannot act while this task is paused."""
        return ""


class Command(Task, frozen=True):
    """What a user asks for. The terminal and the web build their forms from its fields and its docstring.

    Fields without a default are positional. A field called `name` is the creature that acts.
    """

    group: ClassVar[str] = "Fight"
    example: ClassVar[str] = ""
    for_players: ClassVar[bool] = False  # a player may give it for a creature of their own
    holds_turn: ClassVar[bool] = True  # while it is paused, the turn cannot end and no time can pass

    def supplied(self, rules: Ruleset, bestiary: Callable[[str], Sheet | None]) -> Command:
        """With any creature that it needs from the GM's bestiary, since rules touch no files."""
        return self

    def newcomers(self, table: Table) -> list[Creature]:
        """Put on the table those whom it brings. This is also rehearsed, so that dice can be entered for them."""
        return []


class Word(NamedTuple):
    """Describes a command's field: `Annotated[bool, Word("Attack with every weapon.")]`."""

    help: str = ""
    flag: str = ""  # if it is not the field's name
    positional: bool = False  # though it has a default
    names: str = ""  # the kind of thing that it names, for completion and menus
    gm_only: bool = False
    overrules: bool = False  # the sheet or the rules, so a player needs the `force` permission to give it
    longest: int = MAX_FIELD  # in characters
    also: Literal["", "several", "gm", "rating"] = ""  # what else a creature's name may be: a list, gm, NAME.RATING
    supplied: bool = False  # no user gives it


Who = Annotated[str, Word(names="creature")]
Whoever = Annotated[str, Word("A creature, a side, or several with commas between.", names="creature", also="several")]
WhoOrGm = Annotated[str, Word(names="creature", also="gm")]
Several = Annotated[tuple[str, ...], Word(names="creature")]
BonusFor = Annotated[str, Word("What --bonus is for, to name it in the story.", flag="for", longest=MAX_LABEL)]
Anyone = Annotated[tuple[str, ...], Word(names="creature", positional=True)]
