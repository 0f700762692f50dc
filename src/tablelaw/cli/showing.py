"""Giving a result: as JSON, as its text, or drawn as its kind deserves."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec

from tablelaw.cli.asking import confirm, converse
from tablelaw.cli.printing import say
from tablelaw.commands.playing import Played
from tablelaw.commands.request import Result
from tablelaw.commands.results import Demonstrated, Download, Findings, Preview, Shown
from tablelaw.commands.session import Session


class Terminal:
    def __init__(self, session: Session, as_json: bool) -> None:
        self.session, self.as_json = session, as_json
        session.asks = not as_json and sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()

    def give(self, result: Result) -> None:
        if self.as_json:
            print(msgspec.json.encode(result.data()).decode())
        else:
            self.draw(result)
        sys.stdout.flush()
        result.delivered(self.session)

    def draw(self, result: Result) -> None:
        match result:
            case Played():
                converse(self.session, result)
            case Preview() if result.confirmed and self.session.asks:
                self._offer(result)
            case Shown():
                _draw_table(result)
            case Findings():
                _draw_findings(result)
            case Download():
                _copy_out(result)
            case Demonstrated():
                from tablelaw.cli.demo import show_demo

                self.session.asks = False  # its questions have been answered
                show_demo(result, self.draw)
            case _:
                if text := result.text():
                    say(text)

    def _offer(self, preview: Preview) -> None:
        say("\n".join(preview.lines()))
        confirm()
        converse(self.session, preview.go_ahead(self.session), seen=preview.lines())


def _draw_table(shown: Shown) -> None:
    from tablelaw.views.terminal import drawing as terminal

    if shown.who:
        terminal.draw_creature(shown.state, shown.who, shown.viewer)
    else:
        terminal.draw_table(shown.state, shown.viewer)


def _draw_findings(findings: Findings) -> None:
    if findings.contents:
        return say("".join(findings.contents.values()).rstrip())
    from tablelaw.views.reports.terminal import draw_report

    report = findings.report()
    return draw_report(report._replace(notes=[*report.notes, *(f"Wrote {path}." for path in findings.written)]))


def _copy_out(download: Download) -> None:
    import shutil

    with download.opened() as content:
        shutil.copyfileobj(content, sys.stdout.buffer)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], object] | None]:
    """On standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn(), "Ctrl-C stops"
    with progress.Progress("Fighting", *columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, planned: bar.update(task, completed=done, total=planned)
