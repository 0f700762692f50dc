"""What a report of odds says."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from tablelaw.analysis.exact.odds import ATTACK_FACTS
from tablelaw.analysis.tactics.spending import SPENDING
from tablelaw.text import listed
from tablelaw.views.reports.charts import Bar, Bars, Histogram, Part, Report, percent
from tablelaw.views.reports.files import HEADINGS

_FACTS = {"drop": "drops the target", "kill": "kills the target", "clobber": "clobbers the target"}


def action_report(odds: dict[str, Any]) -> Report:
    """From `analysis.odds.action_odds`."""
    tries = "1 try" if odds["samples"] == 1 else f"{odds['samples'] or 0:,} tries"
    way = "The figures are exact." if odds["exact"] else f"Estimated from {tries}, with 95% intervals."
    notes = [f"An order of ask follows the tactic {odds['spending']}, which {SPENDING[odds['spending']]}."]
    rows = [HEADINGS["action"]]
    for key in odds:
        if key in (*ATTACK_FACTS, "success") or key.startswith("mean"):
            rows += [_row(key, "", odds[key], odds["intervals"].get(key))] if odds[key] is not None else []
    parts: list[Part] = []
    if "losses" in odds:
        shown = [fact for fact in ATTACK_FACTS if fact in ("hit", "drop", "kill") or _number(odds[fact])]
        marks = {f"leaves {mark}": chance for mark, chance in odds["leaves"].items()}
        parts.append(Bars("Chances", [_chance(odds | marks, fact) for fact in (*shown, *marks)]))
        rows += [_row(key, "", chance, odds["intervals"].get(key)) for key, chance in marks.items()]
        means = []
        for loss in odds["losses"]:
            rows += [_row(f"{loss['pool']}_loss", *item) for item in loss["distribution"].items()]
            if list(loss["distribution"]) != ["0"]:
                means.append(f"{_mean(odds, 'mean_' + loss['pool'] + '_loss')} {loss['label']}")
                parts.append(Histogram(f"Loss of {loss['label']}", loss["label"], {"": _numbers(loss["distribution"])}))
        cost = f"costs {listed(means)} on average" if means else "costs no health" if marks else "does no harm"
        lead = f"It hits {percent(_number(odds['hit']))} of the time, and {cost}."
        notes += ["A chance is that of at least one blow, or one target."] if "full attack" in odds["title"] else []
    else:
        lead = f"The mean total is {_mean(odds, 'mean')}."
        if odds["success"] is not None:
            lead = f"It succeeds {percent(_number(odds['success']))} of the time. {lead}"
            parts.append(Bars("Chances", [_chance(odds, "success")]))
        parts.append(Histogram("Totals", "total", {"": _numbers(odds["distribution"])}))
        rows += [_row("total", *item) for item in odds["distribution"].items()]
    return Report(odds["title"], f"{lead} {way}", parts, notes, rows)


def _number(figure: str | float) -> float:
    return float(Fraction(figure))


def _numbers(distribution: Mapping[str, str | float]) -> dict[int, float]:
    return {int(number): _number(chance) for number, chance in distribution.items()}


def _row(key: str, number: str, figure: str | float, interval: list[float] | None = None) -> list[object]:
    exact = figure if isinstance(figure, str) else ""
    return [key, number and int(number), _number(figure), exact, *(interval or ("", ""))]


def _mean(odds: dict[str, Any], key: str) -> str:
    low, high = odds["intervals"].get(key, (0, 0))
    return f"{round(_number(odds[key]), 2):g}" + (f" ±{(high - low) / 2:.2f}" if high > low else "")


def _chance(odds: dict[str, Any], key: str) -> Bar:
    value, interval = _number(odds[key]), odds["intervals"].get(key)
    if interval:
        return share_bar(_FACTS.get(key, key), value, *interval)
    fraction = f" ({odds[key]})" if 0 < value < 1 and len(odds[key]) < 12 else ""
    return Bar(_FACTS.get(key, key), value, percent(value) + fraction)


def share_bar(label: str, value: float, low: float, high: float, *, tone: str = "") -> Bar:
    return Bar(label, value, f"{percent(value)} ({100 * low:.1f} to {100 * high:.1f})", (low, high), tone)
