"""For a rule with points to spend."""

from tablelaw.rules.core.spending import (
    AMOUNTS,
    DAMAGE_ROLLS,
    SPEND,
    Purchase,
    Wares,
    grant_action,
    has_readied,
    is_d20,
    is_trial,
    readied,
    ready,
    reroll,
    tell_spend,
)

__all__ = [
    "AMOUNTS", "DAMAGE_ROLLS", "SPEND", "Purchase", "Wares", "grant_action", "has_readied", "is_d20", "is_trial",
    "readied", "ready", "reroll", "tell_spend",
]  # fmt: skip
