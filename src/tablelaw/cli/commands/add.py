from collections.abc import Sequence
from typing import Any

import click
from msgspec.structs import replace

from tablelaw.cli.commands.read import readings_of
from tablelaw.cli.play import NUMBER, completing, play_options, reply_to
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.errors import Refusal
from tablelaw.rules.core.roster import Add, Update
from tablelaw.sheets.writing import differences
from tablelaw.text import one_line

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
@click.option("--rounds", type=NUMBER, default=0, help="It is summoned, and stays this long.")
@click.option("--waiting", is_flag=True, help="It stays out of the fight that is under way.")
@click.option("--update", shell_complete=completing("creature"), help="Give this creature the sheet; its state stays.")
@play_options
@replies
def command(
    session: Session,
    files: Sequence[str],
    name: str | None,
    player: str | None,
    side: str | None,
    update: str | None,
    dice: Sequence[str],
    orders: Sequence[str],
    force: bool,
    **joining: Any,
) -> Reply:
    """Add creatures from sheets, stat blocks or exports; from the bestiary by name; or from - for standard input."""
    campaign, readings = session.campaign, [reading for file in files for reading in readings_of(session, file)]
    if len(readings) > 1 and (name or update):
        raise Refusal(f"That holds {len(readings)} creatures, and {'--name' if name else '--update'} is for one.")
    old = campaign.state().world.find(update).sheet if update else None
    sheets = []
    for sheet in (reading.sheet for reading in readings):
        if old:  # a stat block says nothing of these
            sheet = replace(sheet, name=old.name, player=sheet.player or old.player, rank=sheet.rank or old.rank)
        called = one_line(name or sheet.name)
        runner = sheet.player if player is None else one_line(player) or called
        sheets.append(replace(sheet, name=called, player=runner, side=side or sheet.side))
    given = Update(update, sheets[0]) if update else Add(tuple(sheets), **joining)
    outcome = campaign.submit(given, dice=dice, orders=orders, force=force)
    outcome.notes += [f"{reading.sheet.name}: {warning}" for reading in readings for warning in reading.warnings]
    if old:
        outcome.reported["differences"] = differences(old, sheets[0])
        outcome.notes += outcome.reported["differences"] or ["The sheet is as it was."]
    return reply_to(session, outcome)
