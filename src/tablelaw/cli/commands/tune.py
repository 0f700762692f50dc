from typing import Any

import click

from tablelaw.analysis.simulation.runner import Runner
from tablelaw.analysis.simulation.tuning import tune
from tablelaw.cli.reporting import reported
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.cli.simulating import SHEETS_HELP, fight_options, note_fresh_start, progress_bar, state_of, tactics_of
from tablelaw.errors import Refusal
from tablelaw.rules.rules_file import read_rules
from tablelaw.views.reports.fights import tuning_report

GROUP = "Analyse"


@click.command(
    "tune",
    help="Find the number or rank of foes that gives a chosen risk." + SHEETS_HELP,
    epilog=example("tune --add goblin.txt --risk 10% --of death"),
)
@click.option("--risk", default="25%", metavar="SHARE", help="Such as 10% or 0.1; 25% unless given.")
@click.option("--of", default="drop", metavar="WHAT", help="drop (a PC drops; the default), death or defeat.")
@click.option("--foe", default="", metavar="NAME", help="The foe to vary, if there are several kinds.")
@click.option("--vary", default="count", metavar="WHAT", help="count (the default), rank or both.")
@click.option("--rules", metavar="NAME|FILE", help="Fight under these rules.")
@fight_options
@replies
def command(session: Session, risk: str, of: str, foe: str, vary: str, rules: str | None, **given: Any) -> Reply:
    share, state = _share(risk), state_of(session, given, read_rules(rules) if rules else None)
    with progress_bar(session) as progress, Runner(given["fights"], given["seed"], given["jobs"], progress) as runner:
        data = tune(state, share, runner, tactics_of(given), of, foe, vary)
    note_fresh_start(data, given, rules)
    return reported(data, lambda: tuning_report(data), given["csv"], given["html"])


def _share(text: str) -> float:
    """A bare number of 1 or more can only be a percentage."""
    try:
        number = float(text.strip().removesuffix("%").replace(",", "."))
    except ValueError:
        raise Refusal(f"'{text}' is no risk. Write one as 10% or 0.1.") from None
    return number / 100 if "%" in text or number >= 1 else number
