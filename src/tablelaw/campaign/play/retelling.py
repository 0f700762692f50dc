"""A roll that paused is told again with its outcome. Where the two lines meet, they can be one."""

import re

from tablelaw.campaign.records import Event

ENTERED_MARK = ", entered"  # after dice that were rolled elsewhere
_VERDICT = re.compile(r"(.+): (-?\d+)( — .+)")


def joined(roll: Event, verdict: Event) -> Event | None:
    """The roll with its outcome, if the second line only gives the outcome of the first."""
    if text := as_one(roll.text, verdict.text):
        return Event(text, as_one(roll.public, verdict.public) or verdict.public, verdict.about, beat=verdict.beat)
    return None


def as_one(roll: str | None, verdict: str | None) -> str | None:
    said = _VERDICT.fullmatch(verdict or "")
    if roll and said and re.fullmatch(rf"{re.escape(said[1])}: ([^—]*= )?{said[2]}\b[^—]*", roll):
        return roll + said[3]
    return None
