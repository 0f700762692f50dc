from collections.abc import Sequence

import click

from tablelaw.campaign.dice.entered import face_of, faces_for, read_faces, unused
from tablelaw.campaign.storage.records import Entered
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.dice import Dice, Result, parse_all, roll
from tablelaw.errors import Refusal

GROUP = "Roll"


@click.command("roll", epilog=example("roll 4d6kh3"))
@click.argument("expression", nargs=-1, required=True)
@click.option("--dice", multiple=True, metavar="roll=FACES", help="Faces that were rolled elsewhere.")
@replies
def command(session: Session, expression: Sequence[str], dice: Sequence[str]) -> Reply:
    """Roll dice. It needs no campaign, and is not logged."""
    entered: list[Entered] = []
    for label, _, faces in (text.partition("=") for text in dice):
        if label.strip().lower() != "roll":
            raise Refusal(f"There are no dice called '{label}' here. Enter them as roll=FACES.")
        entered += read_faces(faces)
    results = [_rolled(each, entered) for each in parse_all(" ".join(expression))]
    rolls = [
        {"label": each.label or "roll", "who": None, "faces": each.faces, "total": each.total, "success": each.success}
        for each in results
    ]
    notes = [f"Not needed, and ignored: {left}." for left in unused({"roll": entered})]
    lines = [f"{each.label}: {each.show()}" if each.label else each.show() for each in results]
    return Reply({"total": results[0].total, "rolls": rolls, "notes": notes}, "\n".join(lines + notes))


def _rolled(dice: Dice, entered: list[Entered]) -> Result:
    if entered and entered[0].is_total:
        entered[:1] = faces_for(dice, entered[0].number)
    return dice.roll(lambda sides: face_of(entered.pop(0), sides, dice, "roll") if entered else roll(f"d{sides}").total)
