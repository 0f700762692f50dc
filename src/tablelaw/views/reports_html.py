"""A report as HTML, and as CSV.

The charts are SVG with classes and plain attributes alone, so they work under a strict content security policy.
Their widths are percentages, so their text keeps its size on a phone.
"""

import csv
import io
from html import escape
from itertools import count
from math import ceil
from pathlib import Path

from tablelaw.views.charts import Bar, Bars, Bin, Grid, Histogram, Report, percent

STYLESHEET = Path(__file__).with_name("reports.css")
COLUMNS, TICKS = 70, 7
HEIGHT, TOP = 170, 18


def write_page(report: Report) -> str:
    """One file that needs no other."""
    return (
        '<!doctype html>\n<html lang="en" class="report-root">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(report.title)}</title>\n<style>\n{STYLESHEET.read_text('utf-8')}</style>\n"
        f'<body class="report-page">\n<main>{write_fragment(report, level=1)}</main>\n</body>\n</html>\n'
    )


def write_fragment(report: Report, level: int = 2) -> str:
    """For a page that links STYLESHEET. `level` is that of its first heading."""
    pieces = [f"<h{level}>{escape(report.title)}</h{level}>"]
    pieces += [f'<p class="lead">{escape(report.lead)}</p>'] if report.lead else []
    for part in report.parts:
        pieces += [f"<h{level + 1}>{escape(part.title)}</h{level + 1}>"] if part.title else []
        pieces.append(
            _grid(part) if isinstance(part, Grid) else _bars(part) if isinstance(part, Bars) else _plots(part)
        )
    if report.notes:
        pieces.append(f'<ul class="notes">{"".join(f"<li>{escape(note)}</li>" for note in report.notes)}</ul>')
    return '<div class="report">\n' + "\n".join(pieces) + "\n</div>"


def write_csv(report: Report) -> str:
    """Text that a spreadsheet would run as a formula gets a quote in front."""
    written = io.StringIO()
    csv.writer(written).writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell for cell in row]
        for row in report.rows
    )
    return written.getvalue()


def _grid(grid: Grid) -> str:
    def row(cells: list[str], tag: str) -> str:
        kinds = ["text" if place in grid.text_columns else "figure" for place in range(len(cells))]
        tags = [tag if cell else "td" for cell in cells]
        return "".join(f'<{t} class="{k}">{escape(cell)}</{t}>' for t, k, cell in zip(tags, kinds, cells, strict=True))

    body = "".join(f"<tr>{row(cells, 'td')}</tr>" for cells in grid.rows)
    table = f"<table><thead><tr>{row(grid.headings, 'th')}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="wide" tabindex="0">{table}</div>'


def _bars(chart: Bars) -> str:
    low, high = chart.scale()

    def at(value: float) -> str:
        return f"{100 * (value - low) / (high - low):.2f}%"

    def drawn(bar: Bar) -> str:
        shapes = '<rect class="track" y="4" width="100%" height="16"/>'
        start, length = at(min(0, bar.value)), at(abs(bar.value) + low)
        shapes += f'<rect class="fill {bar.tone}" x="{start}" y="4" width="{length}" height="16"/>'
        if bar.interval:
            first, last = map(at, bar.interval)
            shapes += f'<line class="whisker" x1="{first}" x2="{last}" y1="12" y2="12"/>'
            shapes += "".join(f'<line class="whisker" x1="{x}" x2="{x}" y1="8" y2="16"/>' for x in (first, last))
        if chart.signed or chart.mark is not None:
            kind, x = "zero" if chart.signed else "mark", at(chart.mark or 0)
            shapes += f'<line class="{kind}" x1="{x}" x2="{x}" y1="0" y2="24"/>'
        picture = f'<svg width="100%" height="24" aria-hidden="true">{shapes}</svg>'
        return f'<span class="label">{escape(bar.label)}</span>{picture}<span class="value">{escape(bar.text)}</span>'

    key = f'<p class="notes">The dashed line is {100 * chart.mark:g}%.</p>' if chart.mark is not None else ""
    return f'<div class="bars">{"".join(map(drawn, chart.bars))}</div>{key}'


