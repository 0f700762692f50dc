"""Playing posts: each action is read, and played with its dice and points, before the next is read."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from tablelaw.campaign.amend.moves import open_questions
from tablelaw.campaign.campaign import Campaign, Outcome, together
from tablelaw.campaign.play.answers import Answer
from tablelaw.campaign.records import ENTERED, Question
from tablelaw.campaign.storage.state import State
from tablelaw.commands.catalog import commands_of
from tablelaw.commands.reading.post.meaning.points import points_of
from tablelaw.commands.reading.post.meaning.second_thoughts import require_no_retraction
from tablelaw.commands.reading.post.reader import Act, Reader, Spend
from tablelaw.commands.reading.post.readings import Unclear
from tablelaw.commands.reading.post.text.authors import by_author, signatures
from tablelaw.commands.reading.post.text.thread import Post, Thread, read_thread
from tablelaw.commands.reading.post.turn import as_given, initiative, intents_of
from tablelaw.commands.reading.words import named_command, read_command
from tablelaw.engine.commands import Command
from tablelaw.engine.orders import PASS
from tablelaw.engine.state.creature import Creature
from tablelaw.errors import Refusal
from tablelaw.rules.core.time.turns import owed

_JOINING = ("fight start", "fight join")


class Given(NamedTuple):
    """What the GM has typed besides the post."""

    words: Sequence[str]
    corrections: Sequence[str]
    dice: Sequence[str]
    orders: Sequence[str]
    force: bool
    done: bool


class Step(Struct):
    act: Act
    entry: int


class Pasting:
    """One paste. After a Refusal it still has the lines and the actions that were read so far."""

    def __init__(self, campaign: Campaign, given: Given) -> None:
        self.campaign, self.given = campaign, given
        self.state = campaign.state()
        self.thread = Thread([], {})
        self.steps: list[Step] = []
        self.outcomes: list[Outcome] = []
        self.remarks: list[str] = []
        self._dice = list(given.dice)  # those of the GM's that no action has used yet

    def play(self, text: str) -> Outcome:
        words, known = self.given.words, commands_of(self.state.rules)
        whole = read_command(known, words) if named_command(known, words)[0] else None
        name = getattr(whole, "name", "") if whole else "".join(words[:1])
        poster = self.state.world.find(name) if name and not name.startswith("-") else None
        self.thread = read_thread(text, self.given.corrections, signatures(self.state))
        posts = by_author(self.state, self.thread, poster)
        posted: list[str] = []
        if whole and whole.key in _JOINING:
            self._play(initiative([self._reader(post, who, ()) for post, who in posts], whole))
            self.remarks += [remark for post, _ in posts for remark in _left_out(post)]
            posts = []
        while posts:
            post, who = self._next(posts, posted)
            reader = self._reader(post, who, () if whole else words[bool(poster) :])
            for make in [lambda: as_given(reader, whole)] if whole else [each.make for each in intents_of(reader)]:  # noqa: B023
                if act := make():
                    self._play(act)
                    reader.state = self.state
                    posted += reader.party if act.command.holds_turn else []
            self.remarks += reader.remarks + (list(_left_out(post)) if whole else [])
            if not whole:
                require_no_retraction(reader)
                _require_all_read(post)
        if not self.steps:
            raise Refusal("The post has no finished roll, and no action that is plainly taken. Copy it as it shows.")
        if self.given.done:
            self._end_turns(posted)
        outcome = together(self.outcomes)
        outcome.notes = [note for note in outcome.notes if not note.startswith("Not needed, and ignored")]
        outcome.notes += [f"Not needed, and ignored: {' '.join(self._dice)}."] * bool(self._dice)
        return outcome

    def _reader(self, post: Post, who: Creature, words: Sequence[str]) -> Reader:
        reader = Reader(self.state, post, self.state.world.creatures.get(who.id, who), self.thread.lines)
        first = next((at for at, word in enumerate(words) if word.startswith("-")), len(words))
        world = self.state.world
        sides = {each.side for each in world.creatures.values()}
        typed = [name.strip() for word in words[:first] for name in word.split(",")]
        reader.targets = [name if name in sides else world.find(name).id for name in typed]
        reader.flags = list(words[first:])
        reader.struck_before = next((each.act.aimed for each in reversed(self.steps) if each.act.aimed), [])
        return reader

    def _next(self, posts: list[tuple[Post, Creature]], posted: list[str]) -> tuple[Post, Creature]:
        """Players post out of turn. The first whose turn it is goes first, once those who have posted are done."""
        for _ in range(2):
            up = self.state.world.whose_turn()
            if ready := [each for each in posts if not up or each[1].id in up]:
                posts.remove(ready[0])
                return ready[0]
            self._end_turns(posted)
        return posts.pop(0)

    def _end_turns(self, posted: list[str]) -> None:
        known = commands_of(self.state.rules)
        while not self.state.paused and self.state.world.fight:
            owing = [each.id for each in owed(self.state.world) if each.id in posted]
            if not owing:
                return
            posted[:] = [key for key in posted if key != owing[0]]
            self._play(Act(read_command(known, ["done", owing[0]]), owing[0], next(iter(self.thread.lines.values()))))

    def _play(self, act: Act) -> None:
        first = len(self.outcomes)
        if self.steps and self.steps[-1].act.command.key == "done":
            self.outcomes[-1].notes.clear()  # who was still to act then is no news now
        try:
            for command in act.before:
                self._submit(command)
            outcome = self._submit(
                act.command, [*self._posted(act), *self._dice], [*_orders(self.state, act), *self.given.orders]
            )
            entry = outcome.entry.id
            self._answer(act, outcome)
        except Unclear:
            raise
        except Refusal as refusal:
            act.line.read_as, act.line.why = "refused", refusal.cause
            raise Refusal(f"Line {act.line.at}: {refusal.cause}", refusal.advice, refusal.rule) from None
        own = together(self.outcomes[first:])
        drawn = [draw for each in self.outcomes[first:] for draw in each.entry.draws if draw.stream == ENTERED]
        self._dice = [each for each in self._dice if not any(_is_for(each, draw.label, draw.who) for draw in drawn)]
        _require_no_wish(act, own)
        _require_no_blow_left(act, own)
        self.outcomes[first].notes[:0] = act.notes
        for line in act.lines:
            line.action = len(self.steps)
        self.steps.append(Step(act, entry))

    def _submit(self, command: Command, dice: Sequence[str] = (), orders: Sequence[str] = ()) -> Outcome:
        outcome = self.campaign.submit(command, dice=dice, orders=orders, force=self.given.force)
        self.outcomes.append(outcome)
        self.state = self.campaign.state()
        return outcome

    def _posted(self, act: Act) -> Iterator[str]:
        """The GM's own dice stand over the post's."""
        overruled = {each.partition("=")[0].lower() for each in self._dice}
        for label, faces in act.dice.items():
            if overruled.isdisjoint((label, label.partition(".")[0])):
                yield f"{label}={','.join(map(str, faces))}"

    def _answer(self, act: Act, outcome: Outcome) -> None:
        """Each question on a point or a rider that the post names is answered as it says."""
        unspent, met = list(act.spends), set[tuple[str, int]]()
        while asked := _own_question(outcome, act):
            question, label, blow = asked
            offered, choice, dice = [each.name for each in question.choices], PASS, []
            if label:
                met.add((label, blow))
                fitting = (
                    each
                    for each in unspent
                    if each.point in offered and (each.label, each.blow or blow) == (label, blow)
                )
                if spend := next(fitting, None):
                    unspent.remove(spend)
                    choice = spend.point
            elif rider := next((each for each in act.riders if each.name in offered and each.blow == blow), None):
                choice, dice = rider.name, [f"attack={rider.face}"]
            outcome = self._submit(Answer(act.who, choice, question.id), dice)
        made = [each.label for each in outcome.entry.rolls if each.who == self.state.world.creatures[act.who].name]
        for each in unspent:
            if _is_a_natural_1(act, each):
                act.notes.append(f"A natural 1 fails whatever is added, so the {each.point} point is not spent.")
            elif outcome.waiting:
                outcome.notes.append(f"The {each.point} point that the post names is still to be answered for.")
            elif made.count(each.label) >= max(each.blow, 1):
                raise Unclear(act.line, f"The {each.point} point that the post spends on it is not on offer.")
            else:
                outcome.notes.append(f"The {each.point} point that the post names is not needed, and is not spent.")


def _is_a_natural_1(act: Act, spend: Spend) -> bool:
    """Whether the point would add to an attack or a save that no bonus can help."""
    suffix = f".{spend.blow}" if f"{spend.label}.{spend.blow}" in act.dice else ""
    faces = {*act.dice.get(spend.label + suffix, ()), *act.dice.get(f"reroll{suffix}", ())}
    return spend.point in ("hero", "action") and spend.label in ("attack", "save") and faces == {1}


def _is_for(typed: str, label: str, who: str) -> bool:
    name, _, whose = re.sub(r"^aoo\.", "", typed.partition("=")[0].lower()).partition(".")
    return label.removeprefix("aoo.") == name and (not whose or whose.isdigit() or f"-{whose}" in f"-{who}")


def _orders(state: State, act: Act) -> Iterator[str]:
    """A standing order is a spend stated beforehand, so it holds unless the post names that point."""
    who, named = state.world.creatures[act.who], {each.point for each in act.spends}
    if act.command.key == "done":
        return
    for point in points_of(state):
        if point in named:
            yield f"{point} ask"
        elif (who.orders.get(point) or state.rules.decisions[point].usual(who.pc)).rule in ("ask", "failing"):
            yield f"{point} never"
    if "damage" in state.rules.decisions and any(each.label == "damage" for each in act.spends):
        yield "damage ask"
    yield from {f"{each.name} ask" for each in act.riders}


def _own_question(outcome: Outcome, act: Act) -> tuple[Question, str, int] | None:
    """The actor's open question about a roll, with that roll's label and blow; or about a rider, with no label."""
    waiting = {each.id for each in outcome.waiting if each.who == act.who and not each.ruling}
    for asked, question in open_questions(outcome.state.paused):
        if question.id in waiting and question.on_a_die:
            return question, asked.key.partition("/on ")[2], asked.blow
        if question.id in waiting and any(asked.key.endswith(f"/{each.name}") for each in act.riders):
            entered = next(each.entered for each in outcome.state.paused if each.entry == asked.action)
            struck = [
                int(key[7:]) for key, left in entered.items() if re.fullmatch(r"attack\.[0-9]+", key) and not left
            ]
            return question, "", max(struck, default=1)
    return None


def _require_no_wish(act: Act, outcome: Outcome) -> None:
    """`If that misses, a hero point`: a player may not see the outcome first, so where it matters the GM says."""
    name = outcome.state.world.creatures[act.who].name
    for spend, line in act.wishes:
        rolls = [each for each in outcome.entry.rolls if (each.who, each.label) == (name, spend.label)]
        if any(each.success is False for each in rolls[max(spend.blow, 1) - 1 :][:1]):
            cause = f"The {spend.point} point hangs on how the roll comes out, and it fails."
            raise Unclear(
                line, cause, [f"{spend.point} reroll" if line.kind == "roll" else f"I spend a {spend.point} point"]
            )


def _require_no_blow_left(act: Act, outcome: Outcome) -> None:
    """`If he drops, the nearest` matters only if he does."""
    creatures = outcome.state.world.creatures
    who = creatures[act.who]
    struck = sum((each.who, each.label) == (who.name, "attack") for each in outcome.entry.rolls)
    if act.untold and not outcome.waiting and struck < sum(label.startswith("attack") for label in act.dice):
        foes = [each for each in creatures.values() if each.side != who.side and not (each.has("down") or each.hidden)]
        cause = "The target drops, and it does not say plainly who is next."
        raise Unclear(act.untold, cause, [f"if it drops, the rest on {each.name}" for each in foes])


def _require_all_read(post: Post) -> None:
    for each in post.rolls:
        if not each.line.read_as:
            raise Unclear(each.line, "It belongs to none of the post's actions.")


def _left_out(post: Post) -> Iterator[str]:
    for each in post.rolls:
        if not each.line.read_as:
            each.line.read_as, each.line.why = "not used", "it is not for the command that the GM gave"
            yield f"Not used: {each.label or 'unlabelled'}: {each.roll.expression} = {each.roll.total}"
