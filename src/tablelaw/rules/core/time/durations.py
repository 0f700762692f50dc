"""Spans of time, as users type and read them: `3r`, `10m`, `1 day 4 hours`, `1d4+1 rounds`."""

import re

from tablelaw.dice import parse
from tablelaw.engine.narration import veil
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import DAY, HOUR, MINUTE, ROUND
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.text import counted, plain_dashes

_UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "round": ROUND}
_SIZES = {unit[0]: size for unit, size in _UNITS.items()} | {"w": 7 * DAY}
_AMOUNT = r"[0-9]{0,9}d[0-9]{1,9}(?: ?[-+] ?[0-9]{1,9})?|[0-9]{1,9}"
_UNIT = r"rounds?|rds?|r|minutes?|mins?|m|hours?|hrs?|h|weeks?|w|days?|d(?![0-9])"
_PART = re.compile(rf"({_AMOUNT}) ?({_UNIT})(?![a-z]),? ?")


def _parts(text: str) -> list[tuple[str, int]]:
    """Each amount, and the rounds in its unit. A `d` with digits straight after it is a die, and no day."""
    spaced, parts, at = " ".join(plain_dashes(text).lower().split()), [], 0
    while match := _PART.match(spaced, at):
        parts.append((match[1], _SIZES[match[2][0]]))
        at = match.end()
    if not parts or at < len(spaced):
        raise Refusal(f"'{text}' is no span of time. Write one as 1r, 10m, 2h, 3d or 1d4r.")
    return parts


def read_span(text: str) -> int:
    """A span with no dice in it, in rounds."""
    parts = _parts(text)
    if not all(amount.isdecimal() for amount, _ in parts):
        raise Refusal(f"'{text}' has dice in it, and this span must be fixed.")
    return sum(int(amount) * size for amount, size in parts)


def check_span(text: str) -> None:
    for amount, _ in _parts(text):
        parse(amount)


def roll_span(table: Table, text: str, who: Creature | None = None, secret: bool = False, of: str = "Duration") -> int:
    """A span in rounds. Its dice are `who`'s, or else the table's."""
    return sum(roll_amount(table, amount, who, secret, of) * size for amount, size in _parts(text))


def roll_amount(
    table: Table, typed: str | int, who: Creature | None = None, secret: bool = False, of: str = "Duration"
) -> int:
    """A number of rounds or hours, which may be dice. Dice give at least 1."""
    text = plain_dashes(str(typed)).strip().lower()
    if not re.fullmatch(rf"[-+]?[0-9]{{1,9}}|{_AMOUNT}", text):
        raise Refusal(f"'{typed}' is not a whole number, nor dice such as 1d4+1.")
    if "d" not in text:
        return int(text)
    who = who or min(table.world.creatures.values(), key=lambda each: (not each.pc, each.hidden), default=None)
    if who is None:
        raise Refusal("Nobody is here yet to roll that span for. Give a number.")
    total = int(table.roll(parse(text), "rounds", who))
    if table.listening:
        table.tell(f"{of}: {veil(who, table.shown(), str(total))}", who, secret=secret and who.player is None)
    return max(1, total)


def rounds_or_span(table: Table, who: Creature, rounds: str | int | None, span: str) -> int | None:
    """How long a command's `--rounds` or `--for` says, if either is given."""
    if rounds is None or rounds == "":
        lasts = roll_span(table, span, who) if span else None
    elif span:
        raise Refusal("Give --rounds or --for, and not both.")
    else:
        lasts = roll_amount(table, rounds, who)
    if lasts is not None and lasts < 1:
        raise Refusal("It lasts at least 1 round.")
    return lasts


def write_span(rounds: int) -> str:
    words = []
    for unit, size in _UNITS.items():
        number, rounds = divmod(rounds, size)
        words += [counted(number, unit)] if number else []
    return " ".join(words) or "no time"
