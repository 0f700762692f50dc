"""A creature at a glance, as one viewer may know it."""

from typing import NamedTuple

from tablelaw.engine.creature import Creature
from tablelaw.engine.figures import Figure, figures
from tablelaw.views.projection import ANYONE, Viewer, health, is_open
from tablelaw.views.status import condition_list
from tablelaw.web.snapshot import Snapshot

_GUARD = ("defense", "eac", "kac", "armor_dr", "armor_hp", "shield_hp")


class Card(NamedTuple):
    name: str
    side: str
    player: str | None
    looks: str
    conditions: list[str]
    up: bool
    down: bool
    hidden: bool
    open: bool
    bars: list[Figure]
    guard: list[Figure]
    brief: list[Figure]
    ratings: list[Figure]


def audience(viewer: Viewer) -> Viewer:
    """All players see the same of the table, so it is drawn once for them."""
    return None if viewer is None else ANYONE


def _labelled(now: Snapshot, who: Creature) -> list[Figure]:
    return now.once(("figures", who.id), lambda: [each for each in figures(who) if each.label])


def card_of(now: Snapshot, who: Creature, viewer: Viewer) -> Card:
    return now.once(("card", who.id, viewer is None), lambda: _card(now, who, viewer))


def _card(now: Snapshot, who: Creature, viewer: Viewer) -> Card:
    known = _labelled(now, who) if is_open(who, viewer) and not who.has("dead") else []
    guards = _GUARD if any(each.key == "defense" for each in known) else ("ac", *_GUARD)
    return Card(
        who.name,
        who.side,
        who.player,
        health(who),
        [name for name in condition_list(now.state, who, viewer) if name != "dead"],
        up=who.id in now.state.world.whose_turn() and not who.has("dead"),
        down=who.has("down"),
        hidden=who.hidden,
        open=is_open(who, viewer),
        bars=[each for each in known if each.bar],
        guard=[each for each in known if each.key in guards and each.value],
        brief=[each for each in known if each.brief and not each.bar and each.key not in guards],
        ratings=[each for each in known if each.key.startswith("ratings.") and not each.brief],
    )
