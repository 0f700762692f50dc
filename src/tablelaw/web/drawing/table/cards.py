"""A creature at a glance, as one viewer may know it."""

from collections.abc import Hashable
from typing import NamedTuple

from markupsafe import Markup

from tablelaw.engine.figures import Figure, figures
from tablelaw.engine.state.creature import Creature
from tablelaw.rules.core.time.turns import is_up
from tablelaw.views.posts.status import condition_list
from tablelaw.views.projection import ANYONE, Viewer, health, is_open
from tablelaw.web.drawing.rendering import render
from tablelaw.web.live.snapshot import Snapshot

_GUARD = ("defense", "eac", "kac", "armor_dr", "armor_hp", "shield_hp")


class Card(NamedTuple):
    name: str
    side: str
    player: str | None
    looks: str
    down: bool
    hidden: bool
    open: bool
    bars: list[Figure]
    guard: list[Figure]
    brief: list[Figure]
    ratings: list[Figure]
    conditions: list[str] = []
    up: bool = False


def audience(viewer: Viewer) -> Viewer:
    """All players see the same of the table, so it is drawn once for them."""
    return None if viewer is None else ANYONE


def card_of(now: Snapshot, who: Creature, viewer: Viewer) -> Card:
    up = is_up(now.state.world, who)
    return now.until_changed(who, ("card", viewer is None), lambda: _card(who, viewer))._replace(
        up=up, conditions=[name for name in condition_list(now.state, who, viewer) if name != "dead"]
    )


def _card(who: Creature, viewer: Viewer) -> Card:
    known = [each for each in figures(who) if each.label] if is_open(who, viewer) and not who.has("dead") else []
    guards = _GUARD if any(each.key == "defense" for each in known) else ("ac", *_GUARD)
    return Card(
        who.name,
        who.side,
        who.player,
        health(who),
        down=who.has("down"),
        hidden=who.hidden,
        open=is_open(who, viewer),
        bars=[each for each in known if each.bar],
        guard=[each for each in known if each.key in guards and each.value],
        brief=[each for each in known if each.brief and not each.bar and each.key not in guards],
        ratings=[each for each in known if each.key.startswith("ratings.") and not each.brief],
    )


def drawn(now: Snapshot, who: Creature, viewer: Viewer, template: str, **more: Hashable) -> Markup:
    """A card in HTML, which is drawn again only when it would differ."""
    card = card_of(now, who, viewer)
    key = (template, viewer is None, card.up, tuple(card.conditions), *more.values())
    return now.until_changed(who, key, lambda: render(template, card=card, gm=viewer is None, **more))
