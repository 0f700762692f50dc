from collections.abc import Sequence
from functools import partial
from typing import Any

import click
from msgspec.structs import replace

from tablelaw.campaign.play.joining import bring_in, revision_of
from tablelaw.cli.commands.read import readings_of
from tablelaw.cli.play import NUMBER, completing, converse, play_options, reply_to
from tablelaw.cli.retyped import confirmed
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.errors import Refusal
from tablelaw.text import printable
from tablelaw.views.projection import outcome_view

GROUP = "Set up"


@click.command("add", epilog=example("add goblin.txt -n 4 --hidden"))
@click.argument("files", nargs=-1, required=True, type=click.Path(allow_dash=True))
@click.option("--name", help="In place of the sheet's.")
@click.option("--player", is_flag=False, flag_value="", help="Make it this player's character.")
@click.option("--side", help="Otherwise heroes for a PC, and foes for the rest.")
@click.option("--rank", default="", help="minion, elite or boss.")
@click.option("-n", "--count", type=NUMBER, default=1, help="This many, numbered.")
@click.option("--hidden", is_flag=True, help="The players see nothing of it until it is revealed.")
@click.option("--owner", default="", shell_complete=completing("creature"), help="It is this creature's companion.")
@click.option("--rounds", default="", metavar="N", help="It is summoned, and stays this long: a number or dice.")
@click.option("--waiting", is_flag=True, help="It stays out of fights until `fight join` names it.")
@click.option(
    "--update", shell_complete=completing("creature"), help="Give this creature the sheet; what play changed stays."
)
@click.option("--overwrite", is_flag=True, help="With --update: drop the levels and items from play.")
@click.option("--preview", is_flag=True, help="With --update: only show the differences.")
@click.option("--yes", is_flag=True, help="With --update: do not ask first.")
@play_options
@replies
def command(
    session: Session,
    files: Sequence[str],
    player: str | None,
    dice: Sequence[str],
    orders: Sequence[str],
    force: bool,
    preview: bool,
    yes: bool,
    **joining: Any,
) -> Reply:
    """Add creatures from sheets, stat blocks or exports; from the bestiary by name; or from - for standard input."""
    campaign, readings = session.campaign, [reading for file in files for reading in readings_of(session, file)]
    submit = partial(campaign.submit, dice=dice, orders=orders, force=force)
    joining |= {"player": player, "pc": player is not None}
    if not joining["update"]:
        if preview:
            raise Refusal("--preview goes with --update. To see how a file is read, use `read`.")
        return reply_to(session, bring_in(campaign, readings, submit, **joining))
    revision = revision_of(campaign, readings, **joining)
    differences = "\n".join(revision.lines())
    if preview:
        data = {"differences": revision.differences, "kept": revision.kept}
        return Reply(data, f"{differences}\nThis is a preview, and nothing has changed.")
    shown = not yes and confirmed(session, differences)
    outcome = bring_in(campaign, readings, submit, **joining)
    rest = replace(outcome, notes=[note for note in outcome.notes if note not in revision.lines()])

    def tell() -> None:
        if not shown:
            click.echo(printable(differences))
        converse(session, outcome_view(rest, None))

    return Reply(outcome_view(outcome, None), tell)
