"""The `tablelaw` program: it has words read into a command, and shows what came of it."""

import errno
import io
import os
import sys

from tablelaw.cli.showing import Terminal, progress_bar
from tablelaw.commands.catalog import Catalog
from tablelaw.commands.reading.words import HelpWanted, read_line
from tablelaw.commands.running import refusing_bad_paths
from tablelaw.commands.session import Session
from tablelaw.errors import Refusal
from tablelaw.text import printable

OWN = f"{__name__}.own"
COMPLETING = "_TABLELAW_COMPLETE"  # the variable by which a shell asks


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a file or a pipe gets UTF-8 on every system
            stream.reconfigure(errors="replace", encoding=stream.encoding if stream.isatty() else "utf-8")
    session, status = Session(watching=progress_bar), 0
    try:
        with refusing_bad_paths():
            _run(session, sys.argv[1:])
        sys.stdout.flush()
    except Refusal as refusal:
        status = _complain(str(refusal), 2)
    except KeyboardInterrupt:
        status = _complain("Stopped.", 130)
    except BrokenPipeError:
        _stop_printing()
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            _stop_printing()
            status = _complain(f"Cannot print the reply: {error.strerror}.", 2)
        elif os.environ.get("TABLELAW_DEBUG"):
            raise
        else:
            status = _complain(f"Tablelaw has a fault: {error!r}. Set TABLELAW_DEBUG=1 for the details.", 1)
    finally:
        session.close()
    sys.exit(status)


def _run(session: Session, words: list[str]) -> None:
    catalog = Catalog(session, OWN)
    if os.environ.get(COMPLETING):
        return _help(catalog, words)
    try:
        request, as_json = read_line(catalog, words)
    except HelpWanted as wanted:
        return _help(catalog, wanted.words)
    terminal = Terminal(session, as_json)
    result = request.run(session)
    terminal.give(result)
    if failure := result.failure():
        raise Refusal(failure)
    return None


def _help(catalog: Catalog, words: list[str]) -> None:
    from tablelaw.cli.helping import Program  # only help and completion pay for click

    Program(catalog).main(words, "tablelaw", COMPLETING, standalone_mode=False, windows_expand_args=False)


def _stop_printing() -> None:
    """Otherwise Python would try again on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _complain(message: str, status: int) -> int:
    print(printable(message), file=sys.stderr)
    return status
