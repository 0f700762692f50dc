"""A paused task, run on from its question to see what an answer would do."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

from tablelaw.analysis.exact.paths import Path
from tablelaw.analysis.exact.stages import WatchedTable
from tablelaw.campaign.play.live import question_key
from tablelaw.campaign.play.referee import reserve
from tablelaw.campaign.records import Question, Tape
from tablelaw.campaign.storage.state import State, revive
from tablelaw.dice import Dice
from tablelaw.engine.creature import Creature
from tablelaw.engine.orders import Decision, Order
from tablelaw.engine.rolls import Roll
from tablelaw.engine.table import Chosen, Void

T = TypeVar("T")


class Enough(Exception):
    """All that the advice needs has happened."""


class Resumed(WatchedTable):
    """A paused task, run again from its tape. Its question gets `choice`, and any later one is passed."""

    def __init__(self, state: State, question: Question, choice: str, path: Path) -> None:
        super().__init__(state, state.world.copy(), "pass", path.roll)
        self.action, self.job = next(
            (action, job)
            for action in state.paused
            for job in action.job.paused()
            if job.tape and job.tape.question and job.tape.question.id == question.id
        )
        self.tape, self.question, self.choice = self.job.tape or Tape(), question, choice
        self.forced = self.action.forced
        self.draws, self.asked = list(self.tape.draws), Counter[str]()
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
        pinned = [each for each in self.draws if (each.label, each.who) == (self.job.prefix + label, who.id)]
        if not pinned:
            return super().roll(dice, label, who)

        def face(sides: int) -> int:
            if not pinned or pinned[0].sides != sides:
                raise Void
            self.draws.remove(pinned[0])
            return pinned.pop(0).face

        return dice.roll(face).total

    def throw(self, roll: Roll) -> None:
        label = f"{roll.who.id}/{roll.label}"
        self.asked[f"throw {label}"] += 1
        roll.bonus, roll.dc = self.freeze(f"{label}/{self.asked[f'throw {label}']}", (roll.bonus, roll.dc))
        super().throw(roll)
        if self.answered and self.concerned is None:
            self.concerned = roll

    def freeze(self, key: str, value: T) -> T:
        frozen: T = self.tape.frozen.get(key, value)
        return frozen

    def weighs(self, roll: Roll) -> bool:
        return True

    def forbid(self, reason: str, rule: str) -> None:
        """It was allowed when it began."""

    def order(self, who: Creature, decision: Decision) -> Order:
        return self.action.orders.get(f"{who.id}/{decision.name}") or super().order(who, decision)

    def _answer(self, key: str, roll: Roll | None) -> str | None:
        answers = self.tape.answers.get(key, [])
        self.asked[key] += 1
        if self.asked[key] <= len(answers):
            return answers[self.asked[key] - 1]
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
