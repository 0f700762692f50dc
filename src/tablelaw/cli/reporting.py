"""Giving a report: drawn on the terminal, as JSON, and in files."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from tablelaw.cli.play import F
from tablelaw.cli.session import Reply
from tablelaw.errors import Refusal
from tablelaw.views.documents.saving import require_room
from tablelaw.views.reports.charts import Report
from tablelaw.views.reports.files import KINDS, save_report, write_report


def _writable(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    """Checked before the work is done."""
    if name and name != "-":
        require_room(Path(name), KINDS[str(option.name)])
        other = context.params.get("csv" if option.name == "html" else "html")
        if isinstance(other, str) and len({os.path.normcase(os.path.realpath(each)) for each in (name, other)}) == 1:
            raise Refusal(f"--csv and --html would both write {name}. Give each a file of its own.")
    return name


def report_options(run: F) -> F:
    """--csv and --html, for `reported`."""
    for flag, what in (("--html", "a page with charts"), ("--csv", "the figures")):
        words = f"Write {what} to this file, or with - print it."
        run = click.option(flag, metavar="FILE", callback=_writable, help=words)(run)
    return run


def reported(data: dict[str, Any], make: Callable[[], Report], csv: str | None, html: str | None) -> Reply:
    if not (csv or html):
        return Reply(data, lambda: _draw(make()))
    report, printed = make(), ""
    for name, format in ((csv, "csv"), (html, "html")):
        if name == "-":
            printed += write_report(report, format)
        elif name:
            save_report(report, format, Path(name))
    written = [f"Wrote {name}." for name in (csv, html) if name]
    return Reply(data, printed.rstrip() or (lambda: _draw(report._replace(notes=[*report.notes, *written]))))


def _draw(report: Report) -> None:
    from tablelaw.views.reports.terminal import draw_report

    draw_report(report)
