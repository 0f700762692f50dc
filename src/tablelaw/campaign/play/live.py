"""The table of live play: it rolls and records, and pauses where only a person can decide."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import Any

from msgspec.structs import replace

from tablelaw.campaign.dice.entered import face_of, faces_for
from tablelaw.campaign.dice.streams import rolls_openly
from tablelaw.campaign.play.replaying import Replaying
from tablelaw.campaign.play.retelling import ENTERED_MARK
from tablelaw.campaign.play.sitting import Sitting, event
from tablelaw.campaign.records import ENTERED, Action, Choice, Draw, Event, Question, Shown, Tape
from tablelaw.dice import Dice, Result
from tablelaw.engine.agenda import Agenda
from tablelaw.engine.beats import DETAIL, Beat, Kind
from tablelaw.engine.commands import Task
from tablelaw.engine.narration import secret as gm_only
from tablelaw.engine.narration import unveil, veil
from tablelaw.engine.orders import PASS, Decision
from tablelaw.engine.rolls import Roll
from tablelaw.engine.stakes import worth_asking
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Part
from tablelaw.engine.table import Chosen, Table
from tablelaw.errors import Refusal
from tablelaw.text import listed

_CHECKS = ("skill", "ability", "take", "save", "check")  # kinds of roll whose total is news, if they have no DC


class Pause(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Misentry(Refusal):
    """The fault lies in the dice or the answer just given, and not in the task that was resumed."""


class LiveTable(Replaying):
    """For one run of one task. What is on the tape is replayed, and what is new is added to it."""

    listening = True

    def __init__(self, sitting: Sitting, action: Action, task: Task, tape: Tape, prefix: str) -> None:
        super().__init__(sitting.state.world, sitting.state.rules)
        self.load(action, tape, prefix)
        self.sitting, self.task, self.giver = sitting, task, action.player or Table.giver
        self.resumed = action.entry != sitting.entry.id
        self.events: list[Event] = []
        self.spent: list[tuple[str, str, int]] = []
        self.used: list[tuple[str, str]] = []
        self._rolls: list[tuple[Shown, Roll | None]] = []
        self._working = ""
        self._quoting = False  # a rule has asked for the working, for the line that it is about to tell
        self._open_roll: Roll | None = None  # the one that the latest event shows

    # Dice

    def roll(self, dice: Dice, label: str, who: Creature) -> int:
        return self._roll(dice, label, who, None).total

    def shown(self) -> str:
        self._quoting = True
        return self._working

    def throw(self, roll: Roll) -> None:
        who = roll.who
        self._pin(roll)
        if roll.fixed:
            self._working = str(roll.total)
            self._rolls.append((Shown(self.prefix + roll.label, who.name, [], 0, seen=_seen(who, roll.secret)), roll))
        else:
            roll.die = self._roll(roll.dice, roll.label, who, roll).total
        parts = [*_telling(who.stats.changes(roll.stat) if roll.stat else ()), *roll.parts]
        working = self._working + (f" (with {', '.join(map(str, parts))})" if parts else "")
        beat = _as_thrown(roll, provoked=bool(self.prefix))
        self._tell_of(roll, f"{_title(roll)}: {veil(who, working, str(roll.total))}", beat)
        self._open_roll = roll if self.events[-1].text not in self.tape.told else None

    def _roll(self, dice: Dice, label: str, who: Creature, roll: Roll | None) -> Result:
        bonus, draws = roll.bonus if roll else 0, []

        def face(sides: int) -> int:
            draws.append(self._replayed(label, who, sides) or self._drawn(dice, label, who, sides, bonus))
            return draws[-1].face

        result = dice.roll(face)
        entered = any(draw.stream == ENTERED for draw in draws)
        self._working = result.show(bonus) + (ENTERED_MARK if entered else "")
        seen = _seen(who, roll.secret if roll else True)
        shown = Shown(self.prefix + label, who.name, list(result.faces), result.total, seen=seen, entered=entered)
        self._rolls.append((shown, roll))
        return result

    def _drawn(self, dice: Dice, label: str, who: Creature, sides: int, bonus: int) -> Draw:
        suffixes = (f".{self.task.dice_suffix()}", f".{who.id}", "")
        name = next((key for end in suffixes if self.action.entered.get(key := self.prefix + label + end)), None)
        face = None if name is None else self._entered(name, dice, sides, bonus, who)
        if face is None:
            draw = self.sitting.draw(self.prefix + label, who, sides)
        else:
            draw = Draw(self.prefix + label, who.id, sides, face, ENTERED, open=rolls_openly(who))
        self.tape.draws.append(draw)
        self.sitting.entry.draws.append(draw)
        return draw

    def _entered(self, name: str, dice: Dice, sides: int, bonus: int, who: Creature) -> int | None:
        waiting = self.action.entered[name]
        try:
            if waiting[0].is_total:
                waiting[:1] = faces_for(dice, waiting[0].number - bonus)
            face = face_of(waiting[0], sides, dice, name)
        except Refusal as refusal:
            if name in self.sitting.just_entered:
                raise Misentry(f"{refusal} The bonus is {bonus:+}." if waiting[0].is_total else str(refusal)) from None
            self.sitting.note_for_gm(f"The dice entered earlier for {name} do not fit {dice.text}; it was rolled.")
            waiting.clear()
            return None
        posted, flat = waiting.pop(0).bonus, bonus + dice.minimum - dice.count
        note = f"{who.name}'s {name} was posted with {posted or 0:+}, but the rules give {flat:+}, which is used."
        if posted is not None and posted != flat:
            if name not in self.sitting.just_entered or who.player != self.sitting.entry.player:
                self.sitting.note_for_gm(note)
            elif note not in self.sitting.notes:
                self.sitting.notes.append(note)
        return face

    def seen(self, roll: Roll) -> bool:
        return self._has_draw(roll.label, roll.who)

    def expect(self, label: str, *dice: Dice) -> None:
        if "fumble" in self.action.entered:  # its chart may put the label to other dice
            return
        most = max((sides for each in dice for sides in each.sides), default=None)
        for name, waiting in self.action.entered.items():
            if most and name.partition(".")[0] == label and name in self.sitting.just_entered:
                for each in waiting:
                    if not each.is_total and not 1 <= each.number <= most:
                        rolled = " or ".join(dict.fromkeys(one.text for one in dice))
                        raise Misentry(f"{name} is rolled on {rolled}, which cannot show {each.number}.")

    def rolls(self) -> list[Shown]:
        for shown, roll in self._rolls:
            if roll is not None:
                shown.total, shown.success = roll.total, roll.success
                if len(shown.faces) == 1 and roll.dice.minimum == 1:  # a reroll may have taken its place
                    shown.faces = [roll.die]
        return [shown for shown, _ in self._rolls]

    # Choices

    def decide(self, who: Creature, options: Sequence[Chosen], prompt: str, roll: Roll | None) -> Chosen | None:
        key = question_key(who, options[0].decision, roll)
        if (answer := self._taped(key)) is not None:
            chosen = next((option for option in options if option.name == answer), None)
            if chosen is None and answer != PASS and answer == self.sitting.just_answered:
                raise Misentry(f"{who.name} can no longer choose {answer}. Give another answer.")
            if chosen and self._quoted(key) not in (None, chosen.cost):
                self.tape.answers[key].pop()  # its price has changed since it was offered, so it is offered again
                return self.ask(who, options, prompt, roll)
            return chosen
        chosen = super().decide(who, options, prompt, roll)
        self.tape.answers[key].append(chosen.name if chosen else PASS)
        return chosen

    def _quoted(self, key: str) -> int | None:
        """What the answer just replayed was said to cost, if it is the one that this command gave."""
        tape, answered, cost = self.sitting.quoted or (None, "", 0)
        return cost if tape is self.tape and answered == key and self.asked[key] == len(tape.answers[key]) else None

    def ask(self, who: Creature, options: Sequence[Chosen], prompt: str, roll: Roll | None) -> Chosen | None:
        if roll is not None and not worth_asking(roll, options):
            return None
        choices = (Choice(PASS), *(Choice(each.name, each.says, each.cost, each.pool) for each in options))
        if roll is not None and not prompt:
            unseen = roll.against is not None and roll.against.hidden
            title = gm_only(_title(roll), f"{who.name}'s roll") if unseen else _title(roll)
            prompt = f"{title} stands at {roll.total}. Spend on it?"
        raise Pause(Question(who.id, question_key(who, options[0].decision, roll), event(prompt), choices))

    def ruling(self, about: Creature, decision: Decision, prompt: str, default: str) -> str:
        key = question_key(about, decision, None)
        answer = self._taped(key)
        if answer is None:
            answer = self.order(about, decision).rule
            if answer == "ask":
                choices = tuple(map(Choice, decision.rulings))
                raise Pause(Question(about.id, key, event(prompt), choices, default, ruling=True))
            self.tape.answers[key].append(answer)
        return answer if answer in decision.rulings else default

    def spend(self, who: Creature, pool: str, amount: int) -> None:
        super().spend(who, pool, amount)
        self.spent.append((who.id, pool, amount))

    def use(self, who: Creature, what: str) -> None:
        super().use(who, what)
        self.used.append((who.id, what))

    # Tasks and authority

    def queued(self) -> tuple[Agenda[Task], list[Task]]:
        """What is to follow its task, and what is to end the action."""
        return self._next, self._last

    def find(self, name: str) -> Creature:
        return self.sitting.find(name, self.action)

    def forbid(self, reason: str, rule: str) -> None:
        if not self.forced:
            advice = "The GM can overrule it with {--force}." if self.action.player is None else ""
            raise Refusal(f"{reason} (rule: {rule}).", advice, rule)
        self.tell(f"{self.giver} overrules the rule {rule}{gm_only(f': {reason}')}.", *self._actor(), kind="books")

    def _actor(self) -> list[Creature]:
        return [who for who in self.world.creatures.values() if who.id == self.action.actor]

    def require_gm(self, what: str) -> None:
        if self.action.player is not None:
            raise Refusal(f"{what} is for the GM to say.")

    def require_free(self, who: Creature | None = None) -> None:
        for other in self.sitting.state.paused:
            held = (other.actor if other.holds_turn else "", *(job.holds_up for job in other.job.paused()))
            if other is not self.action and (who.id in held if who else other.holds_turn):
                self.forbid(self._held_by(other.questions()), "pauses")

    def _held_by(self, questions: list[Question]) -> str:
        """A player is asked to answer only what is theirs to answer."""
        if (player := self.action.player) is None:
            return f"A question is still open ({', '.join(each.id for each in questions)}): answer it or proceed first"
        asked = [None if each.ruling else self.world.creatures.get(each.who) for each in questions]
        if any(who and who.player == player for who in asked):
            return "A question is still open: answer it or proceed first"
        others = dict.fromkeys(who.name for who in asked if who and who.player is not None and not who.hidden)
        return f"Waiting for {listed(others) or 'the GM'}: a question is still open"

    def today(self) -> date:
        return date.fromtimestamp(self.sitting.entry.time)

    # Narration

    def tell(
        self, text: str, *about: Creature, secret: bool = False, kind: Kind | None = None, brief: str = ""
    ) -> None:
        rolled = self._quoting and self._working in unveil(text, gm=False)
        beat = Beat(kind or ("detail" if self._quoting else "news"), brief, rolled=rolled)
        self._record(text, about, secret, beat)

    def _record(self, text: str, about: Sequence[Creature], secret: bool, beat: Beat) -> None:
        actor = beat.actor or next((who.name for who in self._actor() if not who.hidden), "")
        self.events.append(event(text, about, secret, replace(beat, actor=actor)))
        self._open_roll, self._quoting = None, False

    def headline(self, text: str) -> None:
        self.tell(text)
        self.events[-1] = Event(text, text, headline=True)

    def _tell_of(self, roll: Roll, text: str, beat: Beat) -> None:
        about = (roll.who, roll.against) if roll.against else (roll.who,)
        self._record(text, about, roll.secret and roll.who.player is None, replace(beat, rolled=True))

    def verdict(self, roll: Roll, outcome: str, beat: Beat | None = None) -> None:
        still_open = self._open_roll is roll
        self._tell_of(roll, f"{_title(roll)}: {roll.total} — {outcome}", beat or _how_it_went(roll))
        if still_open:
            thrown, judged, more = *self.events[-2:], event(f" — {outcome}")
            public = thrown.public and thrown.public + (more.public or "")
            self.events[-2:] = [replace(judged, text=thrown.text + more.text, public=public)]

    def note(self, text: str) -> None:
        if self.sitting.entry.player in (None, self.action.player):  # not to a player who answers another's action
            self.sitting.notes.append(unveil(text, gm=self.action.player is None))

    def report(self, key: str, value: Any) -> None:
        self.sitting.reported[key] = value


def question_key(who: Creature, decision: Decision, roll: Roll | None) -> str:
    return f"{who.id}/{f'on {roll.label}' if roll else decision.name}"


def _telling(parts: Sequence[Part]) -> list[Part]:
    """Without an item's bonus and the part that takes it out of a printed total again."""
    signed = {(part.value, part.source.partition(" (")[0]) for part in parts}
    return [part for part in parts if (-part.value, part.source.partition(" (")[0]) not in signed]


def _title(roll: Roll) -> str:
    return roll.title or f"{roll.who.name}'s {roll.label}"


def _as_thrown(roll: Roll, provoked: bool) -> Beat:
    if roll.kind == "attack" and roll.naturals and roll.against:
        name = roll.who.name
        return Beat("swing", f"{name} attacks {roll.against.name}.", actor="" if provoked else name)
    if roll.dc is None and roll.kind in _CHECKS:
        return Beat("total", roll.comes_to())
    return Beat("cause", roll.power) if roll.power else DETAIL


def _how_it_went(roll: Roll) -> Beat:
    if roll.kind in _CHECKS:
        return Beat("fate", f"{roll.who.name} {'makes' if roll.success else 'fails'} the {roll.deed}.")
    return Beat(words=f"{_title(roll)} {'succeeds' if roll.success else 'fails'}.")


def _seen(who: Creature, secret: bool) -> Any:
    return "all" if rolls_openly(who) else "nothing" if who.hidden or secret else "total"
