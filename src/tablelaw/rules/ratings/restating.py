"""`set` for ratings. Boosts, teamwork and the budget all count CP, so a new rating must bring its CP with it."""

from msgspec.structs import replace

from tablelaw.engine.figures import Figure
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats
from tablelaw.rules.core.creatures.fiat import STATED, Stated
from tablelaw.rules.ratings.character_points import (
    COMMON,
    bought,
    by_slug,
    items,
    own_ratings,
    rating_for,
    rule,
    spoken,
    stated_ratings,
)
from tablelaw.sheets.checks import MAX_FIGURE, MAX_NAME, MAX_POOL
from tablelaw.sheets.sheet import Sheet
from tablelaw.text import pick, slug


@rule.owns(STATED)
def on_the_sheet(who: Creature, key: str) -> Stated | None:
    family, _, typed = key.strip().lower().partition(".")
    if family not in ("ratings", "cp") or not 0 < len(slug(typed)) <= MAX_NAME:
        return None
    stats, name = who.stats.base, _old_or_new(who, slug(typed))
    points, label = bought(stats).get(name, 0), "unboosted " * (who.stats[f"cp.{name}"] != bought(stats).get(name, 0))
    if family == "cp":
        figure = Figure(f"cp.{name}", f"CP in {label}{spoken(name)}", points, MAX_POOL)
        return Stated(figure, lambda cp: _restated(stats, name, rating_for(cp), cp))
    shift = sum(part.value for part in stats.parts(f"rating.{name}") if part.source not in ("CP", "weakness"))
    now = rating_for(points) + min(0, stated_ratings(stats).get(name, 0)) + shift
    figure = Figure(f"ratings.{name}", label + spoken(name), now, MAX_FIGURE, least=-MAX_FIGURE)
    return Stated(figure, lambda rating: _restated(stats, name, rating - shift))


def _old_or_new(who: Creature, name: str) -> str:
    """A prefix or a near miss is meant for a rating that it has."""
    from difflib import get_close_matches  # only `set` pays for it

    own = own_ratings(who)
    if name in COMMON:
        return name
    if any(each.startswith(name) for each in own) or get_close_matches(name, own, cutoff=0.8):
        return pick(name, own, f"rating of {who.name}'s called")
    return name


def _restated(stats: Stats, name: str, rating: int, points: int | None = None) -> Sheet:
    cp = {each: figure for each, figure in by_slug(stats.sheet.cp).items() if each != name}
    sheet = replace(stats.sheet, cp=cp if points is None else cp | {name: points})
    if name in items(stats):
        return replace(sheet, items=items(stats) | {name: rating})
    return replace(sheet, ratings=by_slug(sheet.ratings) | {name: rating})
