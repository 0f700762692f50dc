"""The odds on the GM's forms. They use the foes' secrets, so no player is shown them."""

import time
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from tablelaw.analysis.exact.odds import ATTACK_FACTS, action_odds
from tablelaw.campaign.storage.state import State
from tablelaw.engine.commands import Command
from tablelaw.errors import Refusal
from tablelaw.views.reports.charts import percent
from tablelaw.web.giving import build

WITH_ODDS = ("attack", "check", "save")
SAMPLES = 2000  # for a full attack, whose exact odds would keep the GM waiting
MAX_SECONDS = 0.6  # of work, for the chance to hit each foe; any that are left go without


class Outlook(NamedTuple):
    figures: list[tuple[str, str]]
    note: str
    chances: dict[str, str]  # to hit, by each possible target's name


def odds_of(state: State, command: Command) -> dict[str, Any]:
    return action_odds(state, command, samples=SAMPLES if getattr(command, "full", False) else 0)


def outlook(state: State, kind: type[Command], fields: dict[str, Any]) -> Outlook:
    """For a form that may be only half filled in."""
    chances = _chances(state, kind, fields) if kind.key == "attack" else {}
    try:
        odds = odds_of(state, build(kind, fields, None))
    except Refusal:
        return Outlook([], "", chances)
    shown = [fact for fact in (*ATTACK_FACTS, "success") if fact in ("hit", "success") or _number(odds.get(fact))]
    figures = [(fact, percent(_number(odds[fact]))) for fact in shown if odds.get(fact) is not None]
    means = {f"{each['label']} lost": odds[f"mean_{each['pool']}_loss"] for each in odds.get("losses", ())}
    means |= {"total": odds.get("mean")}
    figures += [(f"mean {what}", f"{_number(mean):.1f}") for what, mean in means.items() if _number(mean)]
    return Outlook(figures, "" if odds["exact"] else f"Estimated from {odds['samples']:,} tries.", chances)


def _number(figure: str | float | None) -> float:
    return float(Fraction(figure or 0))


def _chances(state: State, kind: type[Command], fields: dict[str, Any]) -> dict[str, str]:
    found, began = {}, time.thread_time()
    single = {name: value for name, value in fields.items() if name != "full"}
    side = state.world.find(str(fields.get("name", ""))).side
    for who in state.world.creatures.values():
        if who.side != side and not who.has("down") and time.thread_time() - began < MAX_SECONDS:
            with suppress(Refusal):
                odds = odds_of(state, build(kind, single | {"targets": [who.id]}, None))
                found[who.name] = f"{percent(_number(odds['hit']))} to hit"
    return found
