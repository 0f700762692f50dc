"""A character sheet: the rules' figures under the headings that a player looks for."""

import re
from typing import Any, NamedTuple

from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.state.creature import Creature
from tablelaw.rules.core.custom_pools import POOLS
from tablelaw.rules.core.effects import in_words
from tablelaw.views.sheet import Placed, description, is_of_spells, notes_of, placed_figures, powers_of
from tablelaw.views.spells import spells_by_level
from tablelaw.web.drawing.rendering import label

# By a figure's key, or else by the first of the sections that it comes before.
_BY_KEY = {
    "abilities": "scores", "skills": "skills", "saves": "saves", "ratings": "ratings", "points": "points",
    "resolve": "points", "init": "offense", "bab": "offense", "cmb": "offense", "speed": "offense",
    "caster_level": "magic", "tradition": "magic", "cp_spent": "about", "links": "about", "stacks": "about",
    "sin": "about", "potions": "gear", "equipment": "gear",
}  # fmt: skip
_BY_SECTION = (
    (Section.STAMINA, "about"),
    (Section.CHECKS, "defenses"),
    (Section.ATTACKS, "other"),
    (Section.TRADITION, "offense"),
    (Section.ITEMS, "powers"),
    (Section.SCORES, "gear"),
)
_RESOLVE = {
    "sf1": "Spent to regain Stamina, to hold on while dying, and on the powers that cost it.",
    "ratings": "Spent to stack a pair that is not free. Each scene refills it.",
}


class Point(NamedTuple):
    figure: Figure
    does: list[str]  # paragraphs


def _heading(placed: Placed) -> str:
    by_section = next((name for before, name in _BY_SECTION if placed.section < before), "other")
    is_price = placed.section == Section.TACTICS and placed.figure.pool and placed.figure.brief
    if placed.figure.pool.startswith(("potion", "wand")):
        return "gear"
    return _BY_KEY.get(placed.figure.key.partition(".")[0]) or ("points" if is_price else by_section)


def _point(who: Creature, placed: Placed) -> Point:
    """What it does is in its rule's own words. Resolve has uses in several, which each give their sentence."""
    figure, rules = placed.figure, who.stats.rules
    if own := rules[POOLS].get(figure.pool):
        does = [own.text or figure.why]
    elif figure.key == "resolve":
        texts = (" ".join(f"{rule.summary} {rule.text}".split()) for rule in rules.active.values())
        sentences = [each for text in texts for each in re.split(r"(?<=\.) ", text) if "Resolve" in each]
        does = [_RESOLVE.get(rules.game, ""), *sentences]
    else:
        does = [placed.rule.summary, *placed.rule.text.split("\n\n")]
    return Point(placed.figure, [in_page_words(text) for text in does if text] or [figure.why])


def in_page_words(text: str) -> str:
    """A book's text may name a flag, which a page has as a field."""
    return re.sub(r"`?--([a-z][a-z-]*)`?", lambda flag: f"“{label(flag[1])}”", text)


def effects_in_words(who: Creature) -> list[str]:
    """What each effect that is listed does, as the story tells it."""
    rules = who.stats.rules
    return [", ".join(in_words(rules, each) for each in effect.modifiers) for effect in who.effects if not effect.quiet]


def sheet_of(who: Creature) -> dict[str, Any]:
    powers = [each._replace(text=in_page_words(each.text)) for each in powers_of(who)]
    said = {each.pool for each in powers if each.pool}
    under: dict[str, list[Figure]] = {}
    points, attacks, shown = [], [], placed_figures(who)
    bars = [each.figure for each in shown if each.figure.bar and each.figure.label]
    for placed in shown:
        figure, heading = placed.figure, _heading(placed)
        if not figure.label or figure.bar or figure.key == "powers" or figure.pool in said or is_of_spells(figure):
            continue
        if figure.key == "attacks":
            attacks = figure.value
        elif heading != "points":
            under.setdefault(heading, []).append(figure)
        elif figure.value or figure.key != "points.bad_luck":
            points.append(_point(who, placed))
    return {
        "who": who,
        "description": description(who),
        "under": under,
        "health": [each._replace(value=each.maximum or each.value, maximum=None) for each in bars],
        "attacks": attacks,
        "points": points,
        "powers": sorted(powers, key=lambda each: not (each.action or each.pool)),
        "spells": spells_by_level(who),
        "notes": notes_of(who),
    }
