"""A paused task, run on from its question to see what an answer would do."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy

from tablelaw.analysis.exact.paths import Path
from tablelaw.analysis.exact.stages import WatchedTable
from tablelaw.campaign.play.live import question_key
from tablelaw.campaign.play.referee import reserve
from tablelaw.campaign.play.replaying import Replaying
from tablelaw.campaign.records import Question, Tape
from tablelaw.campaign.storage.state import State, revive
from tablelaw.dice import Dice
from tablelaw.engine.orders import Decision
from tablelaw.engine.rolls import Roll
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Chosen, Void


class Enough(Exception):
    """All that the advice needs has happened."""


class Resumed(Replaying, WatchedTable):
    """A paused task, run again from its tape. Its question gets `choice`, and any later one is passed."""

    def __init__(self, state: State, question: Question, choice: str, path: Path) -> None:
        super().__init__(state, state.world.copy(), "pass", path.roll)
        action, self.job = next(
            (action, job)
            for action in state.paused
            for job in action.job.paused()
            if job.tape and job.tape.question and job.tape.question.id == question.id
        )
        tape = copy(self.job.tape or Tape())  # the stored one must gain nothing
        tape.frozen, tape.answers = dict(tape.frozen), {key: list(given) for key, given in tape.answers.items()}
        self.load(action, tape, self.job.prefix)
        self.question, self.choice = question, choice
        self.answered = False
        self.concerned: Roll | None = None  # the roll that the answer bears on

    def run(self) -> None:
        for key, who in self.world.creatures.items() if self.world.fight is None else ():
            who.used = dict(self.action.used.get(key, {}))
        reserve(self.world, self.tape, -1)
        with suppress(Enough):
            revive(self.job.task, self.rules.tasks[self.job.kind]).perform(self)

    def roll(self, dice: Dice, label: str, who: Creature) -> int:
        if self.concerned and self.concerned.success is not None:
            raise Enough
        if not self._has_draw(label, who):
            return super().roll(dice, label, who)

        def face(sides: int) -> int:
            if (draw := self._replayed(label, who, sides)) is None:
                raise Void
            return draw.face

        return dice.roll(face).total

    def throw(self, roll: Roll) -> None:
        self._pin(roll)
        super().throw(roll)
        if self.answered and self.concerned is None:
            self.concerned = roll

    def weighs(self, roll: Roll) -> bool:
        return True

    def forbid(self, reason: str, rule: str) -> None:
        """It was allowed when it began."""

    def _answer(self, key: str, roll: Roll | None) -> str | None:
        if (given := self._taped(key)) is not None:
            return given
        if self.answered or key != self.question.key:
            return None
        self.answered, self.concerned = True, roll
        return self.choice

    def decide(self, who: Creature, options: Sequence[Chosen], prompt: str, roll: Roll | None) -> Chosen | None:
        answer = self._answer(question_key(who, options[0].decision, roll), roll)
        if answer is None:
            return super().decide(who, options, prompt, roll)
        return next((option for option in options if option.name == answer), None)

    def ruling(self, about: Creature, decision: Decision, prompt: str, default: str) -> str:
        open_roll = self.rolls[-1] if self.rolls and self.rolls[-1].success is None else None
        return self._answer(question_key(about, decision, None), open_roll) or super().ruling(
            about, decision, prompt, default
        )
