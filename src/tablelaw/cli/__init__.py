"""The `tablelaw` program: it parses words into a command, and shows a view of what came of it."""

import errno
import io
import os
import sys

import click

from tablelaw.cli.root import dispatch
from tablelaw.cli.session import Session
from tablelaw.errors import Refusal
from tablelaw.text import printable


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a file or a pipe gets UTF-8 on every system
            stream.reconfigure(errors="replace", encoding=stream.encoding if stream.isatty() else "utf-8")
    session = Session()
    try:
        status = dispatch(session, sys.argv[1:])
        sys.stdout.flush()
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        hint = f" See `{context.command_path} --help`." if context else ""
        status = _complain(error.format_message() + hint, 2)
    except Refusal as refusal:
        status = _complain(str(refusal), 2)
    except (click.Abort, KeyboardInterrupt):
        status = _complain("Stopped.", 130)
    except BrokenPipeError:
        _stop_printing()
        status = 0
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


def _stop_printing() -> None:
    """Otherwise Python would try again on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _complain(message: str, status: int) -> int:
    print(printable(message), file=sys.stderr)
    return status
