"""Running a paused task again from its start, with the dice, figures and answers that are on its tape."""

from collections import Counter
from typing import TypeVar

from tablelaw.campaign.records import Action, Draw, Tape
from tablelaw.engine.orders import PASS, Decision, Order
from tablelaw.engine.rolls import Roll
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table

T = TypeVar("T")


class Replaying(Table):
    """What live play and advice on an open question share. Figures and passes that are new go on the tape."""

    def load(self, action: Action, tape: Tape, prefix: str) -> None:
        self.action, self.tape, self.prefix, self.forced = action, tape, prefix, action.forced
        self.unreplayed = list(tape.draws)
        self.asked: Counter[str] = Counter()

    def freeze(self, key: str, value: T) -> T:
        frozen: T = self.tape.frozen.setdefault(key, value)
        return frozen

    def order(self, who: Creature, decision: Decision) -> Order:
        return self.action.orders.get(f"{who.id}/{decision.name}") or super().order(who, decision)

    def _pin(self, roll: Roll) -> None:
        """Its bonus and DC stay as they were when it was first thrown."""
        label = f"{roll.who.id}/{roll.label}"
        self.asked[f"throw {label}"] += 1
        roll.bonus, roll.dc = self.freeze(f"{label}/{self.asked[f'throw {label}']}", (roll.bonus, roll.dc))

    def _has_draw(self, label: str, who: Creature) -> bool:
        return any((draw.label, draw.who) == (self.prefix + label, who.id) for draw in self.unreplayed)

    def _replayed(self, label: str, who: Creature, sides: int) -> Draw | None:
        for index, draw in enumerate(self.unreplayed):
            if (draw.label, draw.who, draw.sides) == (self.prefix + label, who.id, sides):
                return self.unreplayed.pop(index)
        return None

    def _taped(self, key: str) -> str | None:
        """The answer given before. While shown dice remain to replay, a question that is new was passed over."""
        answers = self.tape.answers.setdefault(key, [])
        self.asked[key] += 1
        if self.asked[key] > len(answers) and self.unreplayed:
            answers.append(PASS)
        return answers[self.asked[key] - 1] if self.asked[key] <= len(answers) else None
