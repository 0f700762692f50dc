from typing import Annotated, Any

from tablelaw.campaign.hosting import links
from tablelaw.campaign.hosting.settings import DEFAULT_HOST, DEFAULT_PORT, change_settings, settings_of
from tablelaw.commands.fields import Typed
from tablelaw.commands.request import Request, Result
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Word
from tablelaw.errors import Refusal
from tablelaw.text import counted


class Invited(Result):
    player: str | None  # None for the GM
    url: str
    only_watches: bool

    def data(self) -> dict[str, Any]:
        return {"player": self.player, "url": self.url}

    def text(self) -> str:
        text = f"Whoever has this link plays as {self.player or 'the GM'}, while `tablelaw serve` runs:\n\n  {self.url}"
        return text + f"\n\n{self.player} has no character yet, and can only watch." * self.only_watches


class Revoked(Result):
    player: str | None
    revoked: int

    def text(self) -> str:
        return f"Revoked {counted(self.revoked, 'link')} for {self.player or 'the GM'}."


class Invite(Request[Invited | Revoked], frozen=True):
    """Make a link to the web table for a player, or for `gm`. It is shown only this once."""

    key = "invite"
    group = "Share"
    example = "invite sam --base https://table.example.org"

    player: str
    base: Annotated[str | None, Word("Where the table is served. It is remembered."), Typed("URL")] = None
    revoke: Annotated[bool, Word("End all of this player's links, and make none.")] = False

    def run(self, session: Session) -> Invited | Revoked:
        campaign = session.campaign
        store, viewer = campaign.store, links.player_named(campaign, self.player)
        if self.revoke:
            if not (ended := links.revoke(campaign, viewer, but=session.link)):
                raise Refusal(f"There is no link for {viewer or 'the GM'}.")
            return Revoked(viewer, ended)
        with store.transaction(write=True):
            settings = settings_of(store) if self.base is None else change_settings(store, {"base": self.base})
            served = session.origin or campaign.preference("served") or f"http://{DEFAULT_HOST}:{DEFAULT_PORT}"
            url = links.invite(store, viewer, settings.base or served)
        return Invited(viewer, url, viewer is not None and viewer not in links.players(campaign.state(), {}))
