"""What was made of each line of a post, and the refusal for a line that could mean two things."""

from collections.abc import Iterable

from msgspec import Struct

from tablelaw.errors import Refusal
from tablelaw.text import listed

IGNORE, AS_SHEET, AS_POSTED = "ignore", "as sheet", "as posted"


class Reading(Struct):
    """A line, or one of several rolls on it. `--line AT=WORDS` corrects it, and each alternative is such words."""

    at: str  # "7", or "7.2" for the second roll of line 7
    text: str
    kind: str  # "author", "status", "quote", "roller", "ignored", "prose" or "roll"
    read_as: str = ""
    why: str = ""
    action: int | None = None  # the index of the action that it went into
    alternatives: list[str] = []


class Unclear(Refusal):
    def __init__(self, line: Reading, cause: str, alternatives: Iterable[str] = ()) -> None:
        self.line, self.doubt = line, cause
        line.read_as, line.why = "unclear", cause
        line.alternatives = list(dict.fromkeys([*alternatives, IGNORE]))[:12]
        ways = listed((f"'{line.at}={each}'" for each in line.alternatives), "or")
        cause = f"Line {line.at}, '{line.text[:100]}': {cause} It can be read as {ways}."
        super().__init__(cause, "Say which with {--line}.")
