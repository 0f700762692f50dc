"""What the GM has chosen for the web table. Undo leaves it alone."""

import re
from typing import Any
from urllib.parse import urlsplit

import msgspec

from tablelaw.campaign.storage.store import Store
from tablelaw.errors import Refusal
from tablelaw.text import pick

DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 8020
MAX_DEADLINE = 60 * 24 * 365
PERMISSIONS = {
    "dice": "enter dice that they rolled elsewhere",
    "edit": "change their own characters' figures and conditions",
    "undo": "undo their own last command",
    "force": "overrule their sheet or the rules",
}
# Loopback is for a relay or a test on the same machine. Anything else would let a link reach into the host's network.
_WEBHOOK = re.compile(
    r"(?:https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com|http://(?:127\.0\.0\.1|localhost):[0-9]{1,5})"
    r"/api(?:/v[0-9]{1,2})?/webhooks/[0-9]{1,25}/[\w-]{1,200}(?:\?thread_id=[0-9]{1,25})?",
    re.ASCII,
)


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    allow: tuple[str, ...] = ()
    deadline_minutes: float = 0
    webhook: str = ""
    discord_ids: dict[str, str] = {}  # by player
    base: str = ""  # where the players reach the table


def settings_of(store: Store) -> Settings:
    with store.transaction():
        return store.meta("web", Settings, Settings())


def change_settings(store: Store, changes: dict[str, Any]) -> Settings:
    with store.transaction(write=True):
        try:
            given = msgspec.convert(msgspec.structs.asdict(settings_of(store)) | changes, Settings)
        except msgspec.ValidationError as error:
            raise Refusal(f"Those settings are not right: {error}.") from None
        settings = _checked(given)
        store.set_meta(web=settings)
    return settings


def _checked(given: Settings) -> Settings:
    if not 0 <= given.deadline_minutes <= MAX_DEADLINE:
        raise Refusal(f"A deadline is from 0 (none) to {MAX_DEADLINE:,} minutes.")
    if (webhook := given.webhook.strip()) and not _WEBHOOK.fullmatch(webhook):
        raise Refusal("That is not a Discord webhook. One looks like https://discord.com/api/webhooks/NUMBER/TOKEN.")
    ids = {player: typed.strip() for player, typed in given.discord_ids.items() if typed.strip()}
    for player, typed in ids.items():
        if not re.fullmatch(r"[0-9]{15,22}", typed):
            raise Refusal(f"{player}'s Discord ID must be the long number from 'Copy User ID', not a name.")
    allow = tuple(dict.fromkeys(pick(name, PERMISSIONS, "permission") for name in given.allow))
    return Settings(allow, given.deadline_minutes, webhook, ids, given.base.strip() and read_base(given.base))


def read_base(typed: str) -> str:
    """An origin, as a browser writes it."""
    text = typed.strip().lower().rstrip("/")
    if not re.fullmatch(r"https?://(?:[a-z0-9._-]{1,253}|\[[0-9a-f:]{2,45}\])(?::[0-9]{1,5})?", text):
        raise Refusal(f"'{typed}' is no address for a table. Write one as https://table.example.org, with no path.")
    return text.removesuffix(":443" if urlsplit(text).scheme == "https" else ":80")
