"""For a rule about actions, the order of turns or the passing of time."""

from tablelaw.engine.state.world import DAY, Fight
from tablelaw.rules.core.steps import INITIATIVE, TIME, Passing
from tablelaw.rules.core.time.actions import ACTED, ACTING, Act
from tablelaw.rules.core.time.seats import seat, share

__all__ = [
    "ACTED", "ACTING", "DAY", "INITIATIVE", "TIME", "Act", "Fight", "Passing", "seat", "share",
]  # fmt: skip
