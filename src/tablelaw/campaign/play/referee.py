"""Runs one command: task by task, as far as each can go before someone has to decide."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from tablelaw.campaign.dice.entered import read_entered, unused
from tablelaw.campaign.play.binding import Meant, unbound
from tablelaw.campaign.play.jobs import agenda_of, as_job, job_for, jobs_for
from tablelaw.campaign.play.live import LiveTable, Misentry, Pause
from tablelaw.campaign.play.retelling import joined
from tablelaw.campaign.play.sitting import Sitting, event
from tablelaw.campaign.records import Action, Choice, Draw, Entered, Entry, Event, Job, Question, Tape
from tablelaw.campaign.storage.state import State, revive
from tablelaw.engine.agenda import Agenda, work_through
from tablelaw.engine.commands import Command, Task
from tablelaw.engine.orders import PASS, Order, decisions_meant, read_order
from tablelaw.engine.rehearsal import Rehearsal
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import World
from tablelaw.engine.table import Void
from tablelaw.errors import Refusal
from tablelaw.rules.core.time.turns import FightNext, all_done, end_brief_effects

DIVERGED = "diverged"


class Directive(Command, frozen=True):
    """A command to the referee itself, such as an answer, which is no move in the game."""

    def direct(self, referee: "Referee") -> None:
        raise NotImplementedError


class Referee(Sitting):
    """It changes `state` and fills `entry`. After a Refusal, both are to be thrown away."""

    def __init__(
        self, state: State, entry: Entry, draw: Callable[[str, Creature, int], Draw], meant: Meant = unbound
    ) -> None:
        super().__init__(state, entry, draw, meant)
        self.touched: list[Action] = []
        self._fresh = True  # nothing of the action in hand has been committed yet
        self._entered: dict[str, list[Entered]] = {}

    def take_dice(self, command: Command) -> None:
        self._entered = read_entered(self.entry.dice, self.state.rules.labels, partial(self._roller, command))
        self.just_entered = frozenset(self._entered)

    def run(self, command: Command) -> None:
        self.take_dice(command)
        orders = {key: dict(who.orders) for key, who in self.state.world.creatures.items()}
        if isinstance(command, Directive):
            command.direct(self)
        else:
            self.start(command)
        self._follow_new_orders(orders)
        self.end_finished_turn()
        if left := unused(self._entered):
            self.notes.append(f"Not needed, and ignored: {' '.join(left)}.")
        self.entry.rolls = [roll for action in self.touched for roll in action.all_rolls()]

    def _follow_new_orders(self, before: dict[str, dict[str, Order]]) -> None:
        """Put each open question again to a creature whose orders have changed. If they do not settle it, it stands."""
        tapes = [(action, job.tape) for action in self.state.paused for job in action.job.paused() if job.tape]
        for action, tape in tapes:
            asked = tape.question
            who = asked and self.state.world.creatures.get(asked.who)
            if not (asked and who) or who.orders == before.get(who.id) or asked.key == DIVERGED:
                continue
            given = sum(map(len, tape.answers.values()))
            tape.question = None
            self.resume(action, who)
            if (again := tape.question) and (again.key, sum(map(len, tape.answers.values()))) == (asked.key, given):
                again.id, again.asked = asked.id, asked.asked

    def end_finished_turn(self) -> None:
        """A turn ends by itself once all are done and no question holds it."""
        if not all_done(self.state.world) or any(action.holds_turn for action in self.state.paused):
            return
        action = Action(self.entry.id, FightNext.key, job_for(FightNext()))
        self.state.paused.append(action)
        if self.entry.player is not None:
            self._entered = {}  # a player enters no dice for those whose turn begins
        self._carry_on(action, fresh=False)

    def _roller(self, command: Command, typed: str) -> Creature:
        """Whom entered dice are for, which may be one that the command is about to bring."""
        if self.entry.player is None and type(command).newcomers is not Command.newcomers:
            trial = Rehearsal(self.state.world, self.state.rules)
            coming = command.newcomers(trial)
            if (who := trial.find(typed)) in coming:
                return who
        return self.find(typed)

    def start(self, command: Command) -> None:
        entry, name = self.entry, getattr(command, "name", None)
        try:
            actor = self.find(name) if name else None
        except Refusal:
            actor = None  # the command will say what is wrong, unless it names several
        if entry.player is not None and not (actor and actor.player == entry.player):
            raise Refusal(f"Players can only give commands for their own characters, and `{command.key}` is not one.")
        action = Action(entry.id, command.key, job_for(command), player=entry.player, forced=entry.forced)
        action.actor, action.holds_turn = actor.id if actor else "", command.holds_turn
        self.state.paused.append(action)
        self.resume(action, actor, fresh=True)

    def answer(self, question: Question, choice: str) -> None:
        action = next(action for action in self.state.paused if any(each is question for each in action.questions()))
        tape = next(job.tape for job in action.job.paused() if job.tape and job.tape.question is question)
        tape.answers.setdefault(question.key, []).append(choice)
        tape.question, self.just_answered = None, choice
        self.quoted = (tape, question.key, next((each.cost for each in question.choices if each.name == choice), 0))
        self.resume(action, self.state.world.creatures.get(question.who))

    def resume(self, action: Action, speaker: Creature | None, fresh: bool = False) -> None:
        for text in self.entry.orders:
            action.orders |= self._one_off(text, speaker)
        self._carry_on(action, fresh)

    def _carry_on(self, action: Action, fresh: bool) -> None:
        self._fresh = fresh
        if not any(each is action for each in self.touched):
            self.touched.append(action)
        pinned, action.entered = action.entered, {**action.entered, **self._entered}
        if not self.state.world.fight:
            for key, who in self.state.world.creatures.items():
                who.used = action.used.get(key, {})
        waiting = work_through(agenda_of(action.job), action.last, partial(self._attempt, action))
        action.job, done = as_job(waiting), not waiting
        if not self.state.world.fight:
            self._between_actions(action, done)
        if not done:
            self._entered = {}
            return
        self.state.paused = [each for each in self.state.paused if each is not action]
        if left := unused({label: faces for label, faces in pinned.items() if label not in self._entered}):
            self.note_for_gm(f"Not needed, and ignored: {' '.join(left)}.")

    def _between_actions(self, action: Action, done: bool) -> None:
        creatures = list(self.state.world.creatures.values())
        action.used = {who.id: who.used for who in creatures if who.used}
        busy = {other.actor for other in self.state.paused if other is not action}
        table = LiveTable(self, action, Task(), Tape(), "")
        for who in creatures:
            who.used = {}
            if done and who.id not in busy:
                end_brief_effects(table, who)
        self.entry.events += table.events

    def _one_off(self, text: str, speaker: Creature | None) -> dict[str, Order]:
        """`luck below 8`, or `ayla: parry always` for someone else."""
        name, _, words = text.rpartition(":")
        who = self.find(name.strip()) if name else speaker
        if who is None or self.entry.player not in (None, who.player):
            raise Refusal(f"The order '{text}' needs the name of a creature of yours, as in 'ayla: luck below 8'.")
        question, _, rule = words.strip().replace("=", " ").partition(" ")
        meant = decisions_meant(question, self.state.rules.decisions_of(who))
        if meant[0].rulings and self.entry.player is not None:
            raise Refusal(f"How {meant[0].name} is ruled is for the GM to say.")
        orders = {f"{who.id}/{each.name}": read_order(rule, each) for each in meant}
        if self.entry.player is not None and any(order.rule == "failing" for order in orders.values()):
            raise Refusal("An order of failing, which tells the outcome, is for the GM to say.")
        return orders

    def _attempt(self, action: Action, job: Job) -> Agenda[Job] | None:
        """Run a job's own task from its start. It commits whole, or waits and leaves only its reservations."""
        if job.tape and job.tape.question:
            return None
        state, tape = self.state, job.tape or Tape()
        reserve(state.world, tape, -1)
        before = state.world.copy()
        known = state.rules.tasks.get(job.kind)
        task = revive(job.task, known) if known else Task()
        table, question = LiveTable(self, action, task, tape, job.prefix), None
        try:
            if known is None or tape.answers.get(DIVERGED, [""])[-1] == "void":
                raise Void(f"The paused {action.title} is void.")
            task.perform(table)
        except Pause as pause:
            question = pause.question
        except (Void, Refusal) as stop:
            if isinstance(stop, Misentry) or (isinstance(stop, Refusal) and self._fresh):
                raise
            state.world = before
            self._void(action, job, tape, stop)
            return ()
        if table.unreplayed and not tape.answers.get(DIVERGED):
            question, table.events = _diverged(action, table.unreplayed), []
        else:
            self._drop_lapsed_answers(table)
        self._tell_news(table)
        if question is None:
            queued, last = table.queued()
            action.last += map(job_for, last)
            action.rolls += table.rolls()
            return jobs_for(queued, job.prefix)
        state.world, job.tape = before, tape
        tape.question, tape.rolls, tape.spent, tape.used = question, table.rolls(), table.spent, table.used
        reserve(state.world, tape, 1)
        return None

    def _void(self, action: Action, job: Job, tape: Tape, why: Exception) -> None:
        creatures = self.state.world.creatures
        named = [who for who in creatures.values() if who.id in (action.actor, job.holds_up) or who.name in str(why)]
        if isinstance(why, Refusal):
            self.tell(f"The paused {action.title} is no longer possible, and is void.", *named)
            self.tell(str(why), secret=True)
        elif str(why):
            self.tell(str(why), *named)
        self.entry.voided += tape.draws

    def _drop_lapsed_answers(self, table: LiveTable) -> None:
        """An answer to a question that the replay did not come to must not be taken for a later one's."""
        for key, answers in table.tape.answers.items():
            if key != DIVERGED:
                who, lapsed = table.world.creatures.get(key.partition("/")[0]), answers[table.asked[key] :]
                del answers[table.asked[key] :]
                if who and (chosen := [each for each in lapsed if each != PASS]):
                    self.tell(f"{who.name} can no longer choose {chosen[0]}.", who)

    def _tell_news(self, table: LiveTable) -> None:
        """A replay tells everything again, and only what is new is passed on."""
        tape, old = table.tape, Counter(table.tape.told)
        for each in table.events:
            old[each.text] -= 1
            if old[each.text] < 0:
                tape.told.append(each.text)
                self._pass_on(each)

    def _pass_on(self, news: Event) -> None:
        events = self.entry.events
        if events and (whole := joined(events[-1], news)):
            events[-1] = whole
        else:
            events.append(news)


def reserve(world: World, tape: Tape, sign: int) -> None:
    """Set aside what a paused task has spent or, with a sign of -1, give it back."""
    creatures = world.creatures
    for key, pool, amount in tape.spent:
        if who := creatures.get(key):
            who.tally[pool] = who.tally.get(pool, 0) - sign * amount
    for key, what in tape.used:
        if (who := creatures.get(key)) and (count := who.used.pop(what, 0) + sign) > 0:
            who.used[what] = count


def _diverged(action: Action, draws: Iterable[Draw]) -> Question:
    dice = ", ".join(f"{draw.label} {draw.face}" for draw in draws)
    prompt = event(f"The paused {action.title} now goes another way, and has no use for dice already shown: {dice}.")
    choices = (Choice("continue", "as things now stand"), Choice("void", "it comes to nothing, and costs nothing"))
    return Question(action.actor, DIVERGED, prompt, choices, "continue", ruling=True)
