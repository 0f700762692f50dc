import shlex
from collections.abc import Iterator, Sequence, Sized
from contextlib import suppress
from itertools import groupby
from typing import Annotated, Any

from msgspec.structs import replace

from tablelaw.campaign.campaign import Outcome, together
from tablelaw.campaign.play.referee import Directive
from tablelaw.campaign.storage.state import State
from tablelaw.commands.catalog import Catalog
from tablelaw.commands.fields import fields_of
from tablelaw.commands.playing import Play, Played
from tablelaw.commands.reading.words import HelpWanted, read_line, written
from tablelaw.commands.request import Request
from tablelaw.commands.results import Preview
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Command, Word
from tablelaw.engine.rehearsal import Rehearsal
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import World
from tablelaw.errors import Refusal
from tablelaw.rules.core.time.turns import Done, all_done, done_with_turn, owed
from tablelaw.text import listed

MAX_ACTIONS = 200


class Proposed(Preview):
    actions: list[str]
    idle: list[str]

    def data(self) -> dict[str, Any]:
        return {"actions": self.actions, "idle": self.idle, "applied": False}

    def lines(self) -> list[str]:
        lines = ["Proposed:", *(f"  {each}" for each in self.actions)] if self.actions else []
        lines += [f"Nothing is proposed for {listed(self.idle)}."] if self.idle else []
        line = "; ".join(self.actions)
        quoted = shlex.quote(line) if any(mark in line for mark in '"$`\\!') else f'"{line}"'
        return [*lines, f"To change it: tablelaw turn {quoted}"] if self.actions else lines or ["Nobody can act."]


class Turn(Request[Played | Proposed], frozen=True):
    """Play the turn of the GM's creatures, and end it. With no actions, propose one from the simulator's tactics.

    Each action is a command of play, in quotes, with its own --dice; a semicolon also parts them. One undo takes
    them all back. If a player is asked a question, the turn ends when it has been answered.
    """

    key = "turn"
    group = "Fight"
    example = 'turn "attack goblin-1,goblin-2 ayla; cast shaman bless foes"'

    actions: Annotated[tuple[str, ...], Word(positional=True)] = ()
    yes: Annotated[bool, Word("With no actions: play the proposal without asking.")] = False

    def changes(self) -> bool:
        return bool(self.actions or self.yes)

    def run(self, session: Session) -> Played | Proposed:
        campaign = session.campaign
        with campaign.store.transaction():
            state, latest = campaign.state(), campaign.store.latest()
        require_gms_turn(state.world)
        if self.actions:
            return Played(_play(session, self.actions))
        commands, idle = proposal(state)
        actions = [written(each) for each in merged(commands)]
        proposed = Proposed(replace(self, actions=tuple(actions), yes=True), latest, actions, idle)
        return Played(_play(session, actions)) if self.yes else proposed


def run_by_gm(world: World) -> list[Creature]:
    """Those in the present turn who have no player, and are not done."""
    done = done_with_turn(world)
    return [who for key in world.whose_turn() if (who := world.creatures[key]).player is None and key not in done]


def require_gms_turn(world: World) -> None:
    if run_by_gm(world):
        return
    if world.fight is None:
        raise Refusal("There is no fight.", "Begin one with {fight start}.")
    if waited_for := listed(who.name for who in owed(world)):
        raise Refusal(f"The turn waits for {waited_for}.", "End it with {done} or {fight next}.")
    raise Refusal("Nobody of the GM's is left to act in this turn.", "Go on with {proceed} or {fight next}.")


def proposal(state: State) -> tuple[list[Command], list[str]]:
    """The actions, and the names of those who have none. An ambush is left for the GM to spring."""
    from tablelaw.analysis.tactics.proposal import propose

    able = [who for who in owed(state.world) if who.player is None]
    commands = propose(state, [who.id for who in able if not who.hidden])
    busy = {getattr(each, "name", "") for each in commands}
    return commands, [who.name for who in able if who.id not in busy]


