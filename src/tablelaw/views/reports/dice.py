"""What a report of exact dice says."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from typing import Any

from tablelaw.dice import Distribution
from tablelaw.errors import Refusal
from tablelaw.text import listed
from tablelaw.views.reports.charts import Grid, Histogram, Part, Report, percent
from tablelaw.views.reports.files import HEADINGS

MAX_DIGITS = 20_000_000  # of all the fractions in one distribution


def _written(fraction: Fraction) -> str:
    """Through Decimal, since `str` refuses a whole number of over 4,300 digits."""
    return f"{Decimal(fraction.numerator)}" + (f"/{Decimal(fraction.denominator)}" if fraction.denominator > 1 else "")


def dice_data(expressions: Mapping[str, Distribution]) -> dict[str, Any]:
    """The first one's keys stand at the top. With several, all are under `expressions`."""
    found = []
    for text, odds in expressions.items():
        if len(odds.weights) * odds.denominator.bit_length() * 0.6 > MAX_DIGITS:
            raise Refusal(f"The fractions of {text} pass the limit of {MAX_DIGITS:,} digits. Use --csv for decimals.")
        found.append(
            {
                "expression": text,
                "exact": True,
                "mean": _written(odds.mean),
                "deviation": odds.deviation,
                "minimum": odds.minimum,
                "maximum": odds.maximum,
                "depth": odds.depth,
                "success": None if odds.success is None else _written(odds.success),
                "distribution": {str(total): _written(odds.probability(total)) for total in odds.weights},
            }
        )
    return found[0] | ({"expressions": found} if len(found) > 1 else {})


def dice_report(expressions: Mapping[str, Distribution]) -> Report:
    rows = [HEADINGS["dice"]]
    summary, series, goals = [], {}, any(odds.success is not None for odds in expressions.values())
    for text, odds in expressions.items():
        whole = odds.denominator
        series[text] = {total: weight / whole for total, weight in odds.weights.items()}
        below = dict(zip(odds.weights, accumulate(odds.weights.values(), initial=0), strict=False))
        rows += [[text, total, chance, (whole - below[total]) / whole] for total, chance in series[text].items()]
        median = max(total for total, weight in below.items() if 2 * weight < whole)
        success = ["" if odds.success is None else percent(float(odds.success))] * goals
        figures = [f"{float(odds.mean):.2f}", f"{odds.deviation:.2f}", odds.minimum, median, odds.maximum, *success]
        summary.append([text, *map(str, figures)])
    headings = ["", "mean", "deviation", "least", "median", "most", *["success"] * goals]
    depths = [odds.depth for odds in expressions.values() if odds.depth is not None]
    notes = [f"Each die explodes at most {depths[0]} times. Change that with --depth."] if depths else []
    parts: list[Part] = [Grid("", headings, summary), Histogram("Totals", "total", series)]
    return Report(f"The odds of {listed(expressions)}", "", parts, notes, rows)
