from collections.abc import Sequence
from typing import Annotated, Any

from msgspec.structs import replace

from tablelaw.campaign.amend.amending import Correction, amend
from tablelaw.campaign.amend.reach import reworded, standing_action
from tablelaw.campaign.amend.rerun import DIRECTIVES, command_of
from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.play.switches import RulesLoad
from tablelaw.campaign.storage.state import ruleset
from tablelaw.commands.fields import Typed
from tablelaw.commands.playing import Played, Playing
from tablelaw.commands.reading.words import read_command, with_flags
from tablelaw.commands.results import Preview
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Command, Word
from tablelaw.errors import Refusal
from tablelaw.views.amendment import amendment_view, summary_lines


class Proposed(Preview):
    view: dict[str, Any]

    def data(self) -> dict[str, Any]:
        return self.view

    def lines(self) -> list[str]:
        return [*self.view["events"], *self.view["notes"], *summary_lines(self.view)]


class Amended(Played):
    view: dict[str, Any]

    def data(self) -> dict[str, Any]:
        return self.view


class Amend(Playing[Proposed | Amended], frozen=True):
    """Correct or strike an earlier command, and run the later ones again with their own dice and answers.

    ENTRY is its number in `log`, or that of any answer that carried it on.
    Give the flags or --dice that it should have had, or a whole command in its place.
    A later command that is no longer possible is struck, unless --force lets it stand.
    """

    key = "amend"
    group = "Record"
    example = "amend 7 --flanking --yes"

    entry: int
    words: Annotated[tuple[str, ...], Word(positional=True), Typed("[FLAGS|COMMAND]", takes_flags=True)] = ()
    by: Annotated[str, Word("Who really did it.", names="creature"), Typed(alias="--attacker")] = ""
    targets: Annotated[tuple[str, ...], Word("Whom it was really for.", flag="target", names="creature")] = ()
    amount: Annotated[str, Word("How much it really was."), Typed("DICE")] = ""
    strike: Annotated[bool, Word("The command should never have been given.")] = False
    insert: Annotated[bool, Word("COMMAND was forgotten, and belongs just before the entry.")] = False
    why: Annotated[str, Word("A reason for the players, in the next post.")] = ""
    yes: Annotated[bool, Word("Do it. Otherwise this is a preview.")] = False

    def changes(self) -> bool:
        return self.yes

    def run(self, session: Session) -> Proposed | Amended:
        campaign = session.campaign
        with campaign.store.transaction():
            correction, latest = self._correction(campaign), campaign.store.latest()
        amendment = amend(campaign, correction, apply=self.yes)
        view = amendment_view(amendment)
        if not self.yes:
            return Proposed(replace(self, yes=True), latest, view)
        amendment.outcome.notes = [*view["notes"], *summary_lines(view)]
        return Amended(amendment.outcome, view)

    def _correction(self, campaign: Campaign) -> Correction:
        reworking = self.words or self.by or self.targets or self.amount
        if self.strike and (reworking or self.dice or self.orders or self.insert):
            raise Refusal("--strike takes the whole command out, so it goes with no other correction.")
        if self.insert and (not self.words or self.words[0].startswith("-")):
            raise Refusal("--insert needs the command that was forgotten.")
        command = None
        if reworking:
            command = reworded(_corrected(campaign, self.entry, self.words), self.by, self.targets, self.amount)
        return Correction(self.entry, command, self.dice, self.orders, self.strike, self.insert, self.force, self.why)


def _corrected(campaign: Campaign, entry: int, words: Sequence[str]) -> Command:
    script, place = standing_action(campaign.store, entry)
    then, now = ruleset(script.before["rules"]), campaign.rules()
    known = {**now.commands, **then.commands, **DIRECTIVES}
    del known[RulesLoad.key]
    if words and not words[0].startswith("-"):
        return read_command(known, words)
    move = script.moves[place]
    if move.command not in known:
        raise Refusal(f"Entry {move.id} is `{move.command}`, which can be struck, but takes no other flags.")
    return with_flags(command_of(move, then if move.command in then.tasks else now), words)
