"""Answering open questions."""

from typing import Annotated

from tablelaw.campaign.play.referee import Directive, Referee
from tablelaw.campaign.records import Question
from tablelaw.campaign.storage.state import State
from tablelaw.engine.commands import Command, WhoOrGm, Word
from tablelaw.errors import Refusal
from tablelaw.rules.core.spending import Spend
from tablelaw.text import listed, slug

GM = "GM"


def asked_of(state: State, question: Question) -> str:
    """The name that answers a question."""
    who = state.world.creatures.get(question.who)
    return GM if question.ruling or who is None else who.name


def player_of(state: State, question: Question) -> str | None:
    """Who owes the answer; None for the GM."""
    who = state.world.creatures.get(question.who)
    return None if question.ruling or who is None else who.player


def _open_to(referee: Referee, name: str) -> list[Question]:
    state, player = referee.state, referee.entry.player
    mine = [each for each in state.questions() if player in (None, player_of(state, each))]
    if not name:
        return mine
    if slug(name) == "gm":
        return [each for each in mine if player_of(state, each) is None]
    key = referee.find(name).id
    return [each for each in mine if each.who == key]


class Answer(Directive, frozen=True):
    """Answer a creature's oldest open question.

    The GM's own rulings are answered as `gm`.
    """

    key = "answer"
    group = "Decide"
    example = "answer ayla parry"
    for_players = True

    name: WhoOrGm
    choice: Annotated[str, Word(names="choice")]
    question: Annotated[str, Word("The id of the question, so that a stale answer is refused.")] = ""

    def direct(self, referee: Referee) -> None:
        questions = [each for each in _open_to(referee, self.name) if self.question.lower() in ("", each.id)]
        if not questions:
            what = f"The question {self.question} is not open" if self.question else "There is no open question"
            raise Refusal(f"{what} for {self.name}.")
        names = [choice.name for choice in questions[0].choices]
        typed = slug(self.choice)
        fitting = [name for name in names if slug(name) == typed] or [n for n in names if slug(n).startswith(typed)]
        if len(fitting) != 1:
            raise Refusal(f"'{self.choice}' is not on offer. Choose {listed(names, 'or')}.")
        referee.answer(questions[0], fitting[0])


def as_meant(state: State, command: Command, player: str | None) -> Command:
    """To buy the very thing that a creature is being asked about, outside a roll, is to answer."""
    if isinstance(command, Spend) and state.paused:
        who, point = state.world.find(command.name, hidden_too=player is None), slug(command.point)
        for question in state.questions():
            asked = question.key.startswith(f"{who.id}/{slug(command.use)}") and not question.on_a_die
            if asked and player in (None, who.player) and point in [choice.name for choice in question.choices[1:]]:
                return Answer(who.id, point, question.id)
    return command


class Proceed(Directive, frozen=True):
    """Take the default for every open question, or for one creature's, until none is left."""

    key = "proceed"
    group = "Decide"
    example = "proceed"
    for_players = True

    name: Annotated[str, Word(names="creature", positional=True)] = ""

    def direct(self, referee: Referee) -> None:
        while questions := _open_to(referee, self.name):
            referee.answer(questions[0], questions[0].default)
