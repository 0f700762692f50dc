"""Giving a report: drawn on the terminal, as JSON, and in files."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from tablelaw.cli.play import F
from tablelaw.cli.session import Reply
from tablelaw.errors import Refusal
from tablelaw.views.charts import Report


def _writable(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    """Checked before the work is done. A campaign or a sheet is never written over."""
    if name and name != "-":
        path = Path(name)
        if not path.parent.is_dir():
            raise Refusal(f"Cannot write {name}: there is no folder {path.parent}.")
        if path.exists() and (path.is_dir() or path.suffix.lower()[:4] != f".{option.name}"[:4]):
            raise Refusal(f"{name} is there already, and is no .{option.name} file. Give another name.")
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
    from tablelaw.views.reports_html import write_csv, write_page

    report, printed = make(), ""
    for name, write in ((csv, write_csv), (html, write_page)):
        if name == "-":
            printed += write(report)
        elif name:
            try:
                Path(name).write_text(write(report), "utf-8", newline="")
            except OSError as error:
                raise Refusal(f"Cannot write {name}: {error.strerror}.") from None
    written = [f"Wrote {name}." for name in (csv, html) if name]
    return Reply(data, printed.rstrip() or (lambda: _draw(report._replace(notes=[*report.notes, *written]))))


def _draw(report: Report) -> None:
    from tablelaw.views.reports_terminal import draw_report

    draw_report(report)
