"""Each page's live parts. A page is first served with them, and is then sent each again whenever it changes."""

from typing import Any

import msgspec

from tablelaw.campaign.hosting.links import players
from tablelaw.campaign.hosting.settings import PERMISSIONS
from tablelaw.campaign.play.answers import player_of
from tablelaw.commands.play.turn import run_by_gm
from tablelaw.engine.state.creature import Creature
from tablelaw.rules.core.time.durations import write_span
from tablelaw.rules.d20.advancement.purse import COIN
from tablelaw.views.log import log_view
from tablelaw.views.posts.status import in_order, round_name
from tablelaw.views.projection import Viewer, table_view
from tablelaw.web.drawing.rendering import render
from tablelaw.web.drawing.rulebook import drawn_rulebook
from tablelaw.web.drawing.table.cards import audience, card_of, drawn
from tablelaw.web.drawing.table.map import map_panel
from tablelaw.web.drawing.table.menus import tabs
from tablelaw.web.drawing.table.proposals import proposals
from tablelaw.web.drawing.table.questions import questions
from tablelaw.web.drawing.table.turn import turn
from tablelaw.web.giving import commands_for
from tablelaw.web.live.discord import progress_of
from tablelaw.web.live.hub import Screen
from tablelaw.web.live.snapshot import Snapshot, version_of

RECENT = 30  # entries of the log on the table page
PAGE_OF_LOG = 100


def frame(now: Snapshot, viewer: Viewer) -> Screen:
    """What every page has."""
    owed = sum(player_of(now.state, each) == viewer for each in now.state.questions())
    world, config = now.state.world, now.state.rules.config
    when = round_name(now.state) or "No fight" + f", {write_span(world.clock)} in" * bool(world.clock)
    return {
        "version": version_of(now.store, viewer),
        "title": f"({owed}) " * bool(owed) + f"{now.title} · Tablelaw",
        "may_force": now.may(viewer, "force"),
        "owed": str(owed or ""),
        "when": now.once("when", lambda: render("when", when=when, rules=config.title or config.base)),
    }


def table(now: Snapshot, viewer: Viewer) -> Screen:
    seen = audience(viewer)
    parts = frame(now, viewer) | {
        "questions": questions(now, viewer),
        "turn": turn(now, viewer),
        "proposals": proposals(now, viewer),
        "map": map_panel(now, viewer),
        "board": now.once(("board", seen), lambda: _board(now, seen)),
        "story": now.once(("story", seen), lambda: story(now, seen, log_view(now.campaign, seen, RECENT))),
    }
    if viewer is not None:
        heroes = [
            drawn(now, who, viewer, "hero", tabs=tabs(now, who), may_undo=now.may(viewer, "undo"))
            for who in now.commanded_by(viewer)
        ]
        return parts | {"mine": render("mine", heroes=heroes)}
    creatures = now.state.world.creatures.values()
    party = [who for who in creatures if who.player is not None]
    uninvited = [name for name in players(now.state, {}) if name not in now.links.values()]
    return parts | {
        "tools": render(
            "tools",
            foes_are_up=bool(run_by_gm(now.state.world)),
            fighting=bool(now.state.world.fight),
            commands=commands_for(now, None),
        ),
        "offer": _offer(now, party) if "offered" in now.state.world.tally else "",
        "guide": render("guide", party=party, uninvited=uninvited),
    }


def _offer(now: Snapshot, party: list[Creature]) -> str:
    """What fights have left for the GM to award."""
    shares = [(who.name, xp) for who in party if (xp := who.tally.get("offered"))]
    return render("offer", shares=shares, money=now.state.world.tally["offered"], coin=now.state.rules[COIN])


def _board(now: Snapshot, viewer: Viewer) -> str:
    state, everyone = now.state, in_order(now.state, viewer)
    # The GM reads from the party to its foes. Players have their own characters above, and want the foes first.
    ranked = sorted(everyone, key=lambda who: (who.player is None) == (viewer is None))
    sides = {side: [who for who in everyone if who.side == side] for side in dict.fromkeys(who.side for who in ranked)}
    main = next((words for words in ("attack", "check") if words in state.rules.commands), "")
    seen, fight = {who.id: who for who in everyone}, state.world.fight
    turns = [[seen[key] for key in turn.members if key in seen] for turn in fight.turns] if fight else []
    return render(
        "board",
        gm=viewer is None,
        sides=[
            (
                side,
                sum(not who.has("down") for who in members),
                [drawn(now, who, viewer, "card", main_command=main) for who in members],
            )
            for side, members in sides.items()
        ],
        turns=[cards for turn in turns if (cards := [card_of(now, who, viewer) for who in turn if _alive(who)])],
        purse=state.world.tally.get("purse", 0),
    )


def _alive(who: Creature) -> bool:
    return not who.has("dead")


def story(now: Snapshot, viewer: Viewer, entries: list[dict[str, Any]]) -> str:
    return render("story", entries=entries[::-1], gm=viewer is None)


def log(now: Snapshot, viewer: Viewer) -> Screen:
    seen = audience(viewer)
    return frame(now, viewer) | {
        "story": now.once(("log", seen), lambda: story(now, seen, log_view(now.campaign, seen, PAGE_OF_LOG)))
    }


def rules(now: Snapshot, viewer: Viewer) -> Screen:
    return frame(now, viewer) | {"rules": drawn_rulebook(msgspec.json.encode(now.state.rules.config), viewer is None)}


def hosting(now: Snapshot, viewer: Viewer) -> Screen:
    creatures, links = now.state.world.creatures.values(), list(now.links.values())
    seats = [
        (name, [who.name for who in creatures if who.player == name], links.count(name))
        for name in players(now.state, now.links)
    ]
    trouble = progress_of(now.store).trouble if now.settings.webhook else ""
    return frame(now, viewer) | {
        "seats": render("seats", seats=seats, gm_links=links.count(None)),
        "settings": render("settings", settings=now.settings, permissions=PERMISSIONS, seats=seats, trouble=trouble),
    }


def bots(now: Snapshot, viewer: Viewer) -> Screen:
    seen = audience(viewer)
    latest = now.once(("latest", seen), lambda: log_view(now.campaign, seen, 1))
    return {
        "version": version_of(now.store, viewer),
        "entry": latest[0]["entry"] if latest else 0,
        "table": now.once(("table", seen), lambda: table_view(now.state, seen)),
    }
