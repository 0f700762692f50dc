"""One sentence for two audiences: the GM reads all of it, and the players read around its secrets."""

import re

from tablelaw.engine.state.creature import Creature

# Users' text never holds control characters, so it cannot forge these marks.
_VEIL = re.compile("\x02([^\x02\x1f]*)\x1f([^\x02\x03]*)\x03")


def secret(text: str, instead: str = "") -> str:
    """Words for the GM alone."""
    return f"\x02{text}\x1f{instead}\x03"


def veil(who: Creature, text: str, instead: str = "") -> str:
    """Words that give away a creature's statistics, which are open only if a player runs it."""
    return text if who.player is not None else secret(text, instead)


def unveil(text: str, gm: bool) -> str:
    found = 1
    while found:  # from the inside out
        text, found = _VEIL.subn(r"\1" if gm else r"\2", text)
    return text
