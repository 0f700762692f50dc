"""Showing the demo: each command as if it were typed, and what to try next."""

import shlex
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from tablelaw.cli.own.serve import Serve
from tablelaw.cli.printing import say
from tablelaw.commands.request import Result
from tablelaw.commands.results import Demonstrated
from tablelaw.commands.session import Session


def show_demo(demo: Demonstrated, draw: Callable[[Result], None]) -> None:
    if demo.aside:
        print(f"The demo that you played on is now {demo.aside}.", file=sys.stderr)
    if demo.port is not None:
        session = Session()
        session.path, session.asks = str(demo.file), sys.stdout.isatty()
        serving = Serve(port=demo.port).run(session)
        print(serving.text(), flush=True)
        serving.delivered(session)
        return
    for words, result in demo.scenes:
        if result is None:
            say(f"\n# {words}", "green")
        else:
            say(f"\n$ tablelaw {words}", bold=True)
            draw(result)
    program = "tablelaw" if shutil.which("tablelaw") else shlex.quote(sys.argv[0])
    program += "" if list(Path().glob("*.tablelaw")) == [demo.file] else f" -c {shlex.quote(str(demo.file))}"
    attack = f"attack {demo.hero} {demo.foe}"
    say(f"\nA second fight is waiting in {demo.file}, and it is the heroes' turn. Try:")
    for step in ("show", f"odds {attack}", attack, "post --format paizo", "serve", "--help"):
        say(f"  {program} {step}")
