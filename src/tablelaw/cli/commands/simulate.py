from typing import Any

import click

from tablelaw.analysis.simulation.replay import replay
from tablelaw.analysis.simulation.summary import simulate
from tablelaw.cli.reporting import reported
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.cli.simulating import SHEETS_HELP, fight_options, note_fresh_start, progress_bar, state_of, tactics_of
from tablelaw.errors import Refusal
from tablelaw.rules.rules_file import read_rules
from tablelaw.text import counted, pick
from tablelaw.views.reports.fights import simulation_report

GROUP = "Analyse"


@click.command(
    "simulate",
    help="Fight an encounter many times, and see how it goes." + SHEETS_HELP,
    epilog=example("simulate --add ogre.txt:boss --fights 5000 --html ogre.html"),
)
@click.option("--rules", metavar="NAME|FILE", help="Fight under these rules.")
@click.option("--replay", "which", metavar="FIGHT", help="Tell one fight: worst, best, longest, or its number.")
@fight_options
@replies
def command(session: Session, rules: str | None, which: str | None, **given: Any) -> Reply:
    state, tactics = state_of(session, given, read_rules(rules) if rules else None), tactics_of(given)
    if which and (given["csv"] or given["html"]):
        raise Refusal("A replay is a story, and has no CSV or HTML. Run it without --csv and --html.")
    if which and which.isdecimal():
        if given["seed"] is None:
            raise Refusal("A fight's number goes with the seed of its simulation. Give --seed too.")
        return _told({"replay": replay(state, given["seed"], int(which[:20]), tactics)})
    which = which and pick(which, ("worst", "best", "longest"), "fight called")
    with progress_bar(session) as progress:
        data = simulate(state, given["fights"], given["seed"], jobs=given["jobs"], tactics=tactics, progress=progress)
    note_fresh_start(data, given, rules)
    if which:
        return _told(data | {"replay": replay(state, data["seed"], data["notable"][which], tactics)})
    return reported(data, lambda: simulation_report(data), given["csv"], given["html"])


def _told(data: dict[str, Any]) -> Reply:
    fight = data["replay"]
    ending = f"The {fight['winner']} win" if fight["winner"] else "Nobody wins"
    last = (
        f"{ending} after {counted(fight['rounds'], 'round')}. That was fight {fight['number']} of seed {fight['seed']}."
    )
    return Reply(data, "\n".join([*fight["events"], last]))
