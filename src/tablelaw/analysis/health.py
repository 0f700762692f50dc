"""The pools that measure harm, whatever the game calls them."""

from tablelaw.engine.figures import Figure, figures
from tablelaw.engine.state.creature import Creature


def health_pools(who: Creature) -> list[Figure]:
    """Those that it has any of, in the order that `show` draws them."""
    return [each for each in figures(who) if each.bar and each.pool and each.label]


def vital_pools(who: Creature) -> tuple[str, ...]:
    """Those that stand between it and dropping. Losing vigor brings that no nearer."""
    known, key = who.stats.memo, (vital_pools, *[pool for pool, gained in who.tally.items() if gained > 0])
    if key not in known:  # every figure of the sheet is worked out on the way
        known[key] = tuple(each.pool for each in health_pools(who) if each.pool != "vigor")
    return tuple(known[key])
