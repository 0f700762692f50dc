import click

from tablelaw.cli.play import reply_to
from tablelaw.cli.session import Reply, Session, example, replies

GROUP = "Record"


@click.command("undo", epilog=example("undo"))
@replies
def command(session: Session) -> Reply:
    """Take back the latest command. The log keeps both, and its dice are not rolled the same again."""
    return reply_to(session, session.campaign.undo())
