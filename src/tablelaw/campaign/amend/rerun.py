"""Running commands again on an earlier state, with their recorded dice and answers."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from tablelaw.campaign.amend.dice import Recorded
from tablelaw.campaign.amend.moves import Asked, Move, move_of, open_questions
from tablelaw.campaign.amend.names import Cast
from tablelaw.campaign.play.answers import Answer, Proceed, asked_of
from tablelaw.campaign.play.referee import Referee
from tablelaw.campaign.play.switches import RulesLoad, RulesOff, RulesOn, RulesSet
from tablelaw.campaign.records import Entry, Question
from tablelaw.campaign.storage.state import flatten, inflate, revive, ruleset
from tablelaw.engine.commands import Command
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.errors import Refusal
from tablelaw.text import listed

DIRECTIVES: dict[str, type[Command]] = {
    each.key: each for each in (Answer, Proceed, RulesOn, RulesOff, RulesSet, RulesLoad)
}


def command_of(move: Move, rules: Ruleset) -> Command:
    kind = DIRECTIVES.get(move.command) or rules.tasks.get(move.command)
    if kind is None or not issubclass(kind, Command):
        raise Refusal(f"The rules would have no command `{move.command}`.")
    return revive(move.fields | ({"question": ""} if kind is Answer else {}), kind)


class Rerun:
    def __init__(self, values: dict[str, Any], cast: Cast) -> None:
        self.cast = cast
        self.values = values  # the state so far
        self.notes: list[str] = []

    def play(self, move: Move, dice: Recorded, later: list[Move], close: list[int], corrected: bool) -> Move:
        """The move as it goes now. New questions in the actions to `close` take their default.

        After a Refusal, the state is as it was.
        """
        state = inflate(self.values)
        dice_typed, orders = ([], []) if move.struck else (self.cast.dice_for(move, state.world), move.orders)
        entry = Entry(move.id, move.time, move.command, move.fields, dice_typed, orders, move.forced, move.player)
        referee = Referee(state, entry, partial(dice.draw, entry.draws), partial(self.cast.meant, move, corrected))
        notes: list[str] = []
        is_answer = move.command == Answer.key and bool(move.answered)
        if is_answer and not move.struck:
            referee.take_dice(command_of(move, state.rules))
            notes += _answer(referee, move, {asked for each in later for asked in each.answered})
        elif not move.struck:
            referee.run(self.cast.command_for(move, command_of(move, state.rules), state.world))
        notes += referee.notes if corrected else ()
        entry.orders = []
        while unforeseen := [
            question for asked, question in open_questions(referee.state.paused) if asked.action in close
        ]:
            notes.append(_pass_over(referee, unforeseen[0]))
        referee.end_finished_turn()
        for serial, question in enumerate(state.questions()):
            if not question.id:
                question.id, question.asked = f"{question.who}-r{move.id}.{serial}", move.time
        before, self.values = self.values, flatten(state)
        dice.used += entry.draws
        self.notes += [f"Entry {move.id}: {note}" for note in notes]
        played = move_of(entry, before, self.values)
        return replace(
            move,
            events=played.events,
            draws=played.draws,
            actions=sorted({*move.actions, *played.actions}),
            # An answer keeps its question though it was not asked this time, for a later amendment may ask it again.
            answered=move.answered if is_answer else played.answered,
            left_open=played.left_open,
            named=move.named if move.struck or is_answer else (move.named or {}) | (played.named or {}),
            added=move.added if move.struck else played.added,
            renamed=played.renamed,
        )

    def require_plugins(self) -> None:
        if missing := ruleset(self.values["rules"]).missing:
            raise Refusal(f"Those commands were given under {listed(missing)}, which is not installed.")


def _pass_over(referee: Referee, question: Question) -> str:
    note = (
        f"{asked_of(referee.state, question)} was never asked this, so it is {question.default}: {question.prompt.text}"
    )
    referee.answer(question, question.default)
    return note


def _answer(referee: Referee, move: Move, awaited: set[Asked]) -> Iterator[str]:
    """Give a recorded answer to the question that it was meant for, and to no other."""
    wanted, typed = move.answered[0], move.fields["choice"]
    while wanted not in (questions := dict(reversed(list(open_questions(referee.state.paused))))):
        in_the_way = [
            each for asked, each in questions.items() if asked.action == wanted.action and asked not in awaited
        ]
        if not in_the_way:
            if not "pass".startswith(typed.lower()):
                yield f"The answer '{typed}' lapses, since its question is no longer asked."
            return
        yield _pass_over(referee, in_the_way[-1])
    question = questions[wanted]
    offered = [choice.name for choice in question.choices if choice.name.startswith(typed.lower())]
    if not offered:
        yield f"'{typed}' is no longer on offer to {asked_of(referee.state, question)}, so it is {question.default}."
    referee.answer(question, min(offered, key=len, default=question.default))
