"""A rating is bought with character points (CP). Leftover points do nothing until they reach the next rating.

In all, +1 costs 1 CP, +2 costs 2, +3 costs 4, +5 costs 9, +6 costs 12, +8 costs 20, +9 costs 25 and +10 costs 30.
"""

from collections.abc import Iterator
from math import isqrt

from tablelaw.dice import parse
from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.phases import Layer, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.state.stats import Stats, Sum, derived, modifiers
from tablelaw.engine.table import Table
from tablelaw.text import pick, slug

rule = Rule(
    "character-points",
    __doc__,
    rulings=[
        "A rating costs (rating + 1)² / 4, rounded down. That supplies +4, +7 and everything above +10.",
        "The order is bought CP, plus boosts, to a rating; plus shifts; plus a stack.",
        "An ability that is not on the sheet is +0. A rating below +0 costs nothing, and stays as a penalty.",
        "`set` changes a rating or its CP on the sheet, as they are without boosts.",
        "Where a sheet gives both a rating and its CP, the CP count.",
    ],
)
DICE = rule.setting("dice", "2d6", "What a check rolls, before the rating is added.", check=parse)

BOOSTED = "a boost from "  # begins the name of a boost's effect
COMMON = ("fighting", "focus", "intuition", "might", "precision", "resolve", "stamina", "stealth")
rule.fills(STATS, {"rating": "rating", "ratings": "rating", "cp": "cp"} | {name: f"rating.{name}" for name in COMMON})


def cost(rating: int) -> int:
    return (rating + 1) ** 2 // 4 if rating > 0 else 0


def rating_for(points: int) -> int:
    """The highest rating that so many CP reach."""
    return isqrt(4 * max(0, points) + 3) - 1


def to_next(points: int) -> int:
    return cost(rating_for(points) + 1) - points


def spare(points: int) -> int:
    return points - cost(rating_for(points))


def spoken(name: str) -> str:
    return name.replace("-", " ")


def by_slug(stated: dict[str, int]) -> dict[str, int]:
    return {slug(name): figure for name, figure in stated.items()}


@derived
def items(stats: Stats) -> dict[str, int]:
    return by_slug(stats.sheet.items)


@derived
def stated_ratings(stats: Stats) -> dict[str, int]:
    return by_slug(stats.sheet.ratings) | items(stats)


@derived
def bought(stats: Stats) -> dict[str, int]:
    """The CP in each ability and item of the sheet."""
    return {name: cost(rating) for name, rating in stated_ratings(stats).items()} | by_slug(stats.sheet.cp)


@derived
def abilities(stats: Stats) -> list[str]:
    """Those of the sheet, and any that gear or an effect has lifted from +0."""
    sheet = stats.sheet
    granted = [slug(name) for given in (sheet.shifts, *sheet.boosts.values()) for name in given]
    changed = [each.stat.partition(".") for _, each in modifiers(stats)]
    granted += [name for family, _, name in changed if name and family in ("cp", "rating")]
    return [name for name in dict.fromkeys([*bought(stats), *granted]) if name not in items(stats)]


@derived
def links(stats: Stats) -> dict[str, str]:
    """A spell, an item, healing or defense, and the ability that it is rolled with."""
    return {slug(name): slug(ability) for name, ability in stats.sheet.links.items()}


@rule.names("rating")
def own_ratings(who: Creature) -> list[str]:
    return [*abilities(who.stats), *items(who.stats)]


def read_rating(table: Table, who: Creature, typed: str) -> str:
    """One of its own; or, at +0, a common ability or one that some player's character has."""
    own = own_ratings(who)
    if slug(typed) in own:
        return slug(typed)
    heard_of = [name for each in table.world.creatures.values() if each.player for name in abilities(each.stats)]
    known = [*own, *COMMON, *heard_of, *links(who.stats).values()]
    begun = slug(typed) not in known and any(name.startswith(slug(typed)) for name in own)
    return pick(typed, own if begun else known, f"rating of {who.name}'s called")


@rule.derives("cp", order=Layer.BASE)
def bought_points(stats: Stats, total: Sum) -> None:
    total.add(bought(stats).get(total.detail, 0), "bought")


@rule.derives("rating", order=Layer.BASE)
def from_points(stats: Stats, total: Sum) -> None:
    total.add(rating_for(stats[f"cp.{total.detail}"]), "CP")
    total.add(min(0, stated_ratings(stats).get(total.detail, 0)), "weakness")


def explained(stats: Stats, name: str) -> str:
    """`bought +3 (4 CP); boosted to +6 (12 CP: +8 from Sela's lightning); 4 CP to the next`."""
    paid, points = bought(stats).get(name, 0), stats[f"cp.{name}"]
    words = [f"bought {rating_for(paid):+} ({paid} CP)"]
    if boosts := [str(part).replace(BOOSTED, "from ") for part in stats.parts(f"cp.{name}")][bool(paid) :]:
        words.append(f"boosted to {rating_for(points):+} ({points} CP: {', '.join(boosts)})")
    words += [str(part) for part in stats.parts(f"rating.{name}") if part.source != "CP"]
    return "; ".join([*words, f"{to_next(points)} CP to the next"])


@rule.shows(Section.ARMOR)
def show(who: Creature) -> Iterator[Figure]:
    stats, names = who.stats, own_ratings(who)
    for name in names:
        label = spoken(name) + " (item)" * (name in items(stats)) + " rating" * (name == "resolve")
        yield figures.stat(who, f"rating.{name}", label, key=f"ratings.{name}", signed=True, why=explained(stats, name))
    yield from (Figure(f"cp.{name}", "", stats[f"cp.{name}"], stat=f"cp.{name}") for name in names)
    yield from (Figure(f"cp_to_next.{name}", "", to_next(stats[f"cp.{name}"])) for name in names)
    if stats.sheet.links:
        yield Figure("links", "links", [f"{name} to {ability}" for name, ability in stats.sheet.links.items()])