def merged(commands: Sequence[Command]) -> Iterator[Command]:
    """Those in a row who do the same share a command, if it takes several."""

    def deed(command: Command) -> object:
        shared = any(each.name == "name" and each.word.also == "several" for each in fields_of(type(command)))
        return replace(command, name="") if shared else object()

    for _, group in groupby(commands, deed):
        first, *rest = alike = list[Any](group)
        yield replace(first, name=",".join(each.name for each in alike)) if rest else first


def _commands_in(text: str) -> Iterator[list[str]]:
    reader = shlex.shlex(text.replace("\n", ";"), posix=True, punctuation_chars=";")
    reader.whitespace_split, reader.commenters = True, ""
    try:
        for is_end, words in groupby(reader, lambda word: set(word) == {";"}):
            if not is_end:
                yield list(words)
    except ValueError as error:
        raise Refusal(f"Cannot read the actions: {error}.") from None


def _quoted(words: Sequence[str]) -> str:
    return f"`{shlex.join(words)}`"


def _in(action: str, refusal: Refusal) -> Refusal:
    return Refusal(f"In {action}: {refusal.cause}", refusal.advice, refusal.rule)


def _read(catalog: Catalog, words: list[str]) -> Play:
    try:
        request = None if words[0].startswith("-") else read_line(catalog, words).request
    except HelpWanted:
        request = None
    except Refusal as refusal:
        raise _in(_quoted(words), refusal) from None
    if not isinstance(request, Play):
        raise Refusal(f"{_quoted(words)} is no command of play. Put each whole action in quotes.")
    return request


def _play(session: Session, typed: Sequence[str]) -> Outcome:
    catalog, lines = Catalog(session), [each for text in typed for each in _commands_in(text)]
    require_few(lines)
    return play_turn(session, [(_quoted(words), _read(catalog, words)) for words in lines])


def require_few(actions: Sized) -> None:
    if len(actions) > MAX_ACTIONS:
        raise Refusal(f"A turn holds up to {MAX_ACTIONS} actions.")


def play_turn(session: Session, actions: Sequence[tuple[str, Play]]) -> Outcome:
    """All or none, but for an action that the earlier ones' dice have overtaken: that one is left to the GM.

    Each action comes with the words by which a refusal names it.
    """
    campaign, outcomes, left = session.campaign, list[Outcome](), []
    with campaign.one_step():
        start = now = campaign.state()
        for place, (words, request) in enumerate(actions):
            try:
                outcomes.append(request.run(session).outcome)
                now = outcomes[-1].state
            except Refusal as refusal:
                moves = [each.command for _, each in actions[:place] if each.command.key == "move"]
                if not _overtaken(start, now, request.command, moves):
                    raise _in(words, refusal) from None
                left.append(f"Not played, so the turn goes on: {words}. {refusal.cause}")
        if not left and _moment(now.world) == _moment(start.world) and (ending := run_by_gm(now.world)):
            outcomes.append(campaign.submit(Done(",".join(who.id for who in ending))))
    outcome = together(outcomes)
    outcome.notes += left
    if all_done(outcome.state.world):
        outcome.notes.append("The turn ends when the open questions have been answered.")
    return outcome


def _moment(world: World) -> object:
    return world.fight and (world.clock, world.fight.turns[world.fight.index].id)


def _overtaken(start: State, now: State, command: Command, moves: Sequence[Command]) -> bool:
    """Whether someone has since fallen or been asked a question, and the action was sound after the moves so far."""

    def fallen(state: State) -> set[str]:
        return {who.id for who in state.world.creatures.values() if who.has("down")}

    if isinstance(command, Directive) or (fallen(now) <= fallen(start) and len(now.paused) <= len(start.paused)):
        return False
    table = Rehearsal(start.world, start.rules)
    for move in moves:
        with suppress(Refusal):
            table.perform(move)
    try:
        table.perform(command)
    except Refusal:
        return False
    return True
