from pathlib import Path

import click

from tablelaw.campaign.campaign import Campaign
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.engine.ruleset import Config
from tablelaw.rules.catalog import RULESETS
from tablelaw.rules.rules_file import read_rules

GROUP = "Set up"


@click.command("new", epilog=example("new game.tablelaw --rules cinematic"))
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--rules",
    default="cinematic",
    show_default=True,
    metavar="NAME|FILE",
    help=f"One of {', '.join(RULESETS)}; or a rules file, which is copied in.",
)
@replies
def command(session: Session, file: Path, rules: str) -> Reply:
    """Start a campaign in a new file."""
    path, config = file if file.suffix or file.is_dir() else file.with_suffix(".tablelaw"), read_rules(rules)
    Campaign.create(path, config).close()
    under = config.title or f"the {config.base} rules{'' if config == Config(config.base) else ', with your changes'}"
    text = f"Started {path}, under {under}. Next: tablelaw add FILE, with a sheet or a stat block."
    return Reply({"file": str(path), "rules": config.base}, text)
