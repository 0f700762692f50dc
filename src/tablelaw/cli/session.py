"""What every command shares: finding the campaign, and giving a reply as text or JSON."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import click
import msgspec

from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.storage.backups import lost_campaigns
from tablelaw.errors import Refusal
from tablelaw.text import listed, printable

GROUPS = ("Set up", "Fight", "Roll", "Decide", "Time", "Ratings", "Record", "Analyse", "Share")


class Reply(NamedTuple):
    data: dict[str, Any]  # for --json, and for Python
    text: str | Callable[[], None] = ""  # or a function that draws it
    failure: str = ""  # told on stderr afterwards, with exit status 2
    once_given: Callable[[], None] | None = None  # what must not happen if it cannot be printed


class Session:
    def __init__(self, campaign: Campaign | None = None, quiet: bool = False) -> None:
        self.path: str | None = None  # from -c
        self.quiet = quiet  # Python wants the reply, and nothing printed
        self.as_json = False
        self.asks = not quiet  # questions may be put on the spot
        self.reply = Reply({})
        self._campaign = campaign

    @property
    def interactive(self) -> bool:
        return self.asks and not self.as_json and sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()

    @property
    def campaign(self) -> Campaign:
        if self._campaign is None:
            self._campaign = Campaign.open(self.find_campaign())
        return self._campaign

    def find_campaign(self) -> Path:
        if named := self.path or os.environ.get("TABLELAW_CAMPAIGN"):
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

    def give(self, reply: Reply) -> None:
        self.reply = reply
        if self.quiet:
            pass
        elif self.as_json:
            print(msgspec.json.encode(reply.data).decode())
        elif callable(reply.text):
            reply.text()
        elif reply.text:
            print(printable(reply.text))
        if reply.once_given:
            if not self.quiet:
                sys.stdout.flush()
            reply.once_given()
        if reply.failure:
            raise Refusal(reply.failure)


def colourful() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def replies(run: Callable[..., Reply]) -> Callable[..., None]:
    """Put this right above a command's function, which takes the session and returns a Reply. It adds --json."""

    @click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
    @click.pass_obj
    @wraps(run)
    def replying(session: Session, /, as_json: bool, **given: Any) -> None:
        session.as_json = session.as_json or as_json
        session.give(run(session, **given))

    return replying


def example(words: str) -> str:
    """For a command's `epilog`."""
    return f"\b\nExample:\n  tablelaw {words}"
