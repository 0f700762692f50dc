from collections.abc import Sequence
from typing import Any

import click

from tablelaw.analysis.simulation.comparison import as_it_is, compare, with_values, without, without_each
from tablelaw.analysis.simulation.runner import Runner
from tablelaw.cli.reporting import reported
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.cli.simulating import SHEETS_HELP, fight_options, progress_bar, state_of, tactics_of
from tablelaw.errors import Refusal
from tablelaw.rules.rules_file import read_rules
from tablelaw.views.reports.fights import comparison_report

GROUP = "Analyse"


@click.command(
    "compare",
    help="See what rules do to an encounter. Unless told what to compare, it switches off each house rule in turn."
    + SHEETS_HELP,
    epilog=example("compare --against pf1"),
)
@click.option("--rules", metavar="NAME|FILE", help="The baseline; otherwise the campaign's rules.")
@click.option("--against", multiple=True, metavar="NAME|FILE", help="Compare with these rules.")
@click.option("--off", multiple=True, metavar="RULE", help="Compare with this rule switched off.")
@click.option("--setting", metavar="KEY[=VALUE,...]", help="Compare values of this setting.")
@click.option("--by", default="health", metavar="MEASURE", help="Rank by win, defeat, drop, death, health or rounds.")
@fight_options
@replies
def command(
    session: Session,
    rules: str | None,
    against: Sequence[str],
    off: Sequence[str],
    setting: str | None,
    by: str,
    **given: Any,
) -> Reply:
    state = state_of(session, given, read_rules(rules) if rules else None)
    config = state.rules.config
    variants = [as_it_is(config)]
    if setting:
        key, _, values = setting.partition("=")
        variants = with_values(config, key, values.split(",") if values else [])
        if len(variants) < 2:
            raise Refusal(f"Give another value to compare with {variants[0].name}, as in --setting KEY=VALUE.")
    for source in against:
        variant = as_it_is(read_rules(source))
        variants.append(variant if variant.config.title else variant._replace(name=source))
    variants += [without(variants[0].config, name) for name in off]  # so that the rule is all that differs
    variants += without_each(config) if len(variants) == 1 else []
    with progress_bar(session) as progress, Runner(given["fights"], given["seed"], given["jobs"], progress) as runner:
        data = compare(state, variants, runner, tactics_of(given), by)
    return reported(data, lambda: comparison_report(data), given["csv"], given["html"])
