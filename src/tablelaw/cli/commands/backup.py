from datetime import datetime

import click

from tablelaw.campaign.storage.backups import backups_of
from tablelaw.cli.session import Reply, Session, example, replies

GROUP = "Record"


@click.command("backup", epilog=example("backup"))
@click.option("--list", "only_list", is_flag=True, help="Only list them. This works when the campaign is damaged.")
@replies
def command(session: Session, only_list: bool) -> Reply:
    """Bring the automatic backup up to date, and list the backups. To keep a copy elsewhere, use `export`."""
    if not only_list:
        session.campaign.store.back_up()
    found = backups_of(session.find_campaign() if only_list and not session.quiet else session.campaign.store.path)
    lines = [f"{each.path}  entry {each.entries}  {datetime.fromtimestamp(each.time):%Y-%m-%d %H:%M}" for each in found]
    data = [each._asdict() | {"path": str(each.path)} for each in found]
    return Reply({"backups": data}, "\n".join(lines) or "There are no backups yet.")
