from functools import partial
from typing import Annotated, Any

from msgspec.structs import replace

from tablelaw.campaign.joining import bring_in, revision_of
from tablelaw.campaign.updating import Revision
from tablelaw.commands.fields import Typed
from tablelaw.commands.files import Source
from tablelaw.commands.playing import Played, Playing
from tablelaw.commands.results import Preview
from tablelaw.commands.session import Session
from tablelaw.commands.sources import readings_in
from tablelaw.engine.commands import Word
from tablelaw.errors import Refusal

_JOINING = ("name", "player", "side", "rank", "count", "hidden", "owner", "rounds", "waiting", "update", "overwrite")


class Revised(Preview):
    revision: Revision

    def data(self) -> dict[str, Any]:
        return {"differences": self.revision.differences, "kept": self.revision.kept}

    def lines(self) -> list[str]:
        return self.revision.lines()


class Add(Playing[Played | Revised], frozen=True):
    """Add creatures from sheets, stat blocks or exports; from the bestiary by name; or from - for standard input."""

    key = "add"
    group = "Set up"
    example = "add goblin.txt -n 4 --hidden"

    files: tuple[Source, ...]
    name: Annotated[str, Word("In place of the sheet's.")] = ""
    player: Annotated[str | None, Word("Make it this player's character."), Typed(bare="")] = None
    side: Annotated[str, Word("Otherwise heroes for a PC, and foes for the rest.")] = ""
    rank: Annotated[str, Word("minion, elite or boss.")] = ""
    count: Annotated[int, Word("This many, numbered."), Typed(alias="-n")] = 1
    hidden: Annotated[bool, Word("The players see nothing of it until it is revealed.")] = False
    owner: Annotated[str, Word("It is this creature's companion.", names="creature")] = ""
    rounds: Annotated[str | int, Word("It is summoned, and stays this long: a number or dice."), Typed("N")] = ""
    waiting: Annotated[bool, Word("It stays out of fights until `fight join` names it.")] = False
    encounter: Annotated[str | None, Word("Keep it off the table, in this prepared encounter.", names="encounter")] = (
        None
    )
    update: Annotated[str, Word("Give this creature the sheet; what play changed stays.", names="creature")] = ""
    overwrite: Annotated[bool, Word("With --update: drop the levels and items from play.")] = False
    preview: Annotated[bool, Word("With --update: only show the differences.")] = False
    yes: Annotated[bool, Word("With --update: do not ask first.")] = False

    def changes(self) -> bool:
        return not self.preview

    def run(self, session: Session) -> Played | Revised:
        campaign = session.campaign
        if self.preview and not self.update:
            raise Refusal("Only a new sheet has a preview.", "Give {--update}; or to see how a file is read, {read}.")
        how: dict[str, Any] = {name: getattr(self, name) for name in _JOINING}
        how |= {"pc": self.player is not None, "encounter": self.encounter}
        readings = [reading for file in self.files for reading in readings_in(session, file)]
        if not (self.preview or (self.update and session.asks and not self.yes)):
            return Played(bring_in(campaign, readings, partial(self.submit, session), **how))
        with campaign.store.transaction():
            revision, latest = revision_of(campaign, readings, **how), campaign.store.latest()
        return Revised(None if self.preview else replace(self, yes=True), latest, revision)
