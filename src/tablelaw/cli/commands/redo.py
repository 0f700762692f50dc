import click

from tablelaw.cli.play import reply_to
from tablelaw.cli.session import Reply, Session, example, replies

GROUP = "Record"


@click.command("redo", epilog=example("redo"))
@replies
def command(session: Session) -> Reply:
    """Put back what was last undone, with the same dice."""
    return reply_to(session, session.campaign.redo())
