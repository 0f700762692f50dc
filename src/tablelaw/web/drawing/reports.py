"""A report of simulated fights, as a part of a page."""

import re

from tablelaw.views.reports.charts import Report
from tablelaw.views.reports.html import write_fragment


def drawn_report(report: Report) -> str:
    notes = [kept for note in report.notes if (kept := _without_flags(note))]
    return write_fragment(report._replace(lead=_without_flags(report.lead), notes=notes))


def _without_flags(text: str) -> str:
    """What a report says of the terminal's flags means nothing here."""
    sentences = re.split(r"(?<=\.) (?=[A-Z])", text.replace("--fights", "fights"))
    return " ".join(each for each in sentences if not re.search(r"(?<!\S)--[a-z]", each))
