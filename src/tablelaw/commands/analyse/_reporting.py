"""What every analysis shares: its report can be had as CSV or as a page."""

import os
from typing import Annotated

from tablelaw.commands.fields import Typed
from tablelaw.commands.files import Output
from tablelaw.commands.request import Query, Result
from tablelaw.commands.results import Findings
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Word
from tablelaw.errors import Refusal
from tablelaw.views.documents.saving import require_room
from tablelaw.views.reports.files import KINDS, save_report, write_report


class Analysis(Query[Result], frozen=True, kw_only=True):
    group = "Analyse"

    csv: Annotated[Output | None, Word("Write the figures to this file, or with - give them."), Typed("FILE")] = None
    html: Annotated[Output | None, Word("Write a page with charts, likewise."), Typed("FILE")] = None

    def analyse(self, session: Session) -> Result:
        raise NotImplementedError

    def run(self, session: Session) -> Result:
        wanted = {format: output.path for format, output in (("csv", self.csv), ("html", self.html)) if output}
        paths = {format: path for format, path in wanted.items() if path}
        for format, path in paths.items():  # before the work is done
            require_room(path, KINDS[format])
        if len({os.path.normcase(os.path.realpath(path)) for path in paths.values()}) < len(paths):
            raise Refusal(f"--csv and --html would both write {paths['csv']}. Give each a file of its own.")
        found = self.analyse(session)
        if wanted and isinstance(found, Findings):
            report = found.report()
            found.contents = {format: write_report(report, format) for format in wanted if format not in paths}
            for format, path in paths.items():
                save_report(report, format, path)
                found.written.append(path)
        return found
