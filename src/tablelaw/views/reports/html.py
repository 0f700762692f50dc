"""A report as HTML: the charts are measured here, and drawn in templates/charts.html."""

from itertools import count
from math import ceil
from typing import Any, NamedTuple

from tablelaw.views.reports.charts import Bars, Bin, Grid, Histogram, Part, Report, percent
from tablelaw.views.templating import FOLDER, templates

STYLESHEET = FOLDER / "reports.css"
COLUMNS, TICKS = 70, 7
HEIGHT, TOP = 170, 18


def write_page(report: Report) -> str:
    """One file that needs no other."""
    return _rendered("report_page.html", report, level=1)


def write_fragment(report: Report) -> str:
    """For a page that links STYLESHEET, and has a heading of its own."""
    return _rendered("report.html", report, level=2)


def _rendered(template: str, report: Report, level: int) -> str:
    parts = [(part.title, *_drawing(part)) for part in report.parts]
    return templates.get_template(template).render(report=report, parts=parts, level=level)


def _drawing(part: Part) -> tuple[str, dict[str, Any]]:
    """The macro that draws it, and what to give that."""
    if isinstance(part, Grid):
        return "grid", {"table": part}
    if isinstance(part, Bars):
        low, high = part.scale()
        return "bars", {"chart": part, "low": low, "at": lambda value: f"{100 * (value - low) / (high - low):.2f}%"}
    bins, names = part.bins(COLUMNS), list(part.series)
    plots = [Plot("The chance of each", bins, [row.chances for row in bins])]
    if names[0]:
        plots.append(Plot("The chance of at least this", bins, [row.at_least for row in bins]))
    return "histogram", {"chart": part, "plots": plots, "figures": _figures(part, bins)}


def _figures(chart: Histogram, bins: list[Bin]) -> Grid:
    headings = [f"{name} {what}".strip() for name in chart.series for what in ("chance", "at least")]
    rows = [
        [row.label, *[percent(x) for pair in zip(row.chances, row.at_least, strict=True) for x in pair]]
        for row in bins
        if any(row.chances)
    ]
    return Grid("", [chart.of, *headings], rows)


class Column(NamedTuple):
    top: float
    tip: str


class Plot:
    """`shares` has a row for each bin, with a share for each series."""

    def __init__(self, caption: str, bins: list[Bin], shares: list[list[float]]) -> None:
        self.caption, self.bins, self.shares = caption, bins, shares
        self.width = 100 / len(bins)  # of a bin, in percent
        self.stride = bins[1].start - bins[0].start if len(bins) > 1 else 1
        self.grouped = "-" in bins[len(bins) // 2].label[1:]
        tallest = min(1.0, max(map(max, shares)))
        step = next(s for power in count(-6) for n in (1, 2, 2.5, 5) if (s := n * 10.0**power) * 4.0001 >= tallest)
        self.rules = [number * step for number in range(ceil(tallest / step - 1e-6) + 1)]

    def y(self, share: float) -> float:
        return round(TOP + HEIGHT * (1 - share / self.rules[-1]), 1)

    def columns(self) -> list[Column]:
        pairs = zip(self.bins, self.shares, strict=True)
        return [Column(self.y(share), f"{row.label}: {percent(share)}") for row, (share,) in pairs]

    def steps(self) -> list[list[float]]:
        """The heights of each series."""
        return [list(map(self.y, series)) for series in zip(*self.shares, strict=True)]

    def ticks(self) -> list[tuple[int, int]]:
        """The places that have room for a number, and their numbers."""
        bins = self.bins
        every = next(n for n in (1, 2, 5, 10, 20) if len(bins) * max(2, len(str(bins[-1].start))) <= 4 * TICKS * n)
        first = bins[0].start // self.stride
        return [(place, row.start) for place, row in enumerate(bins) if (first + place) % every == 0]
