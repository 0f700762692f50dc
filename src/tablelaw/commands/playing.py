"""Playing a command that a rule provides."""

from typing import Annotated, Any

from tablelaw.campaign.campaign import Outcome
from tablelaw.commands.fields import Typed
from tablelaw.commands.request import R, Request, Result
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Command, Word
from tablelaw.views.projection import outcome_view

_DICE = "Dice rolled elsewhere: attack=12, damage=5,4, attack=total:18, or a pasted forum roll."
_ORDER = 'An order for this action alone: "luck below 8", or "ayla: parry always".'


class Played(Result):
    """The story, and any questions that are left."""

    outcome: Outcome

    def story(self) -> dict[str, Any]:
        return outcome_view(self.outcome, None)

    def data(self) -> dict[str, Any]:
        return self.story()


class Playing(Request[R], frozen=True, kw_only=True):
    """What anything that is played takes."""

    dice: Annotated[tuple[str, ...], Word(_DICE), Typed("LABEL=FACES")] = ()
    orders: Annotated[tuple[str, ...], Word(_ORDER, flag="order"), Typed("ORDER")] = ()
    force: Annotated[bool, Word("Overrule whatever rule forbids it.")] = False

    def submit(self, session: Session, command: Command) -> Outcome:
        return session.campaign.submit(command, dice=self.dice, orders=self.orders, force=self.force)


class Play(Playing[Played], frozen=True):
    command: Command

    def run(self, session: Session) -> Played:
        return Played(self.submit(session, self.command))
