"""A roll that paused is told again with its outcome. Where the two lines meet, they can be one."""

import re

_VERDICT = re.compile(r"(.+): (-?\d+)( — .+)")


def as_one(roll: str | None, verdict: str | None) -> str | None:
    """The roll with its outcome, if the second line only gives the outcome of the first."""
    said = _VERDICT.fullmatch(verdict or "")
    if roll and said and re.fullmatch(rf"{re.escape(said[1])}: ([^—]*= )?{said[2]}\b[^—]*", roll):
        return roll + said[3]
    return None
