from pathlib import Path

import click

from tablelaw.campaign.campaign import Campaign
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.rules.catalog import RULESETS, preset

GROUP = "Set up"


@click.command("new", epilog=example("new game.tablelaw --rules cinematic"))
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--rules", default="cinematic", show_default=True, help=f"One of {', '.join(RULESETS)}.")
@replies
def command(session: Session, file: Path, rules: str) -> Reply:
    """Start a campaign in a new file."""
    path, config = file if file.suffix or file.is_dir() else file.with_suffix(".tablelaw"), preset(rules)
    Campaign.create(path, config).close()
    text = f"Started {path}, under the {config.base} rules. Next: tablelaw add FILE, with a sheet or a stat block."
    return Reply({"file": str(path), "rules": config.base}, text)
