import click

from tablelaw.cli.play import completing
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.views.projection import creature_view, table_view

GROUP = "Record"


@click.command("show", epilog=example("show ayla"))
@click.argument("name", required=False, shell_complete=completing("creature"))
@click.option("--as", "viewer", metavar="PLAYER", help="Only what this player may see.")
@replies
def command(session: Session, name: str | None, viewer: str | None) -> Reply:
    """Show the table, or one creature."""
    state = session.campaign.state()
    view = creature_view(state, state.world.find(name, viewer is None), viewer) if name else table_view(state, viewer)
    return Reply(view, str(view))
