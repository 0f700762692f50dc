"""Tablelaw: a referee for tabletop games with house rules."""

from typing import TYPE_CHECKING

from tablelaw.dice import odds, roll
from tablelaw.errors import Refusal

if TYPE_CHECKING:
    from tablelaw.api import Campaign

__all__ = ["Campaign", "Refusal", "odds", "roll"]


def __getattr__(name: str) -> "type[Campaign]":
    if name != "Campaign":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from tablelaw.api import Campaign  # one who only rolls dice does not pay for the rest

    return Campaign
