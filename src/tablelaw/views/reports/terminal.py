"""A report, drawn on a terminal."""

from rich.table import Table
from rich.text import Text

from tablelaw.views.reports.charts import Bars, Grid, Histogram, Report, percent
from tablelaw.views.terminal.drawing import console, plain

ROWS = 30
_STYLES = {"": "cyan", "good": "green", "bad": "red", "faint": "dim", "second": "magenta", "third": "yellow"}
_SERIES = ("cyan", "magenta", "yellow", "green", "blue", "red")


def draw_report(report: Report) -> None:
    out = console()
    blocks = "#" if out.options.ascii_only else "▏▎▍▌▋▊▉█"
    out.print(plain(report.title, "bold"))
    if report.lead:
        out.print(plain(report.lead))
    for part in report.parts:
        out.print()
        if part.title:
            out.print(plain(part.title, "bold"))
        if isinstance(part, Grid):
            out.print(_grid(part))
        else:
            out.print(_bars(part, out.width, blocks) if isinstance(part, Bars) else _histogram(part, out.width, blocks))
    if report.notes or report.tips:
        out.print()
        out.print(plain("\n".join((*report.notes, *report.tips)), "dim"))


def _bar(cells: float, blocks: str) -> str:
    whole, part = divmod(round(cells * len(blocks)), len(blocks))
    return blocks[-1] * whole + (blocks[part - 1] if part else "")


def _table(headings: list[str], text_columns: tuple[int, ...]) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim", show_header=any(headings))
    for place, heading in enumerate(headings):
        table.add_column(plain(heading), justify="left" if place in text_columns else "right", overflow="fold")
    return table


def _grid(grid: Grid) -> Table:
    table = _table(grid.headings, grid.text_columns)
    for row in grid.rows:
        table.add_row(*map(plain, row))
    return table


def _bars(chart: Bars, width: int, blocks: str) -> Table:
    table, (low, high) = _table(["", "", ""], (0, 1, 2)), chart.scale()
    room = min(
        40, max(10, width - 6 - max(len(bar.label) for bar in chart.bars) - max(len(b.text) for b in chart.bars))
    )
    for bar in chart.bars:
        cells, style = abs(bar.value) / (high - low) * room, _STYLES[bar.tone]
        if chart.signed:
            left = round(-low / (high - low) * room)
            falls, rises = (blocks[-1] * round(cells), "") if bar.value < 0 else ("", _bar(cells, blocks))
            drawn = Text.assemble((falls.rjust(left), style), ("|", "dim"), (rises, style))
        else:
            filled = _bar(cells, blocks)
            drawn = Text.assemble((filled, style), (("." if blocks == "#" else "·") * (room - len(filled)), "dim"))
        table.add_row(plain(bar.label), drawn, plain(bar.text))
    return table


def _histogram(chart: Histogram, width: int, blocks: str) -> Table:
    bins, names = [row for row in chart.bins(ROWS) if any(row.chances)], list(chart.series)
    room = min(40, (width - 12) // len(names) - 21)
    each = ["chance", "at least", ""][: 3 if room > 3 else 2]
    headings = [f"{name}\n" * (len(names) > 1 and heading == "chance") + heading for name in names for heading in each]
    table = _table([chart.of, *headings], tuple(range(3, 3 * len(names) + 1, 3)) if room > 3 else ())
    tallest = max(chance for row in bins for chance in row.chances)
    for row in bins:
        cells = [plain(row.label)]
        for place, (chance, at_least) in enumerate(zip(row.chances, row.at_least, strict=True)):
            bar = Text(_bar(chance / tallest * room, blocks), _SERIES[place % len(_SERIES)])
            cells += [Text(percent(chance) if chance else ""), Text(percent(at_least), "dim"), bar][: len(each)]
        table.add_row(*cells)
    return table
