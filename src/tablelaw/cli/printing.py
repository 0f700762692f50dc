"""Lines on the terminal. Users' text cannot steer it."""

import os
import sys

from tablelaw.text import printable


def say(text: str, colour: str | None = None, bold: bool = False) -> None:
    if (colour or bold) and sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        import click  # plain text does not pay for it

        click.secho(printable(text), fg=colour, bold=bold)
    else:
        print(printable(text))
