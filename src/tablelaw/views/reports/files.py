"""A report as a file: its figures as CSV, or a page of HTML."""

import csv
import io
from pathlib import Path

from tablelaw.views.documents.saving import Kind, save, sealed_kind
from tablelaw.views.reports.charts import Report

ENDS = ("value", "low", "high")
HEADINGS: dict[str, list[object]] = {
    "dice": ["expression", "total", "probability", "at_least"],
    "action": ["figure", "number", "value", "exact", "low", "high"],
    "simulation": ["subject", "figure", *ENDS],
    "comparison": ["rules", "fights", "measure", *ENDS, "change", "change_low", "change_high", "noise"],
    "tuning": ["foe", "count", "rank", "fights", "measure", *ENDS],
}


def _has_our_headings(path: Path) -> bool:
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.readline(1000).rstrip().split(",") in HEADINGS.values()


KINDS = {"csv": Kind("CSV report", _has_our_headings), "html": sealed_kind("HTML report")}


def write_report(report: Report, format: str) -> str:
    if format == "csv":
        return _write_csv(report)
    from tablelaw.views.reports.html import write_page  # only a page pays for Jinja2

    return write_page(report)


def save_report(report: Report, format: str, path: Path) -> None:
    save(path, io.BytesIO(write_report(report, format).encode()), KINDS[format])


def _write_csv(report: Report) -> str:
    """Text that a spreadsheet would run as a formula gets a quote in front."""
    written = io.StringIO()
    csv.writer(written).writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell for cell in row]
        for row in report.rows
    )
    return written.getvalue()
