from typing import Annotated, Any

from tablelaw import dice
from tablelaw.campaign.dice.entered import face_of, faces_for, read_faces, unused
from tablelaw.campaign.records import Entered
from tablelaw.commands.fields import Typed
from tablelaw.commands.request import Query, Result
from tablelaw.commands.session import Session
from tablelaw.dice import Dice, parse_all, roll
from tablelaw.engine.commands import Word
from tablelaw.errors import Refusal


class Rolled(Result):
    rolls: list[dice.Result]
    notes: list[str]

    def data(self) -> dict[str, Any]:
        rolls = [
            {"label": one.label or "roll", "who": None, "faces": one.faces, "total": one.total, "success": one.success}
            for one in self.rolls
        ]
        return {"total": self.rolls[0].total, "rolls": rolls, "notes": self.notes}

    def text(self) -> str:
        return "\n".join(
            [f"{each.label}: {each.show()}" if each.label else each.show() for each in self.rolls] + self.notes
        )


class Roll(Query[Rolled], frozen=True):
    """Roll dice. It needs no campaign, and is not logged."""

    key = "roll"
    group = "Roll"
    example = "roll 4d6kh3"

    expression: tuple[str, ...]
    dice: Annotated[tuple[str, ...], Word("Faces that were rolled elsewhere."), Typed("roll=FACES")] = ()

    def run(self, session: Session) -> Rolled:
        entered: list[Entered] = []
        for label, _, faces in (text.partition("=") for text in self.dice):
            if label.strip().lower() != "roll":
                raise Refusal(f"There are no dice called '{label}' here. Enter them as roll=FACES.")
            entered += read_faces(faces)
        rolls = [_rolled(each, entered) for each in parse_all(" ".join(self.expression))]
        return Rolled(rolls, [f"Not needed, and ignored: {left}." for left in unused({"roll": entered})])


def _rolled(each: Dice, entered: list[Entered]) -> dice.Result:
    if entered and entered[0].is_total:
        entered[:1] = faces_for(each, entered[0].number)
    return each.roll(lambda sides: face_of(entered.pop(0), sides, each, "roll") if entered else roll(f"d{sides}").total)
