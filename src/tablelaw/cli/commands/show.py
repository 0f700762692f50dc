import click

from tablelaw.cli.play import completing
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.errors import Refusal
from tablelaw.views.projection import creature_view, is_open, table_view

GROUP = "Record"


@click.command("show", epilog=example("show ayla"))
@click.argument("name", required=False, shell_complete=completing("creature"))
@click.option("--as", "viewer", metavar="PLAYER", help="Only what this player may see.")
@click.option("--sheet", is_flag=True, help="Print its sheet as TOML, to edit and load with `add FILE --update NAME`.")
@replies
def command(session: Session, name: str | None, viewer: str | None, sheet: bool) -> Reply:
    """Show the table: everyone's health, whose turn it is and who owes an answer. Or show one creature in full."""
    state = session.campaign.state()
    who = state.world.find(name, hidden_too=viewer is None) if name else None
    if sheet:
        from tablelaw.sheets.writing import write_sheet

        if who is None or not is_open(who, viewer):
            raise Refusal(f"{who.name}'s sheet is the GM's." if who else "Name the creature whose sheet you want.")
        text = write_sheet(who.sheet)
        return Reply({"name": who.name, "sheet": text}, text.rstrip("\n"))

    def draw() -> None:
        from tablelaw.views.terminal import drawing as terminal

        terminal.draw_creature(state, who, viewer) if who else terminal.draw_table(state, viewer)

    return Reply(creature_view(state, who, viewer) if who else table_view(state, viewer), draw)
