"""Where a command is run: on which campaign, and by whom."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.storage.backups import lost_campaigns
from tablelaw.errors import Refusal
from tablelaw.text import listed

Watching = Callable[[], AbstractContextManager[Callable[[int, int], object] | None]]


class Session:
    """With no campaign given, one is looked for when a command first needs it."""

    def __init__(self, campaign: Campaign | None = None, watching: Watching = nullcontext) -> None:
        self.path: str | None = None  # from -c
        self.watching = watching  # gives what is told how many fights are done, of how many, and may stop them
        self.asks = False  # someone is there to confirm a preview
        self.origin, self.link = "", ""  # over the web: the table's address, and the link in use
        self._campaign = campaign

    @property
    def campaign(self) -> Campaign:
        if self._campaign is None:
            self._campaign = Campaign.open(self.find_campaign())
        return self._campaign

    def named_campaign(self) -> str | None:
        return self.path or os.environ.get("TABLELAW_CAMPAIGN")

    def find_campaign(self) -> Path:
        if self._campaign:
            return self._campaign.store.path
        if named := self.named_campaign():
            return Path(named)
        here = sorted(Path().glob("*.tablelaw")) or lost_campaigns(Path())[:1]  # opening that one names its backup
        if not here:
            raise Refusal("There is no campaign in this folder. Try `tablelaw demo` or `tablelaw new`, or use -c FILE.")
        if len(here) > 1:
            raise Refusal(f"There are several campaigns here: {listed(map(str, here))}. Choose one with -c FILE.")
        return here[0]

    def close(self) -> None:
        if self._campaign:
            self._campaign.close()
