"""What an amendment changes, for the GM to look over."""

from collections.abc import Iterator
from typing import Any

from tablelaw.campaign.amend.amending import Amendment
from tablelaw.campaign.play.binding import present
from tablelaw.campaign.records import ENTERED
from tablelaw.campaign.storage.state import State
from tablelaw.engine.figures import figures
from tablelaw.rules.core.time.durations import write_span
from tablelaw.text import counted
from tablelaw.views.projection import outcome_view


def amendment_view(amendment: Amendment) -> dict[str, Any]:
    outcome = amendment.outcome
    before, after = _standing(amendment.before), _standing(outcome.state)
    rolled = [draw for draw in outcome.entry.draws if draw.stream != ENTERED]
    return outcome_view(outcome, None) | {
        "applied": bool(outcome.entry.id),
        "rerun": amendment.rerun,
        "illegal": [each._asdict() for each in amendment.illegal],
        "new_dice": [{"label": draw.label, "who": draw.who, "sides": draw.sides} for draw in rolled],
        "to_roll": list(dict.fromkeys(f"{draw.label} for {_name(amendment, draw.who)}" for draw in rolled)),
        "changes": list(_changes(before, after)),
    }


def _name(amendment: Amendment, key: str) -> str:
    who = present(amendment.outcome.state.world, key) or present(amendment.before.world, key)
    return who.name if who else "a creature that has left"


def _standing(state: State) -> dict[str, dict[str, Any]]:
    world = state.world
    turn = ", ".join(world.creatures[key].name for key in world.whose_turn() if key in world.creatures)
    table = {"time": write_span(world.clock), "round": world.round if world.fight else None, "turn": turn or None}
    found: dict[str, dict[str, Any]] = {"The table": table | {"purse": world.tally.get("purse", 0)}}
    for who in world.creatures.values():
        numbers = {each.label: each.value for each in figures(who) if each.label and isinstance(each.value, int)}
        found[who.name] = numbers | {"conditions": ", ".join(who.stats.conditions) or None}
    return found


def _changes(before: dict[str, dict[str, Any]], after: dict[str, dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for who in before | after:
        old, new = before.get(who), after.get(who)
        if old is None or new is None:
            old, new = ({"at the table": "no" if side is None else "yes"} for side in (old, new))
        for what in old | new:
            if old.get(what) != new.get(what):
                yield {"who": who, "what": what, "before": old.get(what), "after": new.get(what)}


def summary_lines(view: dict[str, Any]) -> Iterator[str]:
    yield f"Run again: {counted(view['rerun'], 'later command')}."
    for each in view["illegal"]:
        yield f"No longer possible, and struck: entry {each['entry']} ({each['command']}). {each['why']}"
    changed: dict[str, list[str]] = {}
    for each in view["changes"]:
        before, after = ("none" if value is None else value for value in (each["before"], each["after"]))
        changed.setdefault(each["who"], []).append(f"{each['what']} {before} → {after}")
    yield from (f"{who}: {'; '.join(changes)}." for who, changes in changed.items())
    if view["to_roll"] and not view["applied"]:
        dice = ", ".join(view["to_roll"])
        yield f"New dice will be rolled, and count here as middling ones: {dice}."
