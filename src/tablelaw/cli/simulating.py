"""What `simulate`, `compare` and `tune` share: who fights, by what tactics, and a progress bar."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from tablelaw.analysis.simulation.encounter import AFRESH, Tactics, afresh, after, gathered, ids_of, require_every_rule
from tablelaw.analysis.simulation.runner import Progress
from tablelaw.campaign.storage.state import State
from tablelaw.cli.commands.read import readings_of
from tablelaw.cli.play import NUMBER, F, completing
from tablelaw.cli.reporting import report_options
from tablelaw.cli.session import Session
from tablelaw.engine.ruleset import Config
from tablelaw.errors import Refusal
from tablelaw.rules.core.roster import Add, Remove
from tablelaw.text import pick

_USUAL_RULES = {"pf1": "cinematic", "sf1": "shadowfinder", "ratings": "ratings"}
_RANKS, _SIDES = ("minion", "elite", "boss"), ("heroes", "foes")
_SUFFIX = re.compile(r"(..+):([A-Za-z0-9]{1,9})")
SHEETS_HELP = """

With SHEETS it needs no campaign. Each is a file, a folder or a name in the bestiary, and may end in a count, a rank
or a side: goblin.txt:6, ogre.txt:boss, wolf.txt:2:heroes. Otherwise the campaign's creatures fight. Nothing is changed.
"""


def fight_options(run: F) -> F:
    creature = completing("creature")
    options = (
        click.argument("sheets", nargs=-1, type=click.Path(allow_dash=True)),
        click.option("--add", multiple=True, metavar="SHEET", help="This joins the campaign's creatures."),
        click.option("--without", multiple=True, metavar="NAME", shell_complete=creature, help="Leave this one out."),
        click.option("--unaware", multiple=True, metavar="NAME", help="This creature or side is surprised."),
        click.option("--fights", type=NUMBER, default=1000, help="How many; 1000 unless given."),
        click.option("--seed", type=int, metavar="N", help="The same seed gives the same fights."),
        click.option("--jobs", type=NUMBER, default=1, help="Use this many cores, or with 0 all of them."),
        click.option("--targeting", multiple=True, metavar="[SIDE=]WAY", help="focus, spread or random."),
        click.option("--spending", default="careful", metavar="TACTIC", help="pass, hoard, careful or freely."),
        click.option("--rounds", type=NUMBER, default=Tactics().rounds, help="A longer fight is a stalemate."),
        report_options,
    )
    for option in reversed(options):
        run = option(run)
    return run


def tactics_of(given: dict[str, Any]) -> Tactics:
    return Tactics(given["targeting"], given["spending"], given["rounds"], given["unaware"])


def state_of(session: Session, given: dict[str, Any], config: Config | None) -> State:
    """Under other rules than its own, a campaign's creatures start afresh."""
    named_here, added = (
        [each for typed in given[key] for each in _arrivals(session, typed)] for key in ("sheets", "add")
    )
    if named_here:
        state = gathered(config or Config(_USUAL_RULES[named_here[0].sheets[0].game]), named_here)
    else:
        state = afresh(session.campaign.state(), config) if config else session.campaign.state()
    require_every_rule(state)
    return after(state, Remove(ids_of(state, given["without"])), *added)


def note_fresh_start(data: dict[str, Any], given: dict[str, Any], rules: str | None) -> None:
    """Say in a report what `state_of` has dropped."""
    if rules and not given["sheets"]:
        data["assumptions"].append(AFRESH)


def _arrivals(session: Session, typed: str) -> Iterator[Add]:
    count, changes = 1, {}
    while not Path(typed).exists() and (match := _SUFFIX.fullmatch(typed)):
        typed, word = match.groups()
        if word.isdigit():
            count = int(word)
        else:
            word = pick(word, (*_RANKS, *_SIDES), "rank or side called")
            changes["rank" if word in _RANKS else "side"] = word
    files: Sequence[str] = [typed]
    if Path(typed).is_dir():
        files = [
            str(file) for file in sorted(Path(typed).iterdir()) if file.suffix.lower() in (".toml", ".txt", ".json")
        ]
        if not files:
            raise Refusal(f"There are no sheets in {typed}.")
    for reading in (reading for file in files for reading in readings_of(session, file)):
        yield Add((replace(reading.sheet, **changes),), count)


@contextmanager
def progress_bar(session: Session) -> Iterator[Progress | None]:
    """On standard error, if that is a terminal."""
    if session.quiet or not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn(), "Ctrl-C stops"
    with progress.Progress("Fighting", *columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, planned: bar.update(task, completed=done, total=planned)