def _plots(chart: Histogram) -> str:
    bins, names = chart.bins(COLUMNS), list(chart.series)
    headings = [f"{name} {what}".strip() for name in names for what in ("chance", "at least")]
    rows = [
        [row.label, *[percent(x) for pair in zip(row.chances, row.at_least, strict=True) for x in pair]]
        for row in bins
        if any(row.chances)
    ]
    table = f"<details><summary>The figures</summary>{_grid(Grid('', [chart.of, *headings], rows))}</details>"
    plots = _plot(chart, bins, "The chance of each", [row.chances for row in bins])
    if not names[0]:
        return plots + table
    keys = "".join(f'<span class="key series-{place % 6}">{escape(name)}</span>' for place, name in enumerate(names))
    plots += _plot(chart, bins, "The chance of at least this", [row.at_least for row in bins])
    return (f"<p>{keys}</p>" if len(names) > 1 else "") + plots + table


def _plot(chart: Histogram, bins: list[Bin], caption: str, shares: list[list[float]]) -> str:
    """Columns for one series, and steps for several."""
    tallest, width = min(1.0, max(map(max, shares))), 100 / len(bins)
    step = next(s for power in count(-6) for n in (1, 2, 2.5, 5) if (s := n * 10.0**power) * 4.0001 >= tallest)
    lines = ceil(tallest / step - 1e-6)

    def y(share: float) -> float:
        return round(TOP + HEIGHT * (1 - share / (lines * step)), 1)

    shapes = [
        f'<line class="rule" x1="0" x2="100%" y1="{y(n * step)}" y2="{y(n * step)}"/>'
        f'<text x="-6" y="{y(n * step) + 4}" text-anchor="end">{100 * n * step:.3g}%</text>'
        for n in range(lines + 1)
    ]
    if len(chart.series) == 1:
        shapes += [
            f'<rect class="fill" x="{(place + 0.07) * width:.3f}%" y="{y(share)}" width="{0.86 * width:.3f}%" '
            f'height="{y(0) - y(share):.1f}"><title>{row.label}: {percent(share)}</title></rect>'
            for place, (row, (share,)) in enumerate(zip(bins, shares, strict=True))
        ]
    else:
        shapes.append(f'<svg height="{y(0)}" viewBox="0 0 {len(bins)} {y(0)}" preserveAspectRatio="none">')
        for place, column in enumerate(zip(*shares, strict=True)):
            course = f"M0 {y(0)}" + "".join(f"V{y(share)}h1" for share in column) + f"V{y(0)}"
            shapes.append(f'<path class="steps series-{place % 6}" d="{course}"/>')
        shapes.append("</svg>")
    every = next(n for n in (1, 2, 5, 10, 20) if len(bins) * max(2, len(str(bins[-1].start))) <= 4 * TICKS * n)
    stride = bins[1].start - bins[0].start if len(bins) > 1 else 1
    shapes += [
        f'<text x="{(place + 0.5) * width:.2f}%" y="{y(0) + 16}" text-anchor="middle">{row.start}</text>'
        for place, row in enumerate(bins)
        if (bins[0].start // stride + place) % every == 0
    ]
    label = escape(f"{chart.of}, in steps of {stride}" if "-" in bins[len(bins) // 2].label[1:] else chart.of)
    shapes.append(f'<text x="50%" y="{y(0) + 34}" text-anchor="middle">{label}</text>')
    picture = (
        f'<svg width="100%" height="{y(0) + 40}" role="img" aria-label="{escape(chart.title)}">{"".join(shapes)}</svg>'
    )
    return f"<figure><figcaption>{caption}</figcaption>{picture}</figure>"
